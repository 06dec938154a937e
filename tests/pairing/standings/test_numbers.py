from fractions import Fraction

import pytest

from pairing.standings import Style, plain, show


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        ("5/2", Style.POINTS, "2½"),
        ("1/2", Style.POINTS, "½"),
        ("-7/4", Style.POINTS, "-1¾"),
        ("0", Style.POINTS, "0"),
        ("2/3", Style.POINTS, "0.667"),
        ("5/2", Style.DECIMAL, "2.5"),
        ("1/2", Style.RATE, "0.500"),
        ("1/16", Style.RATE, "0.063"),
        ("2/3", Style.PERCENT, "66.67%"),
        ("2", Style.PLACE, "2"),
        ("0", Style.PLACE, "–"),
    ],
)
def test_values_are_printed_for_people(value, style, text):
    assert show(Fraction(value), style) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [("3", "3"), ("-1/2", "-0.5"), ("37/4", "9.25"), ("1/128", "0.0078125"), ("2/3", "0.666667")],
)
def test_values_are_plain_decimals_for_programs(value, text):
    assert plain(Fraction(value)) == text


def test_an_undefined_value_is_a_dash_for_people_and_empty_for_programs():
    assert (show(None), plain(None)) == ("–", "")

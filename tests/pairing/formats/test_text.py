from datetime import date

import pytest

from pairing.errors import FileFormatError
from pairing.formats.text import decode, unambiguous_date


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_usual_encoding_gives_the_same_text(encoding):
    text = "012 Open de Béziers\n102 Müller, Jörg\n"
    assert decode(text.encode(encoding)) == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(FileFormatError, match="not text"):
        decode(bytes(range(256)) * 4)


@pytest.mark.parametrize(
    "text",
    [
        "2011/02/25",
        "2011-2-25",
        "25.02.2011",
        "25. 02. 2011",
        "25/02/2011",
        "02/25/2011",
        "Feb 25, 2011",
        "25 February 2011",
    ],
)
def test_a_date_is_read_in_any_spelling_with_one_meaning(text):
    assert unambiguous_date(text) == date(2011, 2, 25)


def test_dots_put_the_day_first():
    assert unambiguous_date("08.04.2018") == date(2018, 4, 8)


@pytest.mark.parametrize("text", ["08/04/2018", "10.09.13", "2011/02/30", "1981", "soon", ""])
def test_a_date_with_two_meanings_or_none_is_not_guessed(text):
    assert unambiguous_date(text) is None

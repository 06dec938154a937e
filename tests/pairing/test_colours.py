import pytest

from pairing.colours import Strength, allocate, colours_played, preference
from pairing.history import history_of
from pairing.state import Side
from tests.pairing.dutch.events import event

SIDES = {"W": Side.FIRST, "B": Side.SECOND}


def colours(text):
    return tuple(SIDES[letter] for letter in text)


@pytest.mark.parametrize(
    ("history", "side", "strength"),
    [
        ("", None, Strength.NONE),
        ("WB", "W", Strength.MILD),
        ("BWB", "W", Strength.STRONG),
        ("BBWW", "B", Strength.ABSOLUTE),
        ("WWWBB", "W", Strength.ABSOLUTE),
        ("WWBW", "B", Strength.ABSOLUTE),
    ],
)
def test_the_preference_follows_the_first_definition_that_fits(history, side, strength):
    assert preference(colours(history))[:2] == (SIDES.get(side), strength)


@pytest.mark.parametrize(
    ("higher", "lower", "side", "rule"),
    [
        ("W", "B", "B", "5.2.1"),
        ("", "W", "W", "5.2.1"),
        ("B", "", "W", "5.2.1"),
        ("WB", "B", "B", "5.2.2"),
        ("WWBB", "BBWB", "B", "5.2.2"),
        ("WBWB", "BWWB", "W", "5.2.3"),
        ("BWWB", "WBWB", "B", "5.2.3"),
        ("WB", "BWWB", "W", "5.2.4"),
    ],
)
def test_the_first_rule_that_decides_gives_the_colour(higher, lower, side, rule):
    assert allocate(colours(higher), colours(lower)) == (SIDES[side], rule)


def test_nothing_decides_between_two_who_have_not_played():
    assert allocate((), ()) is None


def test_forfeits_and_byes_give_no_colour_but_a_pending_game_does():
    state = event(2, "1-2:1", "2-1:+", "1:H 2:U", "2-1:?")
    assert colours_played(history_of(state)[1]) == colours("WB")

from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.acceleration import baku, last_of_group_a
from pairing.errors import PairingError
from pairing.state import Outcome, Player, Points
from tests.pairing.dutch.events import event


@pytest.mark.parametrize(("players", "last"), [(1, 1), (4, 2), (5, 4), (10, 6), (161, 82)])
def test_group_a_is_the_top_half_rounded_up_to_even(players, last):
    assert last_of_group_a(event(players)) == last


@pytest.mark.parametrize(("rounds", "halves"), [(5, "221"), (8, "2211"), (9, "22211")])
def test_half_of_the_rounds_are_accelerated_by_a_win_and_then_a_draw(rounds, halves):
    assert baku(event(4, total_rounds=rounds)).virtual_points == {
        number: dict.fromkeys([1, 2], Fraction(int(worth), 2))
        for number, worth in enumerate(halves, 1)
    }


def test_a_late_entrant_above_the_last_of_group_a_joins_it():
    state = event(4)
    grown = replace(
        state, players=(Player(9), *state.players), booked_byes={1: {9: Outcome.NOT_ENTERED}}
    )
    assert list(baku(grown).virtual_points[2]) == [9, 1, 2]
    assert list(baku(grown, last_accelerated=3).virtual_points[2]) == [9, 1, 2, 3]


@pytest.mark.parametrize(
    ("state", "last", "cause"),
    [
        (event(4, points=Points(win=Fraction(3), draw=Fraction(1))), None, "two draws"),
        (event(4, total_rounds=None), None, "number of rounds"),
        (event(0), None, "start in round 1"),
        (event(4), 7, "not in the event"),
    ],
)
def test_an_event_that_cannot_be_accelerated_is_refused_with_the_cause(state, last, cause):
    with pytest.raises(PairingError, match=cause):
        baku(state, last)

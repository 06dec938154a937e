from dataclasses import replace

import pytest

from pairing.errors import NoLegalRoundError
from pairing.state import Forbidden, Outcome
from pairing.systems.keizer import Keizer
from tests.pairing.standings.events import event

# Nothing pays, so the ranking stays the initial order whatever the results.
FIXED_ORDER = Keizer(top_value=0)


def boards(pairing):
    return [(game.first, game.second) for game in pairing.games]


def meetings(pairing):
    return [tuple(sorted(board)) for board in boards(pairing)]


def test_round_one_goes_by_rating_with_white_alternating_down_the_boards():
    pairing = Keizer().pair(event(5, ratings=[None, 1900, 1800, 1800, 2000]))
    assert (boards(pairing), pairing.bye) == ([(5, 2), (4, 3)], 1)


def test_later_rounds_go_by_the_keizer_ranking():
    assert meetings(Keizer().pair(event(4, "1>3 4>2"))) == [(1, 4), (2, 3)]


def test_those_who_are_away_or_withdrawn_are_set_aside():
    state = event(5, withdrawn=[1], booked_byes={1: {3: Outcome.ABSENT}})
    pairing = Keizer().pair(state)
    assert (boards(pairing), pairing.bye) == ([(2, 4)], 5)


def test_the_last_player_has_the_bye_even_again():
    assert FIXED_ORDER.pair(event(3, "1>2 3U")).bye == 3


def test_a_recent_opponent_changes_places_with_the_nearest_who_is_free():
    state = event(6, "1>2", "1>3")
    assert meetings(FIXED_ORDER.pair(state)) == [(1, 4), (2, 3), (5, 6)]


@pytest.mark.parametrize(
    ("gap", "rounds_between", "opponent"), [(3, 1, 3), (3, 2, 2), (1, 0, 2), (None, 9, 3)]
)
def test_players_meet_again_once_the_gap_has_passed(gap, rounds_between, opponent):
    state = event(4, "1>2", *[""] * rounds_between)
    assert meetings(replace(FIXED_ORDER, repeat_gap=gap).pair(state))[0] == (1, opponent)


def test_a_forfeit_is_no_meeting():
    assert meetings(FIXED_ORDER.pair(event(4, "1+2 3x4"))) == [(1, 2), (3, 4)]


def test_a_rematch_at_the_bottom_stands_with_a_note():
    pairing = FIXED_ORDER.pair(event(4, "3>4"))
    assert boards(pairing) == [(1, 2), (4, 3)]
    assert pairing.reasons == dict.fromkeys(
        [3, 4], ("rematch: nobody further down was free to meet",)
    )


def test_a_forbidden_pair_at_the_bottom_breaks_up_the_game_above():
    state = event(4, forbidden=(Forbidden(frozenset({3, 4})),))
    assert meetings(Keizer().pair(state)) == [(1, 4), (2, 3)]


def test_a_forbidden_pair_is_never_made():
    with pytest.raises(NoLegalRoundError, match="forbidden pair"):
        Keizer().pair(event(2, forbidden=(Forbidden(frozenset({1, 2})),)))


def test_the_explanation_covers_rank_opponent_and_colour():
    assert [step.text for step in FIXED_ORDER.explain(event(4, "1>2 3>4"), 3)] == [
        "P3 is number 3 in the Keizer ranking, with a score of 0.",
        "Those present are paired from the top down: P1 (number 1) meets P3 (number 3). "
        "P2 (number 2) was passed over, as a recent or forbidden opponent.",
        "P3 has White. Both were due the same colour, and it went to the one who ranks higher.",
    ]


def test_the_bye_and_an_absence_are_explained():
    state = event(4, withdrawn=[1])
    assert [Keizer().explain(state, player)[-1].topic for player in (1, 4)] == ["Not paired", "Bye"]

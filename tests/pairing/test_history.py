from fractions import Fraction

from pairing.history import history_of, opponents_met, whole_units
from pairing.state import Outcome, Side
from tests.pairing.dutch.events import event


def test_each_player_has_a_turn_for_every_round_even_if_absent():
    history = history_of(event(3, "1-2:0 3:U", "3-1:+"))
    assert [turn[:3] for turn in history[2]] == [
        (Outcome.WIN, 1, Side.SECOND),
        (Outcome.ABSENT, None, None),
    ]
    assert [turn.outcome for turn in history[3]] == [Outcome.ALLOCATED_BYE, Outcome.FORFEIT_WIN]


def test_a_forfeit_is_no_meeting_but_a_pending_game_is():
    assert opponents_met(history_of(event(4, "1-2:=", "1-3:+", "4-1:?"))[1]) == {2, 4}


def test_points_become_whole_units():
    values = {Outcome.WIN: Fraction(1, 2), Outcome.DRAW: Fraction(1, 3)}
    assert whole_units(values) == ({Outcome.WIN: 3, Outcome.DRAW: 2}, 6)

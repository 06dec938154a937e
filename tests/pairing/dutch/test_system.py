"""Rounds small enough to pair by hand, and what the library shows of them."""

import doctest
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from pairing.acceleration import baku
from pairing.colours import Strength
from pairing.errors import NoLegalRoundError
from pairing.state import Adjustment, Forbidden, Side
from pairing.systems.dutch import ChecklistRow, Dutch, Float, checklist
from pairing.systems.dutch.bracket import brackets
from tests.pairing.dutch.events import event


def boards(state):
    pairing = Dutch().pair(state)
    games = " ".join(f"{game.first}-{game.second}" for game in pairing.games)
    return games if pairing.bye is None else f"{games} bye {pairing.bye}".strip()


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (event(0), ""),
        (event(1), "bye 1"),
        (event(7), "1-4 5-2 3-6 bye 7"),
        (event(4, top_side=Side.SECOND), "3-1 2-4"),
        (event(6, away=[1, 3]), "2-5 6-4"),
        (baku(event(8)), "1-3 4-2 5-7 8-6"),
        (event(4, forbidden=(Forbidden(frozenset({1, 3})),)), "1-4 3-2"),
        (event(4, forbidden=(Forbidden(frozenset({1, 3}), first_round=2),)), "1-3 4-2"),
    ],
)
def test_round_one_sets_the_top_half_against_the_bottom(state, expected):
    assert boards(state) == expected


def test_a_forfeited_game_may_be_paired_again_but_a_pending_one_may_not():
    assert boards(event(2, "1-2:+")) == "1-2"
    with pytest.raises(NoLegalRoundError, match="No legal pairing exists"):
        boards(event(2, "1-2:?"))


def test_no_round_exists_if_nobody_may_get_the_bye():
    with pytest.raises(NoLegalRoundError):
        boards(event(3, "1-2:+ 3:U", "2:F"))


def test_a_forbidden_majority_is_refused_in_the_largest_field():
    with pytest.raises(NoLegalRoundError):
        boards(event(9999, forbidden=(Forbidden(frozenset(range(1, 5002))),)))


def test_the_bye_goes_to_the_player_who_has_played_more_games():
    assert boards(event(5, "1-3:1 4-2:0 5:Z")).endswith("bye 4")


def test_boards_run_by_the_higher_score_then_the_sum_then_the_leader():
    assert boards(event(8, "1-5:0 6-2:= 3-7:= 8-4:1")) == "5-8 2-3 7-6 4-1"


def test_a_penalty_moves_a_player_to_another_scoregroup():
    state = event(4, "1-3:1 4-2:0")
    penalised = replace(state, adjustments=(Adjustment(1, 1, Fraction(-2)),))
    assert [row.player for row in checklist(penalised)] == [2, 3, 4, 1]


def test_players_who_meet_across_scores_get_a_note():
    reasons = Dutch().pair(event(6, "1-4:1 5-2:0 3-6:1")).reasons
    assert reasons == {3: ("floated down",), 4: ("floated up",)}


def test_the_checklist_has_what_the_rules_know_of_each_player():
    state = event(5, "1-3:1 4-2:= 5:U", "5-1:0 2-3:1 4:H", away=[2, 4])
    white, black = Side.FIRST, Side.SECOND
    assert checklist(state) == [
        ChecklistRow(1, 1, 2, (white, black), white, Strength.MILD, True, None, None, (3, 5)),
        ChecklistRow(5, 5, 1, (white,), black, Strength.STRONG, False, None, Float.DOWN, (1,)),
        ChecklistRow(
            3, 3, 0, (black, black), white, Strength.ABSOLUTE, True, Float.UP, None, (1, 2)
        ),
    ]


def test_a_bracket_shows_an_exchange_between_its_original_halves():
    barred = Forbidden(frozenset({1, 3})), Forbidden(frozenset({1, 4}))
    (bracket,) = brackets(event(4, forbidden=barred))
    assert (bracket.s1, bracket.s2, bracket.remainder) == ((1, 2), (3, 4), ())
    assert (bracket.exchanged, bracket.pairs) == ((2, 3), ((1, 2), (3, 4)))


def test_a_bracket_shows_who_waits_in_the_limbo():
    state = event(6, "1-2:= 3:Z 4:Z 5:Z 6:Z", "1:F 2:F 3:H 4:Z 5:Z 6:Z")
    _, middle, last = brackets(state)
    assert (middle.moved_down, middle.s1, middle.s2, middle.limbo) == ((1, 2), (1,), (3,), (2,))
    assert (middle.quality.c7, middle.quality.c18) == ((Fraction(3, 2),), (1,))
    assert (last.remainder, last.s1r, last.s2r) == ((5, 6), (5,), (6,))


def test_the_example_in_the_manual_runs_as_printed():
    page = Path(__file__).parents[3] / "docs" / "dutch.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)

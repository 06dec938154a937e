from collections import Counter
from random import Random

import pytest

from pairing.errors import PairingError
from pairing.knockout import Knockout, Section, qualifiers
from pairing.standings import SCORERS, build
from tests.pairing.records import event, wins, withdraw

SINGLE, THIRD = Knockout(), Knockout(third_place=True)
DOUBLE, RESET = Knockout(double=True), Knockout(double=True, reset=True)


def play(knockout, size, choose=min):
    """The finished bracket of players 1 to `size`, seeded in that order."""
    winners = {}
    while ready := (bracket := knockout.bracket(range(1, size + 1), winners)).ready:
        busy = [player for match in ready for player in match.players]
        assert len(busy) == len(set(busy))
        assert not bracket.is_complete
        winners |= {match.key: choose(match.players) for match in ready}
    assert bracket.is_complete
    return bracket


def played(bracket):
    return [match for match in bracket.matches if not match.skipped]


def ranking(bracket, order=()):
    return [player for _, player in bracket.places(order)]


@pytest.mark.parametrize("knockout", [SINGLE, THIRD, DOUBLE, RESET])
def test_every_bracket_ends_with_one_winner_and_the_right_losses_for_the_rest(knockout):
    for size in [*range(2, 65), 129, 256]:
        bracket = play(knockout, size, Random(size).choice)
        losses = Counter(m.loser for m in played(bracket) if m.section != Section.THIRD_PLACE)
        first, second, *rest = ranking(bracket)
        final = [match for match in played(bracket) if match.section == Section.FINAL][-1]
        assert (first, second) == (final.winner, final.loser)
        assert sorted([first, second, *rest]) == list(range(1, size + 1))
        lives = 2 if knockout.double else 1
        assert [losses[player] for player in rest] == [lives] * len(rest)
        endings = {DOUBLE: [(0, 2), (1, 1)], RESET: [(0, 2), (1, 2)]}.get(knockout, [(0, 1)])
        assert (losses[first], losses[second]) in endings


@pytest.mark.parametrize("size", range(2, 65))
def test_top_seeds_get_the_byes_and_the_first_two_meet_only_in_the_final(size):
    bracket = play(SINGLE, size)
    byes = sorted(match.players[0] for match in bracket.matches if match.skipped)
    assert byes == list(range(1, 2 ** (size - 1).bit_length() - size + 1))
    assert [match.title for match in played(bracket) if match.players == (1, 2)] == ["Final"]
    assert ranking(bracket) == list(range(1, size + 1))


@pytest.mark.parametrize("size", [8, 16, 32, 64])
def test_the_first_to_drop_into_the_losers_side_never_meet_an_old_opponent(size):
    for seed in range(20):
        matches = played(play(DOUBLE, size, Random(seed).choice))
        early = [frozenset(m.players) for m in matches if m.key[:2] in ("W1", "W2", "L1", "L2")]
        assert len(early) == len(set(early))


@pytest.mark.parametrize("size", [4, 8, 16, 32, 64])
def test_favourites_finish_in_seed_order_in_double_elimination(size):
    assert ranking(play(RESET, size)) == list(range(1, size + 1))


def test_a_game_is_ready_once_both_players_are_known_and_others_say_who_will_come():
    bracket = THIRD.bracket([11, 12, 13, 14, 15, 16], {})
    assert [(match.title, match.players) for match in bracket.ready] == [
        ("Quarter-final 2", (13, 16)),
        ("Quarter-final 1", (14, 15)),
    ]
    assert bracket["W2-1"].slots == ((11, 1, ""), (None, None, "Winner of quarter-final 1"))
    assert bracket["T1-1"].slots[1].text == "Loser of semi-final 2"
    assert [m.title for m in THIRD.bracket(bracket.seeds, {"W1-2": 15}).ready] == [
        "Semi-final 1",
        "Quarter-final 2",
    ]


def test_the_final_is_more_important_than_the_game_for_third_place():
    bracket = THIRD.bracket([1, 2, 3, 4], {"W1-1": 4, "W1-2": 3})
    assert [match.title for match in bracket.ready] == ["Final", "Third-place game"]


def test_later_names_the_next_games_of_both_players_past_any_byes():
    bracket = DOUBLE.bracket(range(1, 6), {})
    assert [m.title for m in bracket.later("W1-2")] == ["Winners' semi-final 1", "Losers' round 1"]
    assert bracket.later("F1-1") == []


def test_the_reset_is_played_only_after_a_first_loss():
    held = RESET.bracket([1, 2], {"W1-1": 1, "F1-1": 1})
    assert (held.is_complete, held["F2-1"].skipped, held.later("F1-1")) == (True, True, [])
    upset = RESET.bracket([1, 2], {"W1-1": 1, "F1-1": 2})
    assert upset.ready == upset.later("F1-1") == [upset["F2-1"]]


def test_places_follow_the_bracket_and_then_the_swiss_order():
    results = {"W1-1": 4, "W1-2": 2}
    assert ranking(SINGLE.bracket([1, 2, 3, 4], results), [5, 3, 1, 2, 4]) == [2, 4, 3, 1, 5]
    finished = THIRD.bracket([1, 2, 3, 4], results | {"W2-1": 4, "T1-1": 3})
    assert finished.places([1, 2, 3, 4, 5]) == [(1, 4), (2, 2), (3, 3), (4, 1), (5, 5)]


def test_a_player_still_in_ranks_above_one_who_is_out_of_the_same_round():
    assert ranking(SINGLE.bracket([1, 2, 3, 4], {"W1-1": 4})) == [4, 2, 3, 1]


@pytest.mark.parametrize("knockout", [THIRD, RESET])
def test_the_drawing_has_every_game_once_and_each_column_fills_its_rows(knockout):
    for size in range(2, 65):
        bracket = knockout.bracket(range(size), {})
        drawn = []
        for panel in bracket.layout:
            for column in panel.columns:
                rows = [cell.row + n for cell in column.cells for n in range(cell.span)]
                assert rows == list(range(1, panel.rows + 1))
                drawn += [cell.match for cell in column.cells if not cell.match.skipped]
        assert sorted(drawn) == sorted(played(bracket))
        assert len({match.title for match in drawn}) == len(drawn)


def test_columns_are_named_for_their_rounds():
    upper, lower = RESET.bracket(range(16), {}).layout
    assert [(column.title, column.joins) for column in upper.columns] == [
        ("Winners' round of 16", 0),
        ("Winners' quarter-finals", 2),
        ("Winners' semi-finals", 2),
        ("Winners' final", 2),
        ("Grand final", 1),
        ("Grand final reset", 1),
    ]
    assert lower.columns[2].cells[0].match.title == "Losers' round 3, game 1"


@pytest.mark.parametrize(
    ("seeds", "winners", "message"),
    [
        ([1], {}, "2 to 256 players, not 1"),
        (range(257), {}, "not 257"),
        ([1, 1], {}, "seeded twice"),
        ([1, 2], {"W9-1": 1}, "no match “W9-1”"),
        ([1, 2, 3], {"W2-1": 1}, "Final has a winner who is not due"),
        ([1, 2], {"W1-1": 3}, "Final has a winner who is not due"),
    ],
)
def test_impossible_brackets_are_refused(seeds, winners, message):
    with pytest.raises(PairingError, match=message):
        SINGLE.bracket(seeds, winners)


def test_qualifiers_are_the_standings_without_those_who_have_withdrawn():
    state = event(6, wins((6, 1), (5, 2), (4, 3)), wins((6, 5), (4, 1), (3, 2)))
    rows = build(withdraw(state, 4), SCORERS["points"], ()).rows
    assert qualifiers(rows, top=2) == [6, 3]
    assert qualifiers(rows, most_losses=1) == [6, 3, 5]

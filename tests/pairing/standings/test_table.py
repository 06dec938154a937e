import pickle
from fractions import Fraction

import pytest

from pairing.standings import (
    POINT_PRESETS,
    SCORERS,
    Criterion,
    Family,
    Settings,
    build,
    build_by_id,
    ranks_by_round,
    tiebreak_named,
)
from pairing.standings.measure import Given
from pairing.state import Adjustment, Points, State
from tests.pairing.standings.events import event, ranking

CLUB_NIGHT = event(4, "1>2 3>4", "1>3 4<2")


def test_true_ties_share_a_rank_and_the_next_rank_skips():
    assert ranking(build_by_id(CLUB_NIGHT, "points", ["BH"])) == [(1, 1), (2, 2), (2, 3), (4, 4)]


def test_each_tie_break_acts_only_on_those_still_level():
    table = build_by_id(CLUB_NIGHT, "points", ["BH", "PS", "TPN"])
    assert ranking(table) == [(1, 1), (2, 3), (3, 2), (4, 4)]
    assert table.row(3).values == (1, 2, 2, 3)


def test_true_ties_keep_the_scorers_order():
    state = event(3, ratings=[1500, 1900, 1700])
    assert ranking(build_by_id(state, "points")) == [(1, 1), (1, 2), (1, 3)]
    assert ranking(build_by_id(state, "keizer")) == [(1, 2), (1, 3), (1, 1)]


@pytest.mark.parametrize("scorer", SCORERS)
def test_the_record_comes_from_the_results_whatever_the_scorer(scorer):
    table = build_by_id(event(12, "1>2 3=4 5+6 7x8 9?10 11U 12H"), scorer)
    records = {r.number: (r.wins, r.draws, r.losses, r.games, r.byes, r.half_byes) for r in table}
    assert records == {
        **dict.fromkeys([1, 5], (1, 0, 0, 1, 0, 0)),
        **dict.fromkeys([2, 6], (0, 0, 1, 1, 0, 0)),
        **dict.fromkeys([3, 4], (0, 1, 0, 1, 0, 0)),
        **dict.fromkeys([7, 8, 9, 10], (0, 0, 0, 0, 0, 0)),
        11: (0, 0, 0, 0, 1, 0),
        12: (0, 0, 0, 0, 0, 1),
    }


@pytest.mark.parametrize(
    ("points", "score"),
    [
        (POINT_PRESETS["1-½-0"], Fraction(5, 2)),
        (POINT_PRESETS["3-1-0"], 7),
        (POINT_PRESETS["2-1-0"], 5),
        (Points(loss=Fraction(1, 3), bye=Fraction(1, 4)), Fraction(25, 12)),
    ],
)
def test_points_follow_the_events_scale(points, score):
    state = event(2, "1>2", "1=2", "1<2", "1U", points=points)
    assert build_by_id(state).row(1).score == score


def test_a_penalty_counts_from_its_round_on_and_costs_the_opponents_nothing():
    state = event(2, "1>2", "1>2", adjustments=(Adjustment(1, 2, Fraction(-1, 3)),))
    table = build_by_id(state, "points", ["BH"])
    assert [row.values for row in table] == [(Fraction(5, 3), 0), (0, 4)]
    assert table.working(1).formula == "1 + 1 - 0.333 = 1.667"
    assert build_by_id(state, after_round=1).row(1).score == 1


def test_a_withdrawn_player_stays_in_the_table_and_still_counts_as_an_opponent():
    table = build_by_id(event(2, "1>2", withdrawn=[1]), "points", ["BH"])
    assert [(row.player.withdrawn, row.tiebreaks) for row in table] == [(True, (0,)), (False, (1,))]


def test_ranks_are_known_after_every_round():
    ranks = ranks_by_round(CLUB_NIGHT, SCORERS["points"], [tiebreak_named("PS")])
    assert ranks == {1: [1, 1], 2: [3, 3], 3: [1, 2], 4: [3, 4]}


@pytest.mark.parametrize("code", ["ARO", "ARO/R"])
def test_an_undefined_value_ranks_last_in_either_direction(code):
    table = build_by_id(event(3, "1U 2>3", ratings=[1500] * 3), "points", [code])
    assert ranking(table) == [(1, 2), (2, 1), (3, 3)]


def test_build_takes_a_tie_break_that_no_catalogue_lists():
    class Youth(Given):
        subject = "Year of birth"

        def value(self, player):
            return 2000 + player, 1

    youth = Criterion("youth", "Youth", "Born", "The youngest wins.", Family.RECORD, Youth)
    assert ranking(build(event(2), SCORERS["points"], [youth])) == [(1, 2), (2, 1)]


def test_a_tie_break_that_cannot_apply_is_dropped_with_its_reason():
    table = build_by_id(CLUB_NIGHT, "points", ["BH"], Settings(round_robin=True))
    reason = "Buchholz cannot apply to a round robin, where everyone has the same opponents."
    assert table.dropped == {"BH": reason}
    assert {row.tiebreaks for row in table} == {(None,)}
    assert table.working(1, 1).formula == reason


def test_a_comparison_names_the_first_thing_that_separates_two_players():
    comparison = build_by_id(CLUB_NIGHT, "points", ["BH", "PS"]).compare(2, 3)
    assert (comparison.ahead.number, comparison.behind.number, comparison.column) == (3, 2, 2)
    assert comparison.sentence == (
        "P3 is ahead of P2 on Progressive score: 2 to 1. "
        "These did not separate them: Points; Buchholz."
    )


def test_a_comparison_of_a_true_tie_says_so():
    comparison = build_by_id(CLUB_NIGHT).compare(2, 3)
    assert comparison[2:] == (None, "Nothing separates P2 and P3: they share a rank.")


@pytest.mark.parametrize("scorer", SCORERS)
def test_an_event_without_players_has_an_empty_table(scorer):
    assert build_by_id(State(()), scorer, ["BH", "DE", "KS", "TPR", "lots"]).rows == ()


def test_a_table_still_explains_itself_after_a_trip_through_a_cache():
    table = build_by_id(CLUB_NIGHT, "keizer", ["BH/C1", "DE"])
    assert pickle.loads(pickle.dumps(table)).working(2, 1) == table.working(2, 1)

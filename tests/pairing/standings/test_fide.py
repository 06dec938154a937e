from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.standings import Settings, build_by_id
from pairing.state import Player
from tests.pairing.standings.events import event, ranking, values

# Scores: 1 has 3, 2 has 1½, 3 has 2, 4 has 1, 5 has 2½ and 6 has 1. Player 6 left after round 2.
OPEN = event(6, "1>6 2>5 3=4", "1H 6>4 2=3 5U", "1+4 5>2 3H", "1=5 3=4 2Z")


@pytest.mark.parametrize(
    ("code", "value"),
    [("BH", "15/2"), ("BH/C1", "11/2"), ("BH/C2", "9/2"), ("BH/M1", 3), ("SB", "21/4")],
)
def test_unplayed_rounds_follow_article_16(code, value):
    assert values(OPEN, code)[1] == Fraction(value)


def test_the_working_strikes_out_the_cut_and_explains_each_dummy():
    working = build_by_id(OPEN, "points", ["BH/C1"]).working(1, 1)
    assert [(term.round, term.opponent, term.text, term.cut) for term in working.terms] == [
        (1, 6, "2", False),
        (2, None, "2", True),
        (3, 4, "1", False),
        (4, 5, "2½", False),
    ]
    dummy = "a dummy opponent with the player's own score of 3, capped at"
    assert [term.note for term in working.terms] == [
        "Win: the opponent's 1, with their last unplayed rounds as draws",
        f"Half-point bye: {dummy} a draw in every round",
        f"Forfeit win: {dummy} the real opponent's score",
        "Draw: the opponent's score",
    ]
    assert working.formula == "2 + 1 + 2½ = 5½"


def test_a_pending_game_is_no_part_of_buchholz():
    assert values(event(3, "1>2 3U", "1?3"), "BH")[1] == Fraction(1, 2)


def test_fore_buchholz_draws_the_final_round_even_before_it_is_played():
    state = event(4, "1>2 3>4", "1?3 2?4", total_rounds=2)
    assert values(state, "FB")[1] == 2
    assert values(replace(state, total_rounds=3), "FB") == values(state, "BH")


def test_an_earlier_round_never_passes_for_the_final_one():
    table = build_by_id(event(2, "1>2", "1>2"), "points", ["FB"], after_round=1)
    assert table.row(2).tiebreaks == (1,)


def test_a_round_robin_counts_forfeits_as_games_and_a_free_round_as_nothing():
    state = event(3, "2+3 1Z", "1>2 3Z", "3>1 2Z")
    assert values(state, "SB", round_robin=True) == {1: 1, 2: 1, 3: 1}
    assert values(state, "KS", round_robin=True) == {1: 1, 2: 1, 3: 1}
    assert values(state, "KS/L1", round_robin=True) == {1: 0, 2: 0, 3: 0}


def test_direct_encounter_places_a_leader_whom_nobody_can_catch():
    state = event(3, "1>2", "1>3", "2F 3F", "2F 3F")
    table = build_by_id(state, "points", ["DE"])
    assert ranking(table) == [(1, 1), (2, 2), (2, 3)]
    assert table.working(2, 1).formula == (
        "0 = 0 among the 3 tied players, who have not all met. "
        "Then 0 among the 2 tied players, who have not all met. That is place 2."
    )
    assert values(state, "DE", round_robin=True) == {1: 0, 2: 0, 3: 0}


def test_direct_encounter_averages_repeated_games():
    working = build_by_id(event(2, "1>2", "1=2", "2F"), "points", ["DE"]).working(1, 1)
    assert (
        working.formula == "½ + ¼ = ¾ among the 2 tied players, who have all met. That is place 1."
    )


def test_direct_encounter_leaves_out_forfeits_unless_asked():
    state = event(2, "1+2", "2F")
    assert (values(state, "DE"), values(state, "DE/P")) == ({1: 0, 2: 0}, {1: 1, 2: 2})


@pytest.mark.parametrize(
    ("code", "value", "formula"),
    [
        ("ARO", 1940, "(1700 + 1950 + 1850 + 2050 + 2150) ÷ 5, rounded = 1940"),
        ("TPR", 2089, "Average rating 1940 + 149 for scoring 3½ of 5 = 2089"),
        ("PTP", 2112, "The lowest rating that expects 3½ of 5 from these opponents = 2112"),
    ],
)
def test_performances_follow_fides_tables(code, value, formula):
    ratings = [2000, 1700, 1950, 1850, 2050, 2150]
    state = event(6, "1>2", "1>3", "1>4", "1=5", "1<6", "1U", ratings=ratings)
    working = build_by_id(state, "points", [code]).working(1, 1)
    assert (working.value, working.formula) == (value, formula)


def test_a_perfect_score_and_a_blank_one_have_fixed_performances():
    assert values(event(2, "1>2", ratings=[2000, 1500]), "PTP") == {1: 2236, 2: 1200}


def test_an_average_rating_rounds_halves_up():
    assert values(event(3, "1>2", "1>3", ratings=[1500, 1500, 1501]), "ARO")[1] == 1501


def test_a_stand_in_in_the_code_overrides_the_events():
    state = event(2, "1>2", ratings=[1500])
    assert values(state, "ARO", stand_in_rating=1000) == {1: 1000, 2: 1500}
    assert values(state, "ARO/U1400", stand_in_rating=1000) == {1: 1400, 2: 1500}


def drawn_order(state, seed):
    return [r.player.id for r in build_by_id(state, "points", ["lots"], Settings(lots_seed=seed))]


def test_lots_depend_on_the_seed_and_never_change_for_it():
    assert drawn_order(event(6), 7) == [4, 3, 2, 1, 5, 6]
    assert drawn_order(event(6), 8) != drawn_order(event(6), 7)


def test_lots_keep_their_order_when_players_join_or_are_renumbered():
    state = event(30)
    larger = replace(state, players=(Player(99), *reversed(state.players)))
    assert [player for player in drawn_order(larger, 7) if player != 99] == drawn_order(state, 7)

from fractions import Fraction

import pytest

from pairing.standings import DEFAULT_TIEBREAKS, POINT_PRESETS, build_by_id
from tests.pairing.standings.events import event, ranking, values


def test_heroscape_pools_the_opponents_records_and_keeps_three_decimals():
    # Player 1 met 2, who is 1-1 with a bye, and 3, who is 0-1 with a draw.
    state = event(4, "1>2 3=4", "1>3 2U", "1U")
    assert values(state, "heroscape-sos") == {1: Fraction("0.333"), 2: 1, 3: 1, 4: 0}
    working = build_by_id(state, "points", ["heroscape-sos"]).working(1, 1)
    assert [term.text for term in working.terms] == ["1 of 2", "0 of 1", "–"]
    assert working.formula == "1 ÷ 3 = 0.333"


def test_heroscape_is_zero_with_nothing_to_divide():
    assert values(event(3, "1=2 3U"), "heroscape-sos") == {1: 0, 2: 0, 3: 0}


def test_the_heroscape_order_is_points_then_wins_with_byes_then_fewer_losses():
    state = event(6, "1=4 2>5 3U", "1=5 2<6 3x4", points=POINT_PRESETS["2-1-0"])
    table = build_by_id(state, "points", DEFAULT_TIEBREAKS["tabletop"])
    assert ranking(table)[:4] == [(1, 6), (2, 3), (3, 2), (4, 1)]
    assert table.row(3).values == (2, 1, 0, 0)


def test_fantasy_flight_judges_each_opponent_on_the_rounds_that_they_played():
    state = event(4, "1>2 3>4", "1<3 2U", "1U 2>3", points=POINT_PRESETS["3-1-0"])
    assert values(state, "ffg-sos") == {1: 2, 2: 2, 3: Fraction(4, 3), 4: 2}
    assert values(state, "ffg-extended-sos")[1] == Fraction(5, 3)


@pytest.mark.parametrize("code", ["ffg-sos", "ffg-extended-sos"])
def test_fantasy_flight_is_zero_without_opponents(code):
    assert values(event(1, "1U"), code) == {1: 0}


@pytest.mark.parametrize(
    ("rounds", "rate"),
    [
        (["2>1", *["2>3"] * 4, "2<3", "2<3", "2=3"], Fraction(16, 24)),
        (["2>1", *["2<3"] * 3, "", "", "", ""], Fraction("0.33")),
        (["2>1", "2U", "2>3", "2<3", "2<3"], Fraction(9, 15)),
    ],
)
def test_magics_match_win_rate_has_a_floor_and_counts_the_opponents_byes(rounds, rate):
    assert values(event(3, *rounds), "OMW")[1] == rate


def test_magic_skips_your_own_bye_when_it_averages():
    assert values(event(3, "1U 2>3", "1>2", "1<3"), "OMW")[1] == Fraction(1, 2)


def test_magics_game_win_rate_comes_from_the_games_of_each_match():
    state = event(2, "1>2:2:0", "2<1:1:2", "1<2:1:2", "1>2:2:0")
    assert values(state, "GW") == {1: Fraction(21, 30), 2: Fraction("0.33")}
    assert values(state, "OGW") == {1: Fraction("0.33"), 2: Fraction(21, 30)}


def test_magic_takes_a_bye_as_two_games_won_and_an_unfinished_game_as_drawn():
    assert values(event(2, "1U", "1=2:1:1:1"), "GW") == {1: Fraction(10, 15), 2: Fraction(4, 9)}


def test_a_match_without_game_scores_counts_as_one_game():
    assert values(event(2, "1>2", "1=2"), "GW")[1] == Fraction(4, 6)


def test_margin_of_victory_is_the_base_plus_the_difference():
    state = event(5, "2<1:21:161 3=4:80:80 5U")
    assert values(state, "margin-of-victory") == {1: 340, 2: 60, 3: 200, 4: 200, 5: 300}
    changed = values(state, "margin-of-victory", margin_base=100, bye_margin=150)
    assert changed == {1: 240, 2: -40, 3: 100, 4: 100, 5: 150}


def test_points_scored_add_up_with_the_set_score_for_a_bye_or_forfeit():
    state = event(2, "1>2:70:45", "1U", "1+2", "1>2")
    assert values(state, "points-scored", bye_score=50) == {1: 170, 2: 45}
    working = build_by_id(state, "points", ["points-scored"]).working(1, 1)
    assert working.terms[3].note == "Win: no score was entered"

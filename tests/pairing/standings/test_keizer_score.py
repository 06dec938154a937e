from fractions import Fraction

import pytest

from pairing.standings import KeizerRules, Settings, build_by_id
from tests.pairing.standings.events import event


def table(state, **rules):
    return build_by_id(state, "keizer", (), Settings(keizer=KeizerRules(**rules)))


def scores(state, **rules):
    return {row.player.id: row.score for row in table(state, **rules)}


def flat_scores(state, **rules):
    """With everyone worth 100, a score shows the percentages alone."""
    return scores(state, top_value=100, step=0, own_value=False, **rules)


def test_everyone_starts_on_zero():
    assert scores(event(2)) == {1: 0, 2: 0}


def test_rounds_are_valued_by_the_ranking_that_they_lead_to():
    # The order goes 1 2 3 4, then 1 4 2 3, where it stays.
    assert scores(event(4, "1>3 4>2")) == {1: 5, 4: 5, 2: 2, 3: 1}


def test_the_working_shows_the_own_value_and_each_round():
    working = table(event(4, "1>3 4>2")).working(4)
    assert [(term.text, term.note) for term in working.terms] == [
        ("3", "The player's own value"),
        ("2", "Win: 100% of the opponent's value of 2"),
    ]


def test_a_ranking_that_flips_between_two_orders_is_averaged():
    # Whoever is second is worth 0, so each pass pays only for the win over the other.
    state = event(2, "1>2", "2>1")
    rules = {"top_value": 1, "own_value": False}
    assert scores(state, **rules) == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert table(state, **rules).working(1).formula == "1 + 0 - ½ = ½"


def test_each_kind_of_round_pays_its_percentage():
    state = event(16, "1>2 3=4 5+6 7x8 9?10 11U 12H 13Z 14F 15N")
    paid = {player: score for player, score in flat_scores(state).items() if score}
    assert paid == {1: 100, 3: 50, 4: 50, 5: 100, 11: 50, 12: 50, 14: 70, 16: 35}


def test_losses_and_forfeits_can_be_paid_too():
    rules = {"loss_percent": 10, "forfeit_loss_percent": 5, "double_forfeit_percent": 2}
    paid = flat_scores(event(6, "1>2 3+4 5x6"), forfeit_win_percent=80, **rules)
    assert paid == {1: 100, 2: 10, 3: 80, 4: 5, 5: 2, 6: 2}


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ({}, 70 + 5 * 35),
        ({"absence_limit": None}, 70 + 7 * 35),
        ({"absence_limit": 3, "halve_absences": True}, 70 + 35 + Fraction(35, 2) + 9),
        ({"absence_fixed": 4, "club_duty_fixed": 0, "before_entry_fixed": 3}, 3 + 5 * 4),
    ],
)
def test_only_real_absences_use_up_the_limit(rules, score):
    assert flat_scores(event(1, "1N", "1F", *[""] * 7), **rules) == {1: score}


def test_each_amount_is_rounded_to_a_half_point_with_halves_up():
    # 35% of 5 is exactly 1¾, which floating point puts just below.
    assert scores(event(1, "", ""), top_value=5, own_value=False) == {1: 4}


def test_frozen_rounds_keep_the_values_of_their_day():
    state = event(4, "1>3 4>2", "4>1 2>3")
    assert scores(state, frozen=True, own_value=False) == {4: 6, 1: 2, 2: 1, 3: 0}


def test_a_game_against_a_withdrawn_player_keeps_its_worth():
    assert scores(event(4, "1>3 4>2", withdrawn=[2])) == scores(event(4, "1>3 4>2"))

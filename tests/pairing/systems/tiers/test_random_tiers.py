from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from pairing.errors import NoLegalRoundError
from pairing.state import Adjustment, Forbidden, Game, Outcome, Result, Round
from pairing.systems.tiers import RandomTiers
from tests.pairing.records import event, meetings, tangled_event, wins, withdraw

TIERS = RandomTiers()
LITERAL = RandomTiers(repair_rematches=False)
SEEDS = range(40)
SIX = event(6, wins((1, 4), (2, 5), (3, 6)))
# 1 and 2 drew with each other, and everybody else has lost.
LEADERS_HAVE_MET = event(
    6, Round((Game(1, 2, Result.DRAW), Game(3, 4, Result.BOTH_LOSE), Game(5, 6, Result.BOTH_LOSE)))
)


def pairs(*games):
    return set(map(frozenset, games))


def byes(state, system=TIERS):
    return {system.pair(state, seed).bye for seed in SEEDS}


def after_meetings(size, games, **settings):
    """An event in which these games were played, and gave no points."""
    rounds = [Round((Game(*pair, Result.BOTH_LOSE),)) for pair in games]
    return event(size, *rounds, **settings)


def told(system, state, player, seed=0):
    return [(step.topic, step.text) for step in system.explain(state, player, seed)]


def test_every_first_round_is_about_as_likely_as_any_other():
    counts = Counter(frozenset(meetings(TIERS.pair(event(6), seed))) for seed in range(1500))
    assert len(counts) == 15
    assert all(70 < count < 130 for count in counts.values())


def test_an_odd_tier_pulls_up_any_one_player_and_games_come_top_first():
    pulled_up = set()
    for seed in SEEDS:
        pairing = LITERAL.pair(SIX, seed)
        top, mixed, bottom = pairing.games
        assert {top.first, top.second, mixed.first} == {1, 2, 3}
        assert {mixed.second, bottom.first, bottom.second} == {4, 5, 6}
        assert pairing.reasons == {
            mixed.first: ("paired down from 1-0",),
            mixed.second: ("paired up from 0-1",),
        }
        pulled_up.add(mixed.second)
    assert pulled_up == {4, 5, 6}


def test_a_tier_is_drawn_again_until_it_has_no_rematch():
    state = after_meetings(4, [(1, 2), (1, 3)])
    assert all(meetings(LITERAL.pair(state, seed)) == pairs((1, 4), (2, 3)) for seed in SEEDS)


def test_without_the_repair_the_hundredth_try_stands():
    pairing = LITERAL.pair(LEADERS_HAVE_MET)
    assert pairing.reasons == {1: ("rematch of round 1",), 2: ("rematch of round 1",)}
    assert told(LITERAL, LEADERS_HAVE_MET, 1) == [
        ("Tier", "On ½ point (0-0-1), one of 2 in that tier."),
        ("Draw", "Drawn against P2 on try 100. Every try for this tier had a rematch."),
        (
            "Opponent",
            "Meets P2, who is on ½ point (0-0-1). "
            "They met in round 1, but this event keeps the last try.",
        ),
    ]


def test_the_repair_breaks_up_one_other_game_and_says_so():
    drawn, pairing = LITERAL.pair(LEADERS_HAVE_MET), TIERS.pair(LEADERS_HAVE_MET)
    assert meetings(drawn) & meetings(pairing) == pairs(pairing.games[2][:2])
    leader, other = pairing.games[0][:2]
    repaired = "re-paired because the draw had a rematch"
    assert pairing.reasons[leader] == ("paired down from 0-0-1", repaired)
    assert pairing.reasons[other] == ("paired up from 0-1", repaired)
    assert told(TIERS, LEADERS_HAVE_MET, leader)[2:] == [
        ("Repair", "That would have been a rematch, and the repair changed it."),
        ("Opponent", f"Meets P{other}, who is on 0 points (0-1)."),
    ]
    assert told(TIERS, LEADERS_HAVE_MET, other)[2] == (
        "Repair",
        "The draw had a rematch elsewhere, and the best repair changed this too.",
    )
    assert "Repair" not in dict(told(TIERS, LEADERS_HAVE_MET, pairing.games[2].first))


def test_an_unavoidable_rematch_names_the_last_meeting():
    state = event(2, wins((1, 2)), wins((2, 1)))
    assert TIERS.pair(state).reasons[1] == ("rematch of round 2",)
    assert told(TIERS, state, 1)[-1][1] == (
        "Meets P2, who is on 1 point (1-1). "
        "They met in round 2, but no way to pair this round has fewer rematches."
    )


def test_meeting_after_a_forfeit_is_no_rematch():
    assert TIERS.pair(event(2, Round((Game(1, 2, Result.DOUBLE_FORFEIT),)))).reasons == {}


def test_the_bye_counts_as_a_win_and_goes_to_any_of_the_lowest():
    state = event(5, wins((1, 2), (3, 4), bye=5))
    assert byes(state) == {2, 4}
    pairing = TIERS.pair(state)
    assert set(pairing.games[0][:2]) < {1, 3, 5}
    assert pairing.reasons[pairing.bye] == ("bye: lowest record among those with the fewest byes",)
    assert told(TIERS, state, pairing.bye)[1:] == [
        ("Draw", "Drawn by lot from the 2 who had the first claim to the bye."),
        ("Bye", "Has the bye: nobody has had fewer, and none with as few has fewer points."),
    ]


@pytest.mark.parametrize("kind", [Outcome.ALLOCATED_BYE, Outcome.FULL_BYE])
def test_fewer_byes_count_for_more_than_a_lower_record(kind):
    bonus = (Adjustment(3, 1, Fraction(5)),)
    assert byes(event(3, Round(byes={1: kind, 2: kind}), adjustments=bonus)) == {3}


def test_the_bye_moves_up_the_records_only_as_far_as_avoids_a_rematch():
    ladder = tuple(Adjustment(player, 1, Fraction(player)) for player in range(1, 6))
    state = after_meetings(5, [(2, 3), (2, 4), (2, 5)], adjustments=ladder)
    assert byes(state, LITERAL) == {1}
    assert byes(state) == {2}
    assert TIERS.pair(state).reasons[2] == ("bye: moved here to avoid a rematch",)
    assert "better claim would mean more rematches" in dict(told(TIERS, state, 2))["Bye"]


def test_a_second_bye_is_given_if_nothing_else_avoids_a_rematch():
    state = event(3, wins((1, 2), bye=3), wins((3, 1)), wins((3, 2)))
    assert byes(state) == {2}  # Any game is a rematch, so the usual rule holds.
    state = event(3, Round(byes={3: Outcome.ALLOCATED_BYE}), wins((3, 1)), wins((3, 2)))
    assert byes(state) == {3}


@pytest.mark.parametrize("awarded", range(6))
def test_five_players_pair_with_any_number_of_awarded_byes(awarded):
    booked = dict.fromkeys(range(1, awarded + 1), Outcome.FULL_BYE)
    state = event(5, booked_byes={1: booked})
    round_ = TIERS.pair(state).as_round(state)
    seen = [*round_.byes, *(player for game in round_.games for player in game[:2])]
    assert sorted(seen) == [1, 2, 3, 4, 5]
    assert len(round_.games) == (5 - awarded) // 2


def test_a_withdrawn_player_is_not_paired():
    state = withdraw(SIX, 3, 4)
    assert meetings(TIERS.pair(state)) == pairs((1, 2), (5, 6))
    assert told(TIERS, state, 3) == [("Not paired", "Withdrawn, or sitting this round out.")]


def test_an_adjustment_moves_a_player_once_its_round_is_over():
    penalty = Adjustment(3, 1, Fraction(-1))
    assert TIERS.pair(replace(SIX, adjustments=(penalty,))).reasons == {}
    assert TIERS.pair(replace(SIX, adjustments=(replace(penalty, round=2),))) == TIERS.pair(SIX)


def test_very_fine_adjustments_fit_in_the_weights():
    state = tangled_event(1, 30, rounds=20)
    fine = tuple(Adjustment(player, 1, Fraction(player, 10**9)) for player in range(1, 31))
    reasons = TIERS.pair(replace(state, adjustments=fine)).reasons
    notes = {note.split()[0] for notes in reasons.values() for note in notes}
    assert notes == {"paired", "re-paired"}


@pytest.mark.parametrize("system", [TIERS, LITERAL])
def test_a_rematch_is_better_than_a_forbidden_game(system):
    state = after_meetings(4, [(1, 2)], forbidden=(Forbidden(frozenset({1, 3})),))
    state = replace(state, forbidden=(*state.forbidden, Forbidden(frozenset({1, 4}))))
    assert all(meetings(system.pair(state, seed)) == pairs((1, 2), (3, 4)) for seed in SEEDS)


def test_a_forbidden_game_is_repaired_even_when_rematches_are_not():
    state = event(4, wins((1, 3), (2, 4)), forbidden=(Forbidden(frozenset({1, 2})),))
    pairing = LITERAL.pair(state)
    assert meetings(pairing) == pairs((1, 4), (2, 3))
    assert pairing.reasons[1][-1] == "re-paired because the draw had a forbidden game"
    assert told(LITERAL, state, 1)[1:3] == [
        ("Draw", "Drawn against P2 on try 1. That try left a forbidden game in this tier."),
        ("Repair", "Those two must be kept apart, so the repair changed it."),
    ]


def test_large_clubs_are_kept_apart_by_the_draw_alone():
    clubs = tuple(Forbidden(frozenset(range(first, 301, 3))) for first in (1, 2, 3))
    pairing = TIERS.pair(event(300, forbidden=clubs))
    assert [game for game in pairing.games if game.first % 3 == game.second % 3] == []
    assert pairing.reasons == {}


def test_a_keep_apart_rule_holds_only_in_its_rounds():
    assert len(TIERS.pair(event(2, forbidden=(Forbidden(frozenset({1, 2}), 2),))).games) == 1


def test_a_group_of_more_than_half_the_field_is_refused_with_the_numbers():
    assert TIERS.pair(event(5, forbidden=(Forbidden(frozenset({1, 2, 3})),))).bye in {1, 2, 3}
    with pytest.raises(NoLegalRoundError, match=r"^4 of the 6 players must be kept apart"):
        TIERS.pair(event(6, forbidden=(Forbidden(frozenset({1, 2, 3, 4})),)))


def test_rules_that_together_allow_no_round_are_refused():
    rules = tuple(Forbidden(frozenset(pair)) for pair in combinations((1, 2, 3), 2))
    with pytest.raises(NoLegalRoundError, match=r"^Every way to pair this round"):
        TIERS.pair(event(4, forbidden=rules))


def test_an_explanation_ends_with_what_the_pairing_gave():
    for seed in range(60):
        state = tangled_event(seed, 9, rounds=seed % 10)
        pairing = TIERS.pair(state, seed)
        assert told(TIERS, state, pairing.bye, seed)[-1][0] == "Bye"
        for first, second, *_ in pairing.games:
            assert told(TIERS, state, first, seed)[-1][1].startswith(f"Meets P{second},")

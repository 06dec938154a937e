from itertools import combinations
from random import Random

import pytest

from pairing.desk import grant_wishes, pair_with_wishes
from pairing.desk.field import seated
from pairing.desk.findings import games_against
from pairing.errors import NoLegalRoundError, PairingError
from pairing.state import Forbidden, Game, Outcome
from pairing.systems import system_named
from tests.pairing.desk.judge import Judge, pairs_of, total
from tests.pairing.records import event, meetings, tangled_event, wins, withdraw

TIERS = system_named("tiers")


def apart(*players, **rounds):
    return Forbidden(frozenset(players), **rounds)


@pytest.mark.parametrize("name", ["tiers", "dutch", "keizer", "adjacent", "round-robin"])
def test_without_pins_or_wishes_the_round_is_the_systems_own(name):
    system = system_named(name)
    assert grant_wishes(system, event(9), 3) == (system.pair(event(9), 3), event(9))


@pytest.mark.parametrize("name", ["tiers", "dutch", "keizer", "adjacent"])
def test_no_mix_of_wishes_causes_a_rematch_a_second_bye_or_a_failure(name):
    system = system_named(name)
    for seed in range(80):
        rng = Random(seed)
        ids = list(range(1, rng.randint(4, 10) + 1))
        state = tangled_event(seed, len(ids), rounds=seed % 4)
        soft = [apart(*rng.sample(ids, rng.randint(2, len(ids)))) for _ in range(1 + seed % 5)]
        try:
            plain = system.pair(state, seed)
        except NoLegalRoundError:
            continue
        wished, given = grant_wishes(system, state, seed, soft=soft)
        judge = Judge(state, ids, sides=False)
        before, after = (
            total(judge.faults(*pair) for pair in pairs_of(each.games, each.bye))
            for each in (plain, wished)
        )
        assert after[1] <= before[1]
        assert after[2] <= before[2]
        unmet = [len(games_against(soft, each.games, state.next_round)) for each in (wished, plain)]
        assert unmet[0] <= unmet[1]
        assert system.pair(given, seed) == wished


def test_one_impossible_wish_does_not_cost_the_others():
    state = event(8, wins((1, 2), (3, 4), (5, 6), (7, 8)))
    soft = [apart(1, other) for other in range(3, 9)] + [apart(2, 4), apart(5, 7), apart(6, 8)]
    for seed in range(20):
        assert (
            len(games_against(soft, pair_with_wishes(TIERS, state, seed, soft=soft).games, 2)) == 1
        )


def test_a_club_too_large_to_keep_apart_meets_as_little_as_it_can():
    soft = [apart(*range(1, 8))]
    for seed in range(20):
        games = pair_with_wishes(TIERS, event(12), seed, soft=soft).games
        assert len(games_against(soft, games, 1)) == 1


def test_a_wish_for_other_rounds_changes_nothing():
    soft = [apart(*pair, first_round=2) for pair in combinations(range(1, 5), 2)]
    assert pair_with_wishes(TIERS, event(4), soft=soft) == TIERS.pair(event(4))


def test_pins_stay_in_their_place_by_score_and_the_rest_can_be_paired_again():
    state = event(9, wins((1, 2), (3, 4), (5, 6), (7, 8), bye=9))
    pairing, given = grant_wishes(TIERS, state, 5, pinned=[Game(4, 9)], pinned_bye=2)
    assert (pairing.games[2], pairing.bye) == (Game(4, 9), 2)
    assert sorted(seated(pairing.games, pairing.bye)) == list(range(1, 10))
    assert meetings(TIERS.pair(given, 5)) == meetings(pairing) - {frozenset({4, 9})}
    assert pairing.as_round(state).byes == {2: Outcome.ALLOCATED_BYE}
    assert pairing.reasons[4] == ("pinned by the organiser",)


@pytest.mark.parametrize("name", ["tiers", "dutch", "keizer", "adjacent"])
def test_every_game_may_be_pinned(name):
    pins = (Game(3, 1), Game(2, 4))
    assert pair_with_wishes(system_named(name), event(4), pinned=pins).games == pins


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"pinned": [Game(1, 2), Game(2, 3)]}, "pinned twice"),
        ({"pinned": [Game(1, 5)]}, "not playing in this round"),
        ({"pinned_bye": 1}, "an even number are playing"),
    ],
)
def test_impossible_pins_are_refused(pins, message):
    with pytest.raises(PairingError, match=message):
        pair_with_wishes(TIERS, withdraw(event(5), 5), **pins)


def test_a_round_robin_takes_no_pins():
    with pytest.raises(PairingError, match="fixes every game in advance"):
        pair_with_wishes(system_named("round-robin"), event(4), pinned=[Game(1, 2)])


@pytest.mark.parametrize("awarded", range(5))
def test_five_players_pair_with_any_number_of_awarded_byes(awarded):
    state = event(5, booked_byes={1: dict.fromkeys(range(1, awarded + 1), Outcome.FULL_BYE)})
    round_ = pair_with_wishes(TIERS, state, soft=[apart(4, 5)]).as_round(state)
    assert sorted([*seated(round_.games), *round_.byes]) == [1, 2, 3, 4, 5]

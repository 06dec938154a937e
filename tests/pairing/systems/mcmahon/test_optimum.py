"""A round is the cheapest there is: wholly in a small field, and in what is vital in any."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from operator import add
from random import Random

import pytest

from pairing.errors import NoLegalRoundError
from pairing.go.ranks import rank_at
from pairing.matching import best_matching
from pairing.simulate import Recipe, simulate
from pairing.systems.mcmahon import McMahon, search
from pairing.systems.mcmahon.costs import Cost, Costs
from pairing.systems.mcmahon.entrants import entrants_of
from tests.pairing.records import tangled_event


def drawn(seed, size, rounds, spread, club_gap=0):
    rng = Random(seed)
    system = McMahon(
        early_rounds=0,
        seeding=rng.choice(["fold", "slide", "random"]),
        club_gap=club_gap,
        swiss=rng.random() < 0.2,
    )
    if seed % 2:
        state = tangled_event(seed, size, rounds, groups=rng.randint(0, 1))
    else:
        ratings = {"lowest_rating": 1500, "highest_rating": 1500 + 100 * spread}
        state = simulate(system, Recipe(size, rounds, draws=0.05, **ratings), seed)
    players = (
        player._replace(
            rank="" if player.rating else rank_at(-2 - int(spread * rng.random() ** 2)),
            club=rng.choice(["", *"abcdefg"]),
            federation=rng.choice(["", "FR", "DE"]),
        )
        for player in state.players
    )
    return system, replace(state, players=tuple(players))


def paired(system, state):
    """The field without the bye, its costs, and the pairs that the system chose."""
    pairing = system.pair(state)
    field = [each for each in entrants_of(state, system) if each.id != pairing.bye]
    by_id = {each.id: each for each in field}
    pairs = [sorted((by_id[p] for p in game[:2]), key=lambda e: e.place) for game in pairing.games]
    assert sorted(each.id for pair in pairs for each in pair) == sorted(by_id)
    return field, Costs(field, system, system.seeding), pairs


@pytest.mark.parametrize("seed", range(150))
def test_up_to_twelve_players_no_round_is_cheaper(seed):
    system, state = drawn(seed, size=2 + seed % 11, rounds=seed % 7, spread=3, club_gap=seed % 3)
    try:
        field, costs, pairs = paired(system, state)
    except NoLegalRoundError:
        assert 2 * len(state.forbidden[0].players) > len(state.players) - 1
        return

    @cache
    def cheapest(left):
        if not left:
            return tuple(Cost())
        return min(
            tuple(
                map(
                    add,
                    costs.of(left[0], left[n]),
                    cheapest(left[1:n] + left[n + 1 :]),
                    strict=True,
                )
            )
            for n in range(1, len(left))
        )

    total = tuple(map(sum, zip(*(costs.of(*pair) for pair in pairs), strict=True)))
    assert total == cheapest(tuple(field))


def least_vital(field, costs):
    """By one matching of the whole field."""
    edges = [
        (i, j, 10**18 - (forbidden * 10**15 + rematches * 10**10 + gap))
        for (i, a), (j, b) in combinations(enumerate(field), 2)
        for forbidden, rematches, gap in [costs.vital_of(a, b)]
    ]
    partners = best_matching(len(field), edges)
    return costs.vital((field[i], field[j]) for i, j in partners.items() if i < j)


@pytest.mark.parametrize("seed", range(12))
def test_in_a_large_field_no_round_has_fewer_rematches_or_smaller_gaps(seed):
    field, costs, pairs = paired(*drawn(seed, size=110 + seed, rounds=5, spread=2 + seed))
    assert costs.vital(pairs) == least_vital(field, costs)


@pytest.mark.parametrize("seed", range(120))
def test_that_holds_even_when_the_field_is_cut_at_groups_too_small_for_it(seed, monkeypatch):
    monkeypatch.setattr(search, "WHOLE_FIELD", 0)
    monkeypatch.setattr(search, "SMALLEST_HUB", 2 + seed % 3)
    system, state = drawn(seed, size=14 + seed % 13, rounds=3 + seed % 7, spread=4)
    field, costs, pairs = paired(system, replace(state, forbidden=()))
    assert costs.vital(pairs) == least_vital(field, costs)


@pytest.mark.parametrize("seed", range(4))
def test_trading_gaps_for_clubs_costs_no_rematch(seed):
    field, costs, pairs = paired(*drawn(seed, size=90, rounds=6, spread=4, club_gap=3))
    assert costs.vital(pairs)[:2] == least_vital(field, costs)[:2]

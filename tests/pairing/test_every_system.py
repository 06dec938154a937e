"""What holds for every registered system, on events with byes, forfeits, drops and late entries."""

from dataclasses import replace
from functools import cache

import pytest

from pairing.seating import seat
from pairing.simulate import Recipe, simulate
from pairing.state import OUTCOMES, Outcome, Table
from pairing.systems import SYSTEMS, system_named

pytestmark = pytest.mark.parametrize("name", SYSTEMS)


@cache
def rounds_to_pair(name):
    """Each round of several events as it stood before pairing, with a seed to pair it by."""
    cases = []
    for seed, size in enumerate([2, 3, 4, 9, 10, 11, 12, 15, 16, 21, 30]):
        recipe = Recipe(size, rounds=1)
        if size > 4:
            mishaps = {"forfeits": 0.1, "half_byes": 0.05, "withdrawals": 0.03, "late_entries": 0.1}
            recipe = Recipe(size, rounds=min(size // 3, 6), **mishaps)
        finished = simulate(system_named(name), recipe, seed)
        cases += [(finished.before(number + 1), seed) for number in range(recipe.rounds)]
        if size > 4:  # Here those who left are still marked as withdrawn.
            cases.append((finished.as_of(recipe.rounds - 1), seed))
    return cases


def test_each_present_player_appears_once_and_nobody_else_plays(name):
    for state, seed in rounds_to_pair(name):
        pairing = system_named(name).pair(state, seed)
        seats = [
            each
            for game in pairing.games
            for each in zip((game.first, game.second), OUTCOMES[game.result], strict=True)
        ]
        if pairing.bye is not None:
            seats.append((pairing.bye, pairing.bye_outcome))
        # A round robin keeps the game of someone who is away, as a forfeit.
        playing = [player for player, outcome in seats if outcome != Outcome.FORFEIT_LOSS]
        assert sorted(playing) == sorted(player.id for player in state.present())
        assert len(dict(seats)) == len(seats)
        assert pairing.reasons.keys() <= dict(seats).keys()


def test_no_table_is_used_twice(name):
    for state, seed in rounds_to_pair(name):
        games = system_named(name).pair(state, seed).games
        tables = tuple(Table(n, n % 4, n < 2) for n in range(len(games) + seed % 2))
        seats = seat(replace(state, tables=tables), games, seed)
        assert len(seats) == len(set(seats) & set(tables)) == len(games)


def test_the_same_seed_gives_the_same_round(name):
    for state, seed in rounds_to_pair(name):
        assert system_named(name).pair(state, seed) == system_named(name).pair(state, seed)


def test_every_player_gets_an_explanation(name):
    for state, seed in rounds_to_pair(name):
        for player in state.players:
            steps = system_named(name).explain(state, player.id, seed)
            assert steps
            assert all(step.topic and step.text for step in steps)

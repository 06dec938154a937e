from collections import Counter
from dataclasses import replace

import pytest

from pairing.history import history_of
from pairing.simulate import Recipe, new_event, play_round, simulate
from pairing.state import Outcome, Player
from pairing.systems import SYSTEMS, system_named

ADJACENT = system_named("adjacent")
EVENTFUL = Recipe(30, 5, forfeits=0.1, half_byes=0.05, withdrawals=0.03, late_entries=0.1)


def outcomes(state):
    return Counter(turn.outcome for turns in history_of(state).values() for turn in turns)


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_system_plays_to_the_end_with_nobody_in_two_places(name):
    state = simulate(system_named(name), EVENTFUL, seed=3)
    assert (len(state.players), len(state.rounds), state.booked_byes) == (30, 5, {})
    assert Outcome.PENDING not in outcomes(state)
    for round_ in state.rounds:
        seated = [*round_.byes, *(player for game in round_.games for player in game[:2])]
        assert len(seated) == len(set(seated))


def test_the_seed_decides_the_event():
    assert simulate(ADJACENT, EVENTFUL, 1) == simulate(ADJACENT, EVENTFUL, 1)
    assert simulate(ADJACENT, EVENTFUL, 1) != simulate(ADJACENT, EVENTFUL, 2)


def test_an_event_can_be_played_a_round_at_a_time():
    started = play_round(ADJACENT, new_event(EVENTFUL, 4), EVENTFUL, 4)
    assert simulate(ADJACENT, EVENTFUL, 4, started) == simulate(ADJACENT, EVENTFUL, 4)


def test_nothing_happens_that_the_recipe_leaves_out():
    assert outcomes(simulate(ADJACENT, Recipe(20, 5, draws=0))) == {
        Outcome.WIN: 50,
        Outcome.LOSS: 50,
    }


@pytest.mark.parametrize(
    ("rate", "outcome", "expected"),
    [
        ("draws", Outcome.DRAW, 800),
        ("half_byes", Outcome.HALF_BYE, 800),
        ("forfeits", Outcome.FORFEIT_LOSS, 440),
        ("withdrawals", Outcome.ABSENT, 400),
        ("late_entries", Outcome.NOT_ENTERED, 400),
    ],
)
def test_each_thing_happens_at_its_rate(rate, outcome, expected):
    recipe = replace(Recipe(2000, 2, draws=0), **{rate: 0.2})
    assert outcomes(simulate(ADJACENT, recipe))[outcome] == pytest.approx(expected, rel=0.15)


def test_two_players_always_stay_to_play():
    state = simulate(ADJACENT, Recipe(6, 3, half_byes=1, withdrawals=1, late_entries=1))
    assert all(round_.games for round_ in state.rounds)


def test_given_players_are_used():
    players = (Player(7, "Ann"), Player(3, "Bob"))
    assert new_event(Recipe(), players=players).players == players

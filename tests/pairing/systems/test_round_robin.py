from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from pairing.errors import NoLegalRoundError, PairingError
from pairing.state import Game, Outcome, Result
from pairing.systems.round_robin import RoundRobin
from tests.pairing.standings.events import event


def written(schedule):
    return " | ".join(" ".join(f"{g.first}-{g.second}" for g in each.games) for each in schedule)


def games(schedule):
    return [(game.first, game.second) for pairing in schedule for game in pairing.games]


@pytest.mark.parametrize(
    ("size", "cycles", "table"),
    [
        (2, 2, "1-2 | 2-1"),
        (3, 1, "2-3 | 1-2 | 3-1"),
        (4, 1, "1-4 2-3 | 4-3 1-2 | 2-4 3-1"),
        (6, 1, "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1"),
        (4, 2, "1-4 2-3 | 2-4 3-1 | 4-3 1-2 | 4-1 3-2 | 3-4 2-1 | 4-2 1-3"),
    ],
)
def test_the_schedule_is_the_berger_table(size, cycles, table):
    assert written(RoundRobin(cycles).schedule(event(size))) == table


@pytest.mark.parametrize("size", range(2, 22))
def test_everyone_meets_once_or_once_with_each_colour(size):
    ids = range(1, size + 1)
    single, double = (games(RoundRobin(cycles).schedule(event(size))) for cycles in (1, 2))
    assert Counter(map(frozenset, single)) == Counter(map(frozenset, combinations(ids, 2)))
    assert sorted(double) == list(permutations(ids, 2))


@pytest.mark.parametrize("size", range(2, 22))
def test_nobody_has_one_colour_three_times_running_in_a_double(size):
    played = games(RoundRobin(2).schedule(event(size)))
    for player in range(1, size + 1):
        colours = "".join("wb"[game.index(player)] for game in played if player in game)
        assert "www" not in colours
        assert "bbb" not in colours


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", range(2, 10))
def test_pairing_round_by_round_follows_the_schedule_to_its_end(size, cycles):
    system, state = RoundRobin(cycles), event(size)
    for scheduled in system.schedule(state):
        assert system.pair(state) == scheduled
        state = replace(state, rounds=(*state.rounds, scheduled.as_round(state)))
    with pytest.raises(NoLegalRoundError, match="The round robin is complete"):
        system.pair(state)


def test_the_free_round_of_an_odd_field_scores_nothing():
    pairing = RoundRobin().pair(event(3))
    assert (pairing.bye, pairing.bye_outcome) == (1, Outcome.ZERO_BYE)


def test_those_who_are_away_forfeit_and_the_table_does_not_shift():
    state = event(6, withdrawn=[1, 3, 4], booked_byes={1: {5: Outcome.HALF_BYE}})
    round_ = RoundRobin().pair(state).as_round(state)
    assert round_.games == (
        Game(1, 6, Result.SECOND_BY_FORFEIT),
        Game(2, 5, Result.FIRST_BY_FORFEIT),
        Game(3, 4, Result.DOUBLE_FORFEIT),
    )
    assert round_.byes == {}
    assert RoundRobin().schedule(state) == RoundRobin().schedule(event(6))


def test_a_late_entrant_can_take_the_free_seat_of_an_odd_field():
    assert written([RoundRobin().pair(event(4, "2>3 1Z 4N"))]) == "4-3 1-2"


def test_an_entrant_who_would_change_the_table_is_refused():
    with pytest.raises(NoLegalRoundError, match="Numbers 1 and 4 met in round 1, but the table"):
        RoundRobin().pair(event(5, "1>4 2>3 5N"))


def test_too_few_players_or_too_many_cycles_are_refused():
    with pytest.raises(NoLegalRoundError, match="at least two players"):
        RoundRobin().pair(event(1))
    with pytest.raises(PairingError, match="1 or 2 cycles, not 3"):
        RoundRobin(cycles=3)


def test_the_explanation_names_the_places_in_the_table():
    assert [step.text for step in RoundRobin().explain(event(3), 3)] == [
        "Number 3 of 3 in the table, which fixes every round.",
        "In round 1, number 2 meets number 3. The first named has White, or goes first.",
    ]
    assert RoundRobin().explain(event(3), 1)[-1].topic == "Free round"

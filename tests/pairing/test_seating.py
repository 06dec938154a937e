from collections import Counter
from dataclasses import replace
from itertools import batched, permutations
from random import Random

import networkx as nx
import pytest

from pairing.errors import PairingError
from pairing.seating import TooFewTablesError, map_notes, seat
from pairing.state import Game, Result, Round, Table
from tests.pairing.records import event

TWO_GAMES = [Game(1, 2), Game(3, 4)]


def room(*maps, streaming=()):
    return tuple(Table(number, map_, number in streaming) for number, map_ in enumerate(maps, 1))


def played(*games):
    """A round of drawn games, each given as two players and a map."""
    return Round(tuple(Game(first, second, Result.DRAW, map_) for first, second, map_ in games))


def numbers(state, games, seed=0):
    return [table.number for table in seat(state, games, seed)]


def random_room(rng, size, spare):
    """`size` games after some rounds on maps of uneven popularity, one of them now gone."""
    maps = range(rng.randint(1, size + 2))
    weights = [rng.random() ** 2 for _ in maps]
    ids = range(1, 2 * size + 1)

    def pairs():
        return batched(rng.sample(ids, len(ids)), 2, strict=True)

    rounds = [
        played(*[(*pair, *rng.choices([*maps, 99], [*weights, 0.1])) for pair in pairs()])
        for _ in range(rng.randint(0, 8))
    ]
    share = rng.choice([0, 0.2, 0.5, 0.9])
    tables = tuple(
        Table(number, *rng.choices(maps, weights), rng.random() < share)
        for number in range(1, size + spare + 1)
    )
    return event(2 * size, *rounds, tables=tables), [Game(*pair) for pair in pairs()]


def play_counts(state, games):
    """For each game, how often its two players have played each map."""
    past = [game for round_ in state.rounds for game in round_.games]
    return [
        Counter(old.map for old in past for player in game[:2] if player in old[:2])
        for game in games
    ]


def merit(counts, tables):
    plays = [count[table.map] for count, table in zip(counts, tables, strict=True)]
    return plays, [not table.streaming for table in tables]


def test_a_small_room_gets_the_best_of_all_its_seatings():
    for seed in range(600):
        rng = Random(seed)
        state, games = random_room(rng, rng.randint(1, 5), rng.choice([0, 0, 1, 2]))
        counts = play_counts(state, games)
        tables = seat(state, games, seed)
        assert len(set(tables) & set(state.tables)) == len(games)
        every_seating = permutations(state.tables, len(games))
        assert merit(counts, tables) == min(merit(counts, each) for each in every_seating)


def test_a_large_room_is_seated_as_well_as_by_one_weighted_matching():
    for seed in range(80):
        rng = Random(seed)
        size = rng.randint(10, 24)
        state, games = random_room(rng, size, rng.choice([0, 0, 3]))
        counts = play_counts(state, games)
        graph = nx.Graph()
        for index, count in enumerate(counts):
            rank = size - 1 - index
            for table in state.tables:
                cost = (count[table.map] * 32**rank << size) + ((not table.streaming) << rank)
                graph.add_edge(index, table, weight=cost)
        matching = nx.min_weight_matching(graph)
        partner = dict(matching) | {second: first for first, second in matching}
        tables = seat(state, games, seed)
        assert len(set(tables)) == size
        assert merit(counts, tables) == merit(counts, [partner[index] for index in range(size)])


def test_the_top_game_does_not_waste_a_tie_that_a_lower_game_needs():
    state = event(5, played((3, 5, 20)), tables=room(10, 20))
    assert {tuple(numbers(state, TWO_GAMES, seed)) for seed in range(30)} == {(2, 1)}


def test_one_play_at_the_top_outweighs_many_below():
    rounds = [played((1, 5, 20)), *[played((3, 4, 20))] * 3]
    assert numbers(event(5, *rounds, tables=room(10, 20)), TWO_GAMES) == [1, 2]


def test_the_stream_goes_to_the_highest_game_that_the_maps_allow():
    state = event(7, played((1, 7, 10)), tables=room(10, 20, 30, streaming={1}))
    games = [*TWO_GAMES, Game(5, 6)]
    assert {numbers(state, games, seed)[1] for seed in range(30)} == {1}


def test_a_forfeit_is_no_play_on_a_map():
    forfeit = Round((Game(1, 2, Result.FIRST_BY_FORFEIT, 10),))
    state = event(2, forfeit, forfeit, played((1, 2, 20)), tables=room(10, 20))
    assert numbers(state, [Game(1, 2)]) == [1]


def test_equally_good_seatings_are_equally_likely_and_follow_the_seed():
    state = event(4, tables=room(10, 20, 30))
    seatings = [tuple(numbers(state, TWO_GAMES, seed)) for seed in range(1200)]
    assert set(seatings) == set(permutations([1, 2, 3], 2))
    assert all(150 < count < 250 for count in Counter(seatings).values())
    assert seatings[:50] == [tuple(numbers(state, TWO_GAMES, seed)) for seed in range(50)]


def test_any_table_of_a_map_may_be_drawn():
    state = event(2, tables=room(10, 10, 10))
    assert {numbers(state, [Game(1, 2)], seed)[0] for seed in range(40)} == {1, 2, 3}


def test_tables_without_maps_are_filled_in_order_after_the_stream():
    state = event(6, tables=room(None, None, None, None, streaming={3}))
    assert numbers(state, [*TWO_GAMES, Game(5, 6)]) == [3, 1, 2]


def test_no_games_need_no_tables():
    assert seat(event(1), [], 0) == []


@pytest.mark.parametrize(
    ("needed", "available", "message"),
    [
        (1, 0, "1 game needs 1 table, and 0 are active."),
        (2, 1, "2 games need 2 tables, and 1 is active."),
        (31, 30, "31 games need 31 tables, and 30 are active."),
    ],
)
def test_too_few_tables_are_refused_with_the_numbers(needed, available, message):
    state = event(2 * needed, tables=room(*range(available)))
    with pytest.raises(TooFewTablesError) as caught:
        seat(state, [Game(2 * n + 1, 2 * n + 2) for n in range(needed)], 0)
    assert isinstance(caught.value, PairingError)
    assert (caught.value.needed, caught.value.available) == (needed, available)
    assert str(caught.value) == message


def test_each_game_gets_a_note_on_its_map():
    state = replace(event(8, played((1, 3, 20), (5, 6, 30))), tables=room(10, 20, 30, None))
    assert map_notes(state, [*TWO_GAMES, Game(5, 6), Game(7, 8)], state.tables) == [
        "neither has played this map",
        "one has played this map",
        "both have played this map",
        "",
    ]

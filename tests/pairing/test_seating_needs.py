from itertools import permutations
from random import Random

import pytest

from pairing.seating import Needs, UnmetNeedError, maps_played, need_notes, seat
from pairing.state import Game, Table
from tests.pairing.records import event
from tests.pairing.test_seating import random_room, room

GAMES = [Game(1, 2), Game(3, 4), Game(5, 6)]


def numbers(tables, needs, games=GAMES):
    return [table.number for table in seat(event(6, tables=tables), games, 0, needs)]


def meets(needs, games, tables):
    for game, table in zip(games, tables, strict=True):
        fixed = {needs.fixed[player] for player in game[:2] if player in needs.fixed}
        if (fixed and table.number not in fixed) or (table.streaming and needs.unfilmed(game)):
            return False
    return True


def test_needs_are_met_whenever_they_can_be_and_maps_are_still_the_least_played():
    for seed in range(500):
        rng = Random(seed)
        state, games = random_room(rng, rng.randint(1, 5), rng.randint(0, 1))
        ids = [player.id for player in state.players]
        fixed = {each: rng.choice(state.tables).number for each in ids if rng.random() < 0.15}
        needs = Needs(fixed, {each for each in ids if rng.random() < 0.2})
        possible = [
            way for way in permutations(state.tables, len(games)) if meets(needs, games, way)
        ]
        if not possible:
            with pytest.raises(UnmetNeedError):
                seat(state, games, seed, needs)
            continue
        tables = tuple(seat(state, games, seed, needs))
        assert tables in possible
        played = maps_played(state)

        def repeats(way, games=games, played=played):
            seats = zip(games, way, strict=True)
            return [(played[g.first] + played[g.second]).count(t.map) for g, t in seats]

        anchored = [n for n, game in enumerate(games) if needs.anchored(game)]
        rivals = [way for way in possible if all(way[n] == tables[n] for n in anchored)]
        assert repeats(tables) == min(map(repeats, rivals))


def test_boards_stay_in_order_around_a_fixed_one():
    assert numbers(room(None, None, None, None), Needs({6: 1})) == [2, 3, 1]


def test_the_stream_passes_to_the_next_game_when_a_player_opts_out():
    assert numbers(room(None, None, None, streaming=[1]), Needs(off_stream={2})) == [2, 1, 3]


def test_of_two_fixed_tables_the_game_takes_one_that_is_free_and_says_so():
    tables = room(None, None, None)
    assert numbers(tables, Needs({1: 3, 2: 2})) == [2, 1, 3]
    needs = Needs({1: 3, 2: 2, 5: 2})
    assert need_notes(GAMES, seat(event(6, tables=tables), GAMES, 0, needs), needs) == [
        "both have a fixed table, 2 and 3; they play at 3",
        "",
        "fixed table",
    ]


def test_only_the_free_tables_are_used_and_the_needs_of_others_do_not_matter():
    assert numbers((Table(12), Table(7)), Needs({1: 3}), [Game(5, 6)]) == [7]


@pytest.mark.parametrize(
    ("needs", "cause", "players", "table"),
    [
        (Needs({1: 9}), "Table 9 is fixed for a player, but is taken or out of use", (1,), 9),
        (Needs({1: 2, 4: 2}), "Table 2 is fixed for more than one game", (1, 4), 2),
        (Needs({3: 1}, {4}), "Table 1 is streamed", (3, 4), 1),
        (Needs({1: 2}, {3, 6}), "Too few tables are off the stream", (3, 6), None),
    ],
)
def test_needs_that_cannot_be_met_name_the_players_and_the_table(needs, cause, players, table):
    with pytest.raises(UnmetNeedError, match=cause) as caught:
        numbers(room(1, 2, 3, streaming=[1]), needs)
    assert (caught.value.players, caught.value.table) == (players, table)

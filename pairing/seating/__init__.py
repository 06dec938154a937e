"""Maps and tables for the whole room."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from pairing.errors import PairingError
from pairing.seating.needs import NO_NEEDS, Needs, UnmetNeedError, fixed_tables, need_notes
from pairing.seating.room import Places, Room
from pairing.state import FORFEITS, OUTCOMES, Game, PlayerId, State, Table

__all__ = [
    "Needs",
    "TooFewTablesError",
    "UnmetNeedError",
    "map_notes",
    "maps_played",
    "need_notes",
    "seat",
    "seat_again",
]

_FORFEITED = frozenset(result for result, (outcome, _) in OUTCOMES.items() if outcome in FORFEITS)


class TooFewTablesError(PairingError):
    """There are more games than tables."""

    def __init__(self, needed: int, available: int) -> None:
        games = "1 game needs 1 table" if needed == 1 else f"{needed} games need {needed} tables"
        super().__init__(f"{games}, and {available} {'is' if available == 1 else 'are'} active.")
        self.needed = needed
        self.available = available


def seat(state: State, games: Sequence[Game], seed: int, needs: Needs = NO_NEEDS) -> list[Table]:
    """One of `state.tables` for each game of the next round. The top game comes first.

    The needs are met first. Then, read from the top down, the games are on maps that their players
    have played as little as possible. Streaming tables go to the highest games, and chance does
    the rest.
    """
    if len(games) > len(state.tables):
        raise TooFewTablesError(len(games), len(state.tables))
    rng = Random(seed)
    tables = fixed_tables(state.tables, games, needs, rng)
    taken = set(tables.values())
    free = [table for table in state.tables if table not in taken]
    others = {index: game for index, game in enumerate(games) if index not in tables}
    tables |= _seat_by_maps(free, others, needs, maps_played(state), rng)
    return [tables[index] for index in range(len(games))]


def seat_again(
    state: State, games: Sequence[Game], seed: int, needs: Needs, vacated: Collection[int]
) -> list[Table]:
    """`seat` for games that replace others: at the vacated tables, if their maps are as new.

    Players may be waiting there with their things.
    """
    anywhere = seat(state, games, seed, needs)
    theirs = tuple(table for table in state.tables if table.number in vacated)
    try:
        nearby = seat(replace(state, tables=theirs), games, seed, needs)
    except TooFewTablesError, UnmetNeedError:
        return anywhere
    played = maps_played(state)

    def plays(tables: Sequence[Table]) -> list[int]:
        return [
            sum(map_ == table.map for map_ in played[game.first] + played[game.second])
            for game, table in zip(games, tables, strict=True)
        ]

    return min(nearby, anywhere, key=plays)


def _seat_by_maps(
    tables: Sequence[Table],
    games: Mapping[int, Game],
    needs: Needs,
    played: Mapping[PlayerId, list[int]],
    rng: Random,
) -> dict[int, Table]:
    places = _alike_tables(tables, rng)
    everywhere = (1 << len(places)) - 1
    with_map: dict[int | None, Places] = defaultdict(int)
    for index, alike in enumerate(places):
        with_map[alike[0].map] |= 1 << index
    streaming = sum(alike[0].streaming << index for index, alike in enumerate(places))
    room = Room([len(alike) for alike in places], streaming, rng)
    for index, game in games.items():
        if needs.unfilmed(game):  # Seated early, so that the games above leave room for it.
            room.admit(index, everywhere - streaming)
    for index, game in games.items():
        plays = Counter(played[game.first] + played[game.second])
        settle = room.narrow if index in room.place_of else room.admit
        for choice in _least_played_first(plays, with_map, everywhere):
            if settle(index, choice):
                break
    for index in games:
        room.narrow(index, streaming)
    return {index: places[room.place_of[index]].pop() for index in games}


def map_notes(state: State, games: Sequence[Game], tables: Sequence[Table]) -> list[str]:
    """For each game, a few words on how new its map is. A table without a map has none."""
    played = maps_played(state)
    return [
        ""
        if table.map is None
        else _map_note(played[game.first].count(table.map), played[game.second].count(table.map))
        for game, table in zip(games, tables, strict=True)
    ]


def _map_note(first: int, second: int) -> str:
    if first and second:
        return "both have played this map"
    return "one has played this map" if first or second else "neither has played this map"


def _alike_tables(tables: Sequence[Table], rng: Random) -> list[list[Table]]:
    """The tables, grouped by map and by whether they stream. Each group is used from its end."""
    groups = defaultdict(list)
    for table in sorted(tables, key=lambda table: -table.number):
        groups[table.map, table.streaming].append(table)
    for (map_, _), group in groups.items():
        if map_ is not None:  # Plain tables stay in order, like the boards of a chess event.
            rng.shuffle(group)
    return list(groups.values())


def maps_played(state: State) -> dict[PlayerId, list[int]]:
    """Each player's maps, once for each game on them. Nobody played a forfeited game."""
    played = defaultdict(list)
    for round_ in state.rounds:
        for game in round_.games:
            if game.map is not None and game.result not in _FORFEITED:
                played[game.first].append(game.map)
                played[game.second].append(game.map)
    return played


def _least_played_first(
    plays: Counter[int], with_map: Mapping[int | None, Places], everywhere: Places
) -> Iterator[Places]:
    """The places whose maps were never played, then those played once, and so on."""
    by_plays: dict[int, Places] = defaultdict(int)
    for map_, count in plays.items():
        by_plays[count] |= with_map.get(map_, 0)
    yield everywhere - sum(by_plays.values())
    for count in sorted(by_plays):
        yield by_plays[count]

"""Maps and tables for the whole room."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from pairing.errors import PairingError
from pairing.seating.room import Places, Room
from pairing.state import FORFEITS, OUTCOMES, Game, PlayerId, State, Table

_FORFEITED = frozenset(result for result, (outcome, _) in OUTCOMES.items() if outcome in FORFEITS)


class TooFewTablesError(PairingError):
    """There are more games than tables."""

    def __init__(self, needed: int, available: int) -> None:
        games = "1 game needs 1 table" if needed == 1 else f"{needed} games need {needed} tables"
        super().__init__(f"{games}, and {available} {'is' if available == 1 else 'are'} active.")
        self.needed = needed
        self.available = available


def seat(state: State, games: Sequence[Game], seed: int) -> list[Table]:
    """One of the event's tables for each game of the next round. The top game comes first.

    Read from the top down, the games are on maps that their players have played as little as
    possible. Then streaming tables go to the highest games, and chance does the rest.
    """
    if len(games) > len(state.tables):
        raise TooFewTablesError(len(games), len(state.tables))
    rng = Random(seed)
    places = _alike_tables(state.tables, rng)
    with_map: dict[int | None, Places] = defaultdict(int)
    for index, tables in enumerate(places):
        with_map[tables[0].map] |= 1 << index
    streaming = sum(tables[0].streaming << index for index, tables in enumerate(places))
    room = Room([len(tables) for tables in places], streaming, rng)
    played = _maps_played(state)
    for index, game in enumerate(games):
        plays = Counter(played[game.first] + played[game.second])
        for choice in _least_played_first(plays, with_map, (1 << len(places)) - 1):
            if room.admit(index, choice):
                break
    for index in range(len(games)):
        room.narrow(index, streaming)
    return [places[room.place_of[index]].pop() for index in range(len(games))]


def map_notes(state: State, games: Sequence[Game], tables: Sequence[Table]) -> list[str]:
    """For each game, a few words on how new its map is. A table without a map has none."""
    played = _maps_played(state)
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


def _maps_played(state: State) -> dict[PlayerId, list[int]]:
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

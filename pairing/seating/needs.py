"""Fixed tables and stream opt-outs. They limit tables, and never change opponents."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from random import Random

from pairing.errors import PairingError
from pairing.seating.room import Room
from pairing.state import Game, PlayerId, Table


class UnmetNeedError(PairingError):
    """No seating meets every need. `cause` names nobody, so that `players` can be put to it."""

    def __init__(self, cause: str, players: Iterable[PlayerId], table: int | None = None) -> None:
        self.cause = cause
        self.players = tuple(dict.fromkeys(players))
        self.table = table
        super().__init__(f"{cause} Players concerned: {', '.join(map(str, self.players))}.")


@dataclass(frozen=True, slots=True)
class Needs:
    """The number of the table that a player must have, and who may not be filmed."""

    fixed: Mapping[PlayerId, int] = field(default_factory=dict)
    off_stream: Set[PlayerId] = frozenset()

    def anchored(self, game: Game) -> list[PlayerId]:
        return [player for player in (game.first, game.second) if player in self.fixed]

    def unfilmed(self, game: Game) -> list[PlayerId]:
        return [player for player in (game.first, game.second) if player in self.off_stream]


NO_NEEDS = Needs()


def fixed_tables(
    tables: Sequence[Table], games: Sequence[Game], needs: Needs, rng: Random
) -> dict[int, Table]:
    """The table of each game that has a fixed one, by its index, if all needs can be met.

    A game with two fixed tables takes the lower, unless that leaves another need unmet.
    """
    anchored = {index: game for index, game in enumerate(games) if needs.anchored(game)}
    numbers = {needs.fixed[each] for game in anchored.values() for each in needs.anchored(game)}
    wanted = sorted(table for table in tables if table.number in numbers)
    others = sum(not table.streaming and table.number not in numbers for table in tables)
    # Each wanted table is a place, and one more place has all the other tables off the stream.
    capacities = [1] * len(wanted) + [others] * bool(others)
    room = Room(capacities, 0, rng)
    place_of = {table.number: place for place, table in enumerate(wanted)}
    streamed = {table.number for table in wanted if table.streaming}
    choices = {
        index: _usable(game, needs, place_of.keys(), streamed) for index, game in anchored.items()
    }
    for index, usable in choices.items():
        if not room.admit(index, sum(1 << place_of[number] for number in usable)):
            number = usable[0]
            rivals = (p for game in games for p in needs.anchored(game) if needs.fixed[p] == number)
            raise UnmetNeedError(f"Table {number} is fixed for more than one game.", rivals, number)
    off_stream = (1 << len(capacities)) - 1 - sum(1 << place_of[number] for number in streamed)
    for index, game in enumerate(games):
        if index not in anchored and needs.unfilmed(game) and not room.admit(index, off_stream):
            raise UnmetNeedError(
                "Too few tables are off the stream for the players who may not be filmed.",
                (player for each in games for player in needs.unfilmed(each)),
            )
    for index, usable in choices.items():
        room.narrow(index, 1 << place_of[usable[0]])
    return {index: wanted[room.place_of[index]] for index in anchored}


def need_notes(games: Sequence[Game], tables: Sequence[Table], needs: Needs) -> list[str]:
    """For each game, a few words if a fixed table decided where it is."""
    return [_note(game, table, needs) for game, table in zip(games, tables, strict=True)]


def _note(game: Game, table: Table, needs: Needs) -> str:
    numbers = {needs.fixed[player] for player in needs.anchored(game)}
    if len(numbers) < 2:
        return "fixed table" if table.number in numbers else ""
    low, high = sorted(numbers)
    return f"both have a fixed table, {low} and {high}; they play at {table.number}"


def _usable(game: Game, needs: Needs, free: Set[int], streamed: Set[int]) -> list[int]:
    """The game's fixed tables at which it may be played, lowest first."""
    players = needs.anchored(game)
    numbers = sorted({needs.fixed[player] for player in players})
    available = [number for number in numbers if number in free]
    if not available:
        cause = f"Table {numbers[0]} is fixed for a player, but is taken or out of use."
        raise UnmetNeedError(cause, players, numbers[0])
    unfilmed = needs.unfilmed(game)
    usable = [number for number in available if not (unfilmed and number in streamed)]
    if not usable:
        cause = f"Table {available[0]} is streamed, but is fixed for a game that may not be filmed."
        raise UnmetNeedError(cause, players + unfilmed, available[0])
    return usable

"""The rounds that a round robin has yet to play."""

from collections.abc import Sequence
from typing import NamedTuple, overload

from pairing.state import Player, Round, State
from pairing.systems import system_named
from pairing.systems.protocol import System
from pairing.systems.round_robin import RoundRobin
from tourney.models import Event


def system_of(event: Event) -> System:
    name, options = event.system_in_force
    return system_named(name, **options)


def round_robin_of(event: Event) -> RoundRobin | None:
    system = system_of(event)
    return system if isinstance(system, RoundRobin) else None


class PlannedRound(NamedTuple):
    number: int
    games: list[tuple[str, str]]
    free: str | None


class _Schedule(Sequence[PlannedRound]):
    """A round is worked out when it is asked for, since all of them hold n² / 2 games."""

    def __init__(self, names: dict[int, str], round_robin: RoundRobin) -> None:
        self.names, self.round_robin = names, round_robin
        self.numbers = range(1, round_robin.round_count(len(names)) + 1)

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, index: int) -> PlannedRound: ...
    @overload
    def __getitem__(self, index: slice) -> list[PlannedRound]: ...
    def __getitem__(self, index: int | slice) -> PlannedRound | list[PlannedRound]:
        if isinstance(index, slice):
            return [self._planned(number) for number in self.numbers[index]]
        return self._planned(self.numbers[index])

    def _planned(self, number: int) -> PlannedRound:
        name, earlier = self.names, (Round(()),) * (number - 1)
        pairing = self.round_robin.pair(State(tuple(map(Player, name)), earlier))
        games = [(name[game.first], name[game.second]) for game in pairing.games]
        return PlannedRound(number, games, None if pairing.bye is None else name[pairing.bye])


def schedule_of(event: Event, round_robin: RoundRobin) -> Sequence[PlannedRound]:
    """Every round as the table has it, whoever turns up."""
    return _Schedule(dict(event.players.entered().values_list("entry", "name")), round_robin)

"""The rounds that a round robin has yet to play."""

from typing import NamedTuple

from pairing.systems import system_named
from pairing.systems.protocol import System
from pairing.systems.round_robin import RoundRobin
from tourney.models import Event
from tourney.queries.state import state_of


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


def schedule_of(event: Event, round_robin: RoundRobin) -> list[PlannedRound]:
    state = state_of(event)
    name = {player.id: player.name for player in state.players}
    return [
        PlannedRound(
            number,
            [(name[game.first], name[game.second]) for game in pairing.games],
            None if pairing.bye is None else name[pairing.bye],
        )
        for number, pairing in enumerate(round_robin.schedule(state), 1)
    ]

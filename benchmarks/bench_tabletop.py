"""Random tiers with maps, and repairs: how the time grows from 200 players to 2,000."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from benchmarks.measure import report, seconds
from pairing.desk import repair
from pairing.seating import seat
from pairing.simulate import Recipe, new_event, play_round, simulate
from pairing.state import Forbidden, PlayerId, State, Table
from pairing.systems.dutch import Dutch
from pairing.systems.protocol import Pairing
from pairing.systems.tiers import RandomTiers

SMALL, LARGE = 200, 2000
ROUNDS = 12


class Hall(NamedTuple):
    """The set-up of an event of any size. With no number of maps, each table has its own."""

    label: str
    maps: int | None
    spare_tables: bool = False
    clubs: int = 0


HALLS = [
    Hall("4 maps", 4),
    Hall("8 maps", 8),
    Hall("8 maps, spare tables", 8, spare_tables=True),
    Hall("8 maps, 10 clubs kept apart", 8, clubs=10),
    Hall("50 maps", 50),
    Hall("a map for each table", None),
    Hall("a map for each table, spare tables", None, spare_tables=True),
]


def rounds_of(hall: Hall, players: int) -> Iterator[State]:
    """The event before each round. Late on, its top tiers are small enough to need repair."""
    recipe = Recipe(players, ROUNDS, draws=0.05)
    count = players // 2 + (players // 20 if hall.spare_tables else 0)
    tables = tuple(Table(n, n % (hall.maps or count), streaming=n < 2) for n in range(count))
    clubs = (frozenset(range(n + 1, players + 1, hall.clubs)) for n in range(hall.clubs))
    state = replace(new_event(recipe), tables=tables, forbidden=tuple(map(Forbidden, clubs)))
    for _ in range(ROUNDS):
        yield state
        round_ = play_round(RandomTiers(), state, recipe).rounds[-1]
        seats = zip(round_.games, seat(state, round_.games, state.next_round), strict=True)
        games = tuple(game._replace(map=table.map) for game, table in seats)
        state = replace(state, rounds=(*state.rounds, replace(round_, games=games)))


def pair_with_maps(state: State) -> None:
    seat(state, RandomTiers().pair(state, seed=1).games, seed=1)


def one_drop(state: State, published: Pairing) -> set[PlayerId]:
    return {published.games[0].first}


def a_tenth_missing(state: State, published: Pairing) -> set[PlayerId]:
    return {player.id for player in state.players[::10]}


def stranded_opponents(state: State, published: Pairing) -> set[PlayerId]:
    """Two who have met both lose their opponents, so that another game must be opened."""
    stranded = set(state.rounds[-1].games[0][:2])
    games = (set(game[:2]) for game in published.games)
    return {player for game in games if game & stranded for player in game - stranded}


type Mishap = Callable[[State, Pairing], set[PlayerId]]

MISHAPS: dict[str, Mishap] = {
    "one drop": one_drop,
    "a tenth missing": a_tenth_missing,
    "a game opened": stranded_opponents,
}


def repair_times(players: int, *, sides: bool) -> Iterator[float]:
    """Of each mishap in round 7."""
    system = Dutch() if sides else RandomTiers()
    state = simulate(system, Recipe(players, 6, draws=0.3 if sides else 0.05))
    published = system.pair(state)
    for mishap in MISHAPS.values():
        present = {player.id for player in state.players} - mishap(state, published)
        yield seconds(
            partial(repair, state, published.games, published.bye, present=present, sides=sides)
        )


def report_repairs() -> None:
    for kind, sides in (("tiers", False), ("Dutch", True)):
        times = repair_times(SMALL, sides=sides), repair_times(LARGE, sides=sides)
        for label, small, large in zip(MISHAPS, *times, strict=True):
            detail = f"{small * 1000:.1f} and {large * 1000:.1f} ms"
            report(
                f"2,000 / 200 players, {kind} repair, {label}", large / small, detail, at_most=15
            )


def main() -> None:
    report_repairs()
    for hall in HALLS:
        times = [
            [seconds(partial(pair_with_maps, state)) for state in states]
            for states in zip(rounds_of(hall, SMALL), rounds_of(hall, LARGE), strict=True)
        ]
        ratio, number = max((large / small, n) for n, (small, large) in enumerate(times, 1))
        small, large = (max(column) * 1000 for column in zip(*times, strict=True))
        detail = f"worst in round {number}; slowest rounds {small:.1f} and {large:.1f} ms"
        report(f"2,000 / 200 players, {hall.label}", ratio, detail, at_most=15)

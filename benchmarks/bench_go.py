"""Go: the McMahon command beside the Dutch one, and how each import and export grows."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.dutch_events import eventful, rounds_of
from benchmarks.measure import report, seconds, whole_process
from pairing.formats import aga_members, aga_results, egf, opengotha, tde, trf
from pairing.formats.event_file import EventFile
from pairing.go.ranks import rank_of
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import Result
from pairing.systems.mcmahon import McMahon

SMALL, LARGE, ROUNDS = 1000, 9999, 9
FIELDS = {"McMahon": {}, "clubs traded": {"club_gap": 3}, "Swiss": {"swiss": True}}


def event(players: int, options: dict[str, object]) -> EventFile:
    """A congress: 25k to 7d, in clubs of about 15, with some who come late or leave."""
    recipe = Recipe(players, ROUNDS, 0, withdrawals=0.01, late_entries=0.02, lowest_rating=-400)
    start, chance, system = new_event(recipe), Random(0), McMahon.of(options)
    entrants = (
        p._replace(
            name=f"Lee{p.id}, Ann", rank=rank_of(p), club=f"C{chance.randrange(players // 15)}"
        )
        for p in start.players
    )
    state = simulate(system, recipe, start=replace(start, players=tuple(entrants)))
    return EventFile(state, system="mcmahon", system_options=options, game="go", scorer="MMS")


def compare(label: str, slow: float, fast: float, target: float) -> None:
    report(label, slow / fast, f"{slow * 1000:.0f} ms / {fast * 1000:.0f} ms", at_most=target)


def commands(folder: Path) -> None:
    def timed(system: str, path: Path) -> float:
        command = Path(sys.executable).with_name("tourney-pair")
        return whole_process([command, system, path, "-p"], folder, repeat=3)

    chess = rounds_of(eventful(SMALL), seed=1)
    events = {field: event(SMALL, options) for field, options in FIELDS.items()}
    for number in (1, 5, ROUNDS):
        (folder / "event.trf").write_bytes(trf.write(EventFile(chess[number - 1])))
        dutch = timed("--dutch", folder / "event.trf")
        paths = {"the same TRF": folder / "event.trf"}
        for field, file in events.items():
            (place := folder / f"{field} {number}").mkdir()
            for name, written in tde.write(replace(file, state=file.state.before(number))).items():
                (place / name).write_bytes(written.data)
            paths[field] = place / tde.REGISTER
        for field, path in paths.items():
            label = f"--mcmahon / --dutch, round {number}, {field}"
            compare(label, timed("--mcmahon", path), dutch, 10)


def as_opengotha(file: EventFile) -> Iterator[str]:
    yield "<Tournament>"
    for player in file.state.players:
        yield f'<Player name="P{player.id}" rank="{player.rank}" club="{player.club}"/>'
    for number, round_ in enumerate(file.state.rounds, 1):
        for game in round_.games:
            winner = "WHITE" if game.result is Result.FIRST_WINS else "BLACK"
            yield (
                f'<Game whitePlayer="P{game.first}" blackPlayer="P{game.second}" '
                f'roundNumber="{number}" result="RESULT_{winner}WINS"/>'
            )
    yield "</Tournament>"


def jobs(file: EventFile) -> dict[str, Callable[[], object]]:
    files = {name: written.data for name, written in tde.write(file).items()}
    members = (f"{p.name}\t{p.id}\tFull\t-4.5\t4/5/2026\t{p.club}\tNY" for p in file.state.players)
    return {
        "tde.read": partial(tde.read, files[tde.REGISTER], files),
        "tde.write": partial(tde.write, tde.read(files[tde.REGISTER], files)),
        "opengotha.read": partial(opengotha.read, "\n".join(as_opengotha(file)).encode()),
        "aga_members.read": partial(aga_members.read, "\n".join(members).encode()),
        "aga_results.write": partial(aga_results.write, file),
        "egf.write": partial(egf.write, file),
        "McMahon.pair": partial(McMahon().pair, file.state),
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        commands(Path(folder))
    small, large = (jobs(event(players, {})) for players in (SMALL, LARGE))
    for name in small:
        label = f"{name}, {LARGE:,} / {SMALL:,} players"
        compare(label, seconds(large[name], 3), seconds(small[name], 3), 15)

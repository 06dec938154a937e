"""TRF: `tourney-pair -p` as a whole process beside gacrux's, and how reading and writing grow."""

import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.dutch_events import eventful, rounds_of
from benchmarks.measure import report, seconds, whole_process
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.state import State

TARGETS = {150: 3, 400: 10, 1000: 50}
SMALL, LARGE = 1000, 9999


def timed(command: list[str | Path], states: list[State], folder: Path, repeat: int) -> list[float]:
    """How long the command takes to pair each state."""
    file = folder / "event.trf"
    times = []
    for state in states:
        file.write_bytes(trf.write(EventFile(state)))
        times.append(whole_process([*command, file, "-p"], folder, repeat))
    return times


def commands(events: dict[int, list[State]], folder: Path) -> None:
    command = [Path(sys.executable).with_name("tourney-pair"), "--dutch"]
    checker = [sys.executable, "-m", "gacrux.pairingchecker", "-m", "dutch", "-dT", "-i"]
    ours = {players: timed(command, states, folder, 5) for players, states in events.items()}
    for players, target in TARGETS.items():
        theirs = timed(checker, events[players], folder, 1)
        label = f"gacrux / tourney-pair -p, {players:,} players"
        report(label, *compared(theirs, ours[players]), at_least=target)
    label = f"tourney-pair -p, {LARGE:,} / {SMALL:,} players"
    report(label, *compared(ours[LARGE], ours[SMALL]), at_most=8)


def compared(slow: list[float], fast: list[float]) -> tuple[float, str]:
    """The median ratio over the rounds, and the median times."""
    ratio = median(one / other for one, other in zip(slow, fast, strict=True))
    return ratio, f"{median(slow) * 1000:.0f} ms / {median(fast) * 1000:.0f} ms"


def library(small: EventFile, large: EventFile) -> None:
    for name, work, inputs in (
        ("write", trf.write, (large, small)),
        ("read", trf.read, (trf.write(large), trf.write(small))),
    ):
        slow, fast = ([seconds(partial(work, each))] for each in inputs)
        report(f"trf.{name}, {LARGE:,} / {SMALL:,} players", *compared(slow, fast), at_most=15)


def main() -> None:
    events = {players: rounds_of(eventful(players), seed=1) for players in (*TARGETS, LARGE)}
    with TemporaryDirectory() as folder:
        commands(events, Path(folder))
    library(EventFile(events[SMALL][-1]), EventFile(events[LARGE][-1]))

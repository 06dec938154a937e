"""The Dutch engine beside gacrux: the same rounds, and the same answers."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import chdir, suppress
from pathlib import Path

from benchmarks import dutch_events
from benchmarks.dutch_events import eventful, rounds_of
from benchmarks.gacrux_peer import OutOfTime, as_trf, gacrux_call, our_boards, time_limit
from benchmarks.measure import report, seconds, whole_process
from pairing.acceleration import baku
from pairing.errors import NoLegalRoundError
from pairing.simulate import Recipe, new_event
from pairing.state import State
from pairing.systems.dutch import Dutch

# For each size of field, how many times faster the library and the command are to be.
TARGETS = {150: (30, 3), 400: (80, 10), 1000: (200, 50)}
AWKWARD = {
    "after many half-point byes": (dutch_events.after_half_byes, 3),
    "with forced floats": (dutch_events.with_forced_floats, 50),
    "with a large forbidden group": (dutch_events.with_forbidden_group, 50),
}
PATIENCE_SECONDS = 5
OURS = Path(sys.executable).with_name("tourney-pair")
GACRUX = [sys.executable, "-m", "gacrux.pairingchecker", "-m", "dutch", "-dT", "-p"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        _measure()


def _measure() -> None:
    events = {players: rounds_of(eventful(players), players) for players in (*TARGETS, 9999)}
    for players, (for_library, for_command) in TARGETS.items():
        rounds = events[players]
        _report_ratios(f"{players} players, library", map(_library_times, rounds), for_library)
        _report_ratios(f"{players} players, command", map(_command_times, rounds), for_command)
    _scaling(events[1000], events[9999])
    ordinary = statistics.median(map(_our_command, events[1000]))
    for label, (make, limit) in AWKWARD.items():
        taken = _our_command(make(1000))
        detail = f"{_ms(taken)} and {_ms(ordinary)}"
        report(f"{label} / ordinary round", taken / ordinary, detail, at_most=limit)
    for label, rounds in _unusual_events().items():
        ours, theirs = max(map(_bounded_times, rounds), key=lambda times: times[0] / times[1])
        report(f"worst round: {label}", theirs / ours, f"{_ms(ours)} and {_ms(theirs)}", at_least=1)


def _unusual_events() -> dict[str, Sequence[State]]:
    accelerated, many_byes = eventful(150), Recipe(151, 4, half_byes=0.3, late_entries=0.2)
    scripted = {
        label: list(dutch_events.scripted_rounds(new_event(Recipe(101, 7)), result))
        for label, result in dutch_events.SCRIPTS.items()
    }
    return scripted | {
        "accelerated": rounds_of(accelerated, 1, baku(new_event(accelerated, 1))),
        "many byes": rounds_of(many_byes, 1),
        "12 players, 9 rounds": rounds_of(Recipe(12, 9), 1),
        "31 players, 25 rounds": rounds_of(Recipe(31, 25), 1),
        "40% may not meet": rounds_of(Recipe(100, 5), 1, dutch_events.with_forbidden_group(100)),
    }


def _scaling(small: Sequence[State], large: Sequence[State]) -> None:
    for label, timed, limit in (("library", _our_library, 15), ("command", _our_command, 8)):
        less, more = (statistics.median(map(timed, rounds)) for rounds in (small, large))
        detail = f"{_ms(more)} and {_ms(less)}"
        report(f"9,999 players / 1,000 players, {label}", more / less, detail, at_most=limit)
    megabytes = _peak_megabytes(large[-1])
    report("9,999 players, memory / 500 MB", megabytes / 500, f"{megabytes:.0f} MB", at_most=1)


def _report_ratios(label: str, times: Iterable[tuple[float, float]], target: int) -> None:
    ours, theirs = zip(*times, strict=True)
    ratios = [peer / own for own, peer in zip(ours, theirs, strict=True)]
    medians = " and ".join(_ms(statistics.median(each)) for each in (ours, theirs))
    detail = f"{medians}; worst round {min(ratios):.0f}x"
    report(label, statistics.median(ratios), detail, at_least=target)


def _our_library(state: State) -> float:
    def pair() -> None:
        with suppress(NoLegalRoundError):
            Dutch().pair(state)

    return seconds(pair)


def _library_times(state: State) -> tuple[float, float]:
    """Our time and gacrux's, without its start-up and its reading of the file."""
    pair = gacrux_call(state)
    start = time.perf_counter()
    boards = pair()
    theirs = time.perf_counter() - start
    if boards != our_boards(state):
        raise SystemExit(f"The engines differ in round {state.next_round}.")
    return _our_library(state), theirs


def _bounded_times(state: State) -> tuple[float, float]:
    """Some odd rounds take gacrux minutes. It is stopped, and counts as done by then."""
    try:
        with time_limit(PATIENCE_SECONDS):
            return _library_times(state)
    except OutOfTime:
        return _our_library(state), PATIENCE_SECONDS


def _our_command(state: State) -> float:
    return whole_process([OURS, "--dutch", _saved(state), "-p"], Path.cwd(), repeat=7)


def _command_times(state: State) -> tuple[float, float]:
    file, ours, theirs = _saved(state), Path("ours.txt"), Path("theirs.txt")
    own = whole_process([OURS, "--dutch", file, "-p", ours], Path.cwd(), repeat=7)
    peer = whole_process([*GACRUX, "-i", file, "-o", theirs], Path.cwd(), repeat=1)
    if {*ours.read_text().strip().splitlines()} != {*theirs.read_text().strip().splitlines()}:
        raise SystemExit(f"The commands differ in round {state.next_round}.")
    return own, peer


def _saved(state: State) -> Path:
    file = Path("event.trf")
    file.write_bytes(as_trf(state))
    return file


def _peak_megabytes(state: State) -> float:
    """A child starts with its parent's peak, so a small process in between does the measuring."""
    measure = (
        "import resource, subprocess, sys; subprocess.check_output(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output([sys.executable, "-c", measure, OURS, _saved(state), "-p"])
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def _ms(taken: float) -> str:
    return f"{taken * 1000:,.1f} ms"

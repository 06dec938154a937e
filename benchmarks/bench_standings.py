"""Standings: the command against gacrux's checker, and how each criterion grows with the field."""

import gc
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import report, whole_process
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.simulate import Recipe, simulate
from pairing.standings import TIEBREAKS, build_by_id
from pairing.state import State
from pairing.systems.keizer import Keizer
from pairing.systems.tiers import RandomTiers

CODES = ["BH/C1", "BH", "SB", "DE", "WIN", "ARO", "TPR"]
CRITERIA = [code for code in TIEBREAKS if "/" not in code] + ["BH/M2", "SB/C1"]
SMALL, LARGE, ROUNDS = 1000, 9999, 9
FIELDS = {
    "an open": {"forfeits": 0.02, "half_byes": 0.02, "withdrawals": 0.01, "late_entries": 0.02},
    "all tied": {"draws": 1, "lowest_rating": 2000, "highest_rating": 2000},
}


def event(players: int, field: str) -> State:
    return simulate(RandomTiers(), Recipe(players, ROUNDS, **FIELDS[field]))


def commands(small: State, large: State, folder: Path) -> None:
    file = folder / "event.trf"
    ours = [Path(sys.executable).with_name("tourney-pair"), file, "--standings", ",".join(CODES)]
    checker = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", file, "-dT", "-s"]
    file.write_bytes(trf.write(EventFile(small)))
    theirs = whole_process([*checker, "-t", "PTS", *CODES], folder, repeat=3)
    base = whole_process(ours, folder, repeat=15)
    detail = f"{theirs * 1000:.0f} ms / {base * 1000:.0f} ms"
    report(f"gacrux / --standings, {SMALL:,} players", theirs / base, detail, at_least=25)
    file.write_bytes(trf.write(EventFile(large)))
    grown = whole_process(ours, folder, repeat=5)
    detail = f"{grown * 1000:.0f} ms / {base * 1000:.0f} ms"
    report(f"--standings, {LARGE:,} / {SMALL:,} players", grown / base, detail, at_most=10)


def cost(job: Callable[[State], object], state: State) -> float:
    """The best of two runs, without collecting the garbage of the other events in memory."""
    return min(timeit.repeat(partial(job, state), setup=gc.collect, repeat=2, number=1))


def library(field: str, small: State, large: State) -> None:
    jobs = {"points": build_by_id, "Keizer pairing": Keizer().pair}
    jobs["Keizer scores"] = partial(build_by_id, scorer_id="keizer")
    jobs |= {code: partial(build_by_id, tiebreak_ids=[code]) for code in CRITERIA}
    for label, job in jobs.items():
        base, grown = (cost(job, state) for state in (small, large))
        detail = f"{grown * 1000:.0f} ms / {base * 1000:.0f} ms"
        report(f"{label}, {field}, {LARGE:,} / {SMALL:,} players", grown / base, detail)


def main() -> None:
    events = {field: (event(SMALL, field), event(LARGE, field)) for field in FIELDS}
    with TemporaryDirectory() as folder:
        commands(*events["an open"], Path(folder))
    for field, (small, large) in events.items():
        library(field, small, large)

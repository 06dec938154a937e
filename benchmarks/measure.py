"""Timing and reporting, shared by every benchmark."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path


def seconds(work: Callable[[], object], repeat: int = 5) -> float:
    """The median wall time of the work."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def whole_process(command: list[str | Path], folder: Path, repeat: int) -> float:
    """Timed with compiled bytecode, as an installed package has it."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    run = partial(subprocess.run, command, env=environment, check=True, stdout=subprocess.DEVNULL)
    run()
    return seconds(run, repeat)


def report(
    label: str,
    ratio: float,
    detail: str,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    """Print one ratio beside its target, and the times that it came from."""
    verdict = ""
    if at_least is not None:
        verdict = f"≥ {at_least:g} {'met' if ratio >= at_least else 'MISSED'}"
    elif at_most is not None:
        verdict = f"≤ {at_most:g} {'met' if ratio <= at_most else 'MISSED'}"
    print(f"{label:<58} {ratio:>8.1f}x  {verdict:<13} {detail}", flush=True)

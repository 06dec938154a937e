"""Timing and reporting, shared by every benchmark."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeat: int = 5) -> float:
    """The median wall time of the work."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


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

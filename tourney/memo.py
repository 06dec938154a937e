"""Keeping what was computed for a version of an event, in the memory of one process."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import Concatenate

from tourney.models import Event

EVENTS = 8
VERSIONS = 2  # The latest, and the one that public lists still show.
ARGUMENTS = 4


def memo[**P, R](
    function: Callable[Concatenate[Event, str, P], R],
) -> Callable[Concatenate[Event, str, P], R]:
    """Old versions make way for new ones, and threads that miss together compute only once."""
    lock = RLock()

    @lru_cache(EVENTS)
    def versions_of(event_pk: int) -> Callable[[str], Callable[..., R]]:
        return lru_cache(VERSIONS)(lambda version: lru_cache(ARGUMENTS)(function))

    @wraps(function)
    def wrapper(event: Event, version: str, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with lock:
            return versions_of(event.pk)(version)(event, version, *args, **kwargs)

    return wrapper

"""Keeping what was computed, in the memory of one process."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock


def memo[**P, R](size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`lru_cache`, except that threads which miss together wait for one of them to compute."""

    def decorator(function: Callable[P, R]) -> Callable[P, R]:
        cached: Callable[..., R] = lru_cache(size)(function)
        lock = RLock()

        @wraps(function)
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
            with lock:
                return cached(*args, **kwargs)

        return wrapper

    return decorator

"""Exact values: how they are held, rounded and printed."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import lcm

from pairing.state import PlayerId

type Value = Fraction | None
"""`None` is undefined, as an average over nothing is. It ranks last."""

type Ratio = tuple[int, int]
"""A numerator and a positive denominator: exact, and far quicker to make than a fraction."""

type Ratios = Mapping[PlayerId, Ratio | None]

PLAIN_PLACES = 6
_QUARTERS = ("", "¼", "½", "¾")


class Style(StrEnum):
    """How a value is printed for people."""

    POINTS = "points"  # 2½
    DECIMAL = "decimal"  # 2.5
    RATE = "rate"  # 0.500
    PERCENT = "percent"  # 50.00%
    PLACE = "place"  # 2, or a dash for the 0 that means that nothing was decided


def half_up(numerator: int, denominator: int) -> int:
    """The nearest whole number. Halves go up, which they do not with `round`."""
    return (2 * numerator + denominator) // (2 * denominator)


def on_one_scale(ratios: Ratios) -> tuple[dict[PlayerId, int], int]:
    """The defined values as whole units, and how many of those make one."""
    scale = lcm(*{ratio[1] for ratio in ratios.values() if ratio})
    units = {player: ratio[0] * (scale // ratio[1]) for player, ratio in ratios.items() if ratio}
    return units, scale


def value_of(ratio: Ratio | None) -> Value:
    return Fraction(*ratio) if ratio else None


def show(value: Value | int, style: Style = Style.POINTS) -> str:
    """The value as people read it."""
    if value is None or (style is Style.PLACE and not value):
        return "–"
    numerator, denominator = value.as_integer_ratio()
    if style is Style.PERCENT:
        return f"{_fixed(100 * numerator, denominator, 2)}%"
    if style is Style.RATE:
        return _fixed(numerator, denominator, 3)
    if style is Style.POINTS and denominator in (2, 4):
        whole, quarters = divmod(abs(numerator) * 4 // denominator, 4)
        return f"{'-' if numerator < 0 else ''}{whole or ''}{_QUARTERS[quarters]}"
    return _fixed(numerator, denominator, min(_places(denominator), 3))


def plain(value: Value | int) -> str:
    """The value for programs: a decimal, in full if it ends, and empty if undefined."""
    return "" if value is None else _plain(*value.as_integer_ratio())


@lru_cache(maxsize=4096)
def _plain(numerator: int, denominator: int) -> str:
    return _fixed(numerator, denominator, _places(denominator))


def _places(denominator: int) -> int:
    enough = (n for n in range(denominator.bit_length()) if 10**n % denominator == 0)
    return next(enough, PLAIN_PLACES)


def _fixed(numerator: int, denominator: int, places: int) -> str:
    if not places:
        return str(numerator)
    whole, rest = divmod(half_up(abs(numerator) * 10**places, denominator), 10**places)
    return f"{'-' if numerator < 0 else ''}{whole}.{rest:0{places}}"

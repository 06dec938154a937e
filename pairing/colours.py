"""Colour preferences and who gets which colour, by articles 1.7 and 5.2 of FIDE's Dutch system."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from pairing.history import Turn
from pairing.state import FORFEITS, Side

type Colours = tuple[Side, ...]
"""The colours of the games that a player has played, oldest first."""

OPPOSITE = {Side.FIRST: Side.SECOND, Side.SECOND: Side.FIRST}
COLOUR_NAMES = {Side.FIRST: "White", Side.SECOND: "Black"}


class Strength(IntEnum):
    """How much a colour is due (1.7)."""

    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    """The colour that a player is due, and what makes it so.

    `difference` is games with White minus games with Black (1.6). `repeated` is the colour of the
    last two games, if they had the same.
    """

    side: Side | None
    strength: Strength
    difference: int = 0
    repeated: Side | None = None


class Allocation(NamedTuple):
    """The colour of the higher-ranked player of a pair, and the article that gave it."""

    side: Side
    rule: str


def colours_played(turns: Iterable[Turn]) -> Colours:
    """A player's colour history. Rounds without a played game leave no gap (C.04.2, 3.4)."""
    return tuple(turn.side for turn in turns if turn.side and turn.outcome not in FORFEITS)


@lru_cache(maxsize=4096)
def preference(colours: Colours) -> Preference:
    """What a player with this colour history is due (1.7)."""
    if not colours:
        return Preference(None, Strength.NONE)
    last = colours[-1]
    difference = 2 * colours.count(Side.FIRST) - len(colours)
    repeated = last if colours[-2:] == (last, last) else None
    rarer = Side.SECOND if difference > 0 else Side.FIRST
    if abs(difference) > 1:
        return Preference(rarer, Strength.ABSOLUTE, difference, repeated)
    if repeated:
        return Preference(OPPOSITE[last], Strength.ABSOLUTE, difference, repeated)
    if difference:
        return Preference(rarer, Strength.STRONG, difference)
    return Preference(OPPOSITE[last], Strength.MILD)


def claim(due: Preference) -> tuple[Strength, int]:
    """Of two players who are due the same colour, the greater claim gets it (5.2.2)."""
    return due.strength, abs(due.difference)


def allocate(higher: Colours, lower: Colours) -> Allocation | None:
    """The colour for the higher-ranked of two players, by 5.2.1 to 5.2.4.

    `None` means that neither has played yet, which each system settles in its own way.
    """
    ours, theirs = preference(higher), preference(lower)
    if ours.side is None:
        return Allocation(OPPOSITE[theirs.side], "5.2.1") if theirs.side else None
    if ours.side is not theirs.side:
        return Allocation(ours.side, "5.2.1")
    if claim(ours) != claim(theirs):
        return Allocation(
            ours.side if claim(ours) > claim(theirs) else OPPOSITE[ours.side], "5.2.2"
        )
    for own, other in zip(reversed(higher), reversed(lower), strict=False):
        if own is not other:
            return Allocation(other, "5.2.3")
    return Allocation(ours.side, "5.2.4")

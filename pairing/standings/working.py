"""How a value came about, in a form that a person can check."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from pairing.history import Turn
from pairing.standings.event import describe
from pairing.standings.numbers import Value, show
from pairing.state import PlayerId

NOTHING_TO_COUNT = "There is nothing to count."


class Method(StrEnum):
    """How the terms that count combine into the value."""

    SUM = "sum"
    MEAN = "mean"
    ROUNDED_MEAN = "rounded_mean"
    SHARE = "share"  # The sum of the values over the sum of their `out_of`.
    PERFORMANCE = "performance"  # From the opponents' ratings and the results.
    PLACE = "place"  # The place among the players who were still tied.


class Term(NamedTuple):
    """One line of a working. A round that plays no part has no value, and a note says why."""

    round: int | None
    opponent: PlayerId | None
    value: Value
    text: str
    note: str
    cut: bool = False
    out_of: Fraction | None = None

    @property
    def counts(self) -> bool:
        return self.value is not None and not self.cut


class Working(NamedTuple):
    """A value and its terms. `formula` does the sum in print: "3 + 1½ + 3½ = 8"."""

    value: Value
    terms: tuple[Term, ...]
    method: Method
    formula: str


NOT_NEEDED = Working(Fraction(0), (), Method.PLACE, "Nobody is level with this player by now.")


def added(terms: Iterable[Term]) -> str:
    """The terms that count, written as a sum."""
    return " + ".join(term.text for term in terms if term.counts).replace("+ -", "- ") or "0"


def uncounted(number: int, turn: Turn, why: str = "not counted") -> Term:
    """The line for a round that plays no part."""
    return Term(number, turn.opponent, None, show(None), f"{describe(turn)}: {why}")

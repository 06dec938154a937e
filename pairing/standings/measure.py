"""The shapes that scorers and tie-breaks take. A value and its working share one calculation."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pairing.history import Turn
from pairing.standings.event import Event, describe
from pairing.standings.numbers import Ratio, Ratios, Style, half_up, on_one_scale, show, value_of
from pairing.standings.working import NOTHING_TO_COUNT, Method, Term, Working, added, uncounted
from pairing.state import Outcome, PlayerId

type Group = list[PlayerId]
"""Players who are level so far."""

type Amounts = Sequence[int | None]
"""Whole units for each round, and `None` for a round that plays no part."""


class Modifiers(NamedTuple):
    """What the letters after a tie-break's code ask for (C.07 Article 14)."""

    cut_low: int = 0
    cut_high: int = 0
    forfeits_played: bool = False
    fore: bool = False
    limit_percent: int = 50
    limit_halves: int = 0
    stand_in_rating: int | None = None
    by_wins: bool = False


UNMODIFIED = Modifiers()


class Measure(ABC):
    """A scorer or a tie-break, applied to one event."""

    style = Style.POINTS
    lowest_first = False

    def __init__(self, event: Event, modifiers: Modifiers = UNMODIFIED) -> None:
        self.event = event
        self.modifiers = modifiers

    @classmethod
    def obstacle(cls, event: Event, modifiers: Modifiers) -> str | None:
        """Why this cannot apply to the event, to follow its name in a sentence."""
        return None

    def order(self) -> Group:
        """As a scorer, the order in which to list players whom nothing separates."""
        return list(self.event.turns)

    @abstractmethod
    def values(self, groups: Sequence[Group]) -> Ratios:
        """Everyone's value, given who is still level with whom."""

    @abstractmethod
    def working(self, player: PlayerId, group: Group) -> Working:
        """How the value of this player, who is one of `group`, comes about."""


class Placing(Measure):
    """An order within each tied group. The value is the place, or 0 if the group stays whole."""

    style = Style.PLACE
    lowest_first = True

    @abstractmethod
    def parts(self, group: Group) -> Sequence[Group]:
        """The group divided into those who stay level, best first."""

    def places(self, group: Group) -> dict[PlayerId, int]:
        parts = self.parts(group)
        if len(parts) == 1:
            return dict.fromkeys(group, 0)
        places: dict[PlayerId, int] = {}
        for part in parts:
            places |= dict.fromkeys(part, len(places) + 1)
        return places

    def values(self, groups: Sequence[Group]) -> Ratios:
        return {p: (place, 1) for group in groups for p, place in self.places(group).items()}


class Individual(Measure):
    """A value that each player has, whoever they are level with."""

    @abstractmethod
    def value(self, player: PlayerId) -> Ratio | None: ...

    @cached_property
    def by_player(self) -> Ratios:
        return {player: self.value(player) for player in self.event.turns}

    def values(self, groups: Sequence[Group]) -> Ratios:
        return self.by_player


class Given(Individual):
    """A whole number that does not come from the rounds."""

    subject: str

    def working(self, player: PlayerId, group: Group) -> Working:
        value = value_of(self.value(player))
        term = Term(None, None, value, show(value), self.subject)
        return Working(value, (term,), Method.SUM, term.text)


class Sum(Individual):
    """An amount for each round, added up."""

    method = Method.SUM

    @cached_property
    def scale(self) -> int:
        """How many units of an amount make one."""
        return 1

    @abstractmethod
    def amounts(self, player: PlayerId) -> Amounts: ...

    def cut(self, player: PlayerId, amounts: Amounts) -> Collection[int]:
        """The indexes of the amounts that the modifiers strike out."""
        return ()

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        return describe(turn)

    def combine(self, player: PlayerId, kept: list[int]) -> Ratio | None:
        return sum(kept), self.scale

    def formula(self, player: PlayerId, terms: Sequence[Term]) -> str:
        """The left-hand side of the working."""
        return added(terms)

    def value(self, player: PlayerId) -> Ratio | None:
        amounts = self.amounts(player)
        if self.modifiers.cut_low:
            amounts = list(amounts)
            for index in self.cut(player, amounts):
                amounts[index] = None
        return self.combine(player, [amount for amount in amounts if amount is not None])

    def terms(self, player: PlayerId) -> list[Term]:
        amounts = self.amounts(player)
        cut = self.cut(player, amounts)
        terms = []
        for index, (turn, amount) in enumerate(zip(self.event.turns[player], amounts, strict=True)):
            if amount is None:
                terms.append(uncounted(index + 1, turn))
                continue
            value = Fraction(amount, self.scale)
            text, note = show(value, self.style), self.note(player, index, turn)
            terms.append(Term(index + 1, turn.opponent, value, text, note, index in cut))
        return terms

    def working(self, player: PlayerId, group: Group) -> Working:
        value = value_of(self.value(player))
        terms = tuple(self.terms(player))
        if value is None or not any(term.counts for term in terms):
            return Working(value, terms, self.method, NOTHING_TO_COUNT)
        formula = f"{self.formula(player, terms)} = {show(value, self.style)}"
        return Working(value, terms, self.method, formula)


class Count(Sum):
    """How many rounds ended in certain ways."""

    counted: frozenset[Outcome]

    def amounts(self, player: PlayerId) -> Amounts:
        return [outcome in self.counted for outcome in self.event.outcomes[player]]


class OpponentMean(Sum):
    """The mean, over the games played, of some value of each opponent's."""

    method = Method.MEAN
    of_nothing: Ratio | None = None
    subject: str

    @abstractmethod
    def source(self) -> Ratios:
        """The value that each player has as an opponent."""

    @cached_property
    def _source(self) -> tuple[dict[PlayerId, int], int]:
        return on_one_scale(self.source())

    @cached_property
    def scale(self) -> int:
        return self._source[1]

    def amounts(self, player: PlayerId) -> Amounts:
        units = self._source[0]
        return [None if each is None else units.get(each) for each in self.event.opponents[player]]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        return f"{describe(turn)}: the opponent's {self.subject}"

    def combine(self, player: PlayerId, kept: list[int]) -> Ratio | None:
        if not kept:
            return self.of_nothing
        mean = sum(kept), self.scale * len(kept)
        return (half_up(*mean), 1) if self.method is Method.ROUNDED_MEAN else mean

    def formula(self, player: PlayerId, terms: Sequence[Term]) -> str:
        mean = f"({added(terms)}) ÷ {sum(term.counts for term in terms)}"
        return f"{mean}, rounded" if self.method is Method.ROUNDED_MEAN else mean

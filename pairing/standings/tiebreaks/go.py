"""The tie-breaks of Go. A score is the McMahon score or, in a Swiss, the number of wins."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from pairing.go.ranks import level_of, strength_of
from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import describe
from pairing.standings.measure import Amounts, Given, Group, Measure, Modifiers, Placing, Sum
from pairing.standings.numbers import Ratio, show
from pairing.standings.scorers import go
from pairing.standings.working import NOT_NEEDED, Method, Term, Working, added
from pairing.state import Outcome, PlayerId, Side


class _OfScores(Sum):
    @cached_property
    def scale(self) -> int:
        return 2

    @cached_property
    def ledger(self) -> go.Ledger:
        return self.event.shared(go.Ledger, self.modifiers.by_wins)


class SumOfOpponents(_OfScores):
    def amounts(self, player: PlayerId) -> list[int]:
        scores, start = self.ledger.as_opponent, self.ledger.starts[player]
        return [
            start if turn.opponent is None else scores[turn.opponent] + 2 * self._stones(turn)
            for turn in self.event.turns[player]
        ]

    def _stones(self, turn: Turn) -> int:
        """An opponent who took stones played that much above their score."""
        if turn.game is None or self.ledger.by_wins:
            return 0
        return turn.game.handicap if turn.side is Side.FIRST else -turn.game.handicap

    def cut(self, player: PlayerId, amounts: Amounts) -> Collection[int]:
        lowest_first = sorted(range(len(amounts)), key=lambda index: amounts[index] or 0)
        return lowest_first[: self.modifiers.cut_low]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        if turn.opponent is None:
            return f"{describe(turn)}: your own start score"
        stones = self._stones(turn)
        handicap = f", {stones:+} for the handicap" if stones else ""
        return f"{describe(turn)}: the opponent's score{handicap}"


class SumOfDefeated(SumOfOpponents):
    @cached_property
    def scale(self) -> int:
        return 4

    def amounts(self, player: PlayerId) -> list[int]:
        rounds = zip(super().amounts(player), self.event.turns[player], strict=True)
        return [term * self.ledger.worth[turn.outcome] if turn.game else 0 for term, turn in rounds]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        halves = self.ledger.worth[turn.outcome] if turn.game else 0
        if not halves:
            return describe(turn)
        return super().note(player, index, turn) + (", halved" if halves == 1 else "")


class SumOfOpponentsSums(_OfScores):
    @cached_property
    def _sums(self) -> dict[PlayerId, int]:
        sos = self.event.shared(SumOfOpponents, self.modifiers)
        return {player: sum(sos.amounts(player)) for player in self.event.turns}

    def amounts(self, player: PlayerId) -> Amounts:
        turns = self.event.turns[player]
        own = self.ledger.starts[player] * len(turns)
        return [own if turn.opponent is None else self._sums[turn.opponent] for turn in turns]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        source = "the opponent's SOS" if turn.game else "your own start score for each round"
        return f"{describe(turn)}: {source}"


class CumulativeScore(_OfScores):
    def amounts(self, player: PlayerId) -> Amounts:
        return self.ledger.running[player][1:]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        return f"{describe(turn)}: the score after this round"


class DirectComparison(Placing):
    """The European Go Federation's rule."""

    def parts(self, group: Group) -> Sequence[Group]:
        if len(group) == 1 or not self._met_equally(group):
            return [group]
        members = set(group)
        wins = {p: sum(term.value or 0 for term in self._games(p, members)) for p in group}
        ranked = sorted(group, key=wins.__getitem__, reverse=True)
        levels = [list(level) for _, level in groupby(ranked, wins.__getitem__)]
        if len(levels) == 1:
            return levels
        return [part for level in levels for part in self.parts(level)]

    def _met_equally(self, group: Group) -> bool:
        members, times = set(group), set[int]()
        for player in group:
            turns = self.event.turns[player]
            met = Counter(turn.opponent for turn in turns if turn.opponent in members)
            if len(met) < len(group) - 1:
                return False
            times.update(met.values())
        return len(times) == 1

    def _games(self, player: PlayerId, members: set[PlayerId]) -> list[Term]:
        worth: dict[Outcome, int] = self.event.shared(go.Ledger, True).worth
        return [
            Term(number, turn.opponent, wins, show(wins), describe(turn))
            for number, turn in enumerate(self.event.turns[player], 1)
            if turn.opponent in members
            for wins in [Fraction(worth[turn.outcome], 2)]
        ]

    def working(self, player: PlayerId, group: Group) -> Working:
        if len(group) == 1:
            return NOT_NEEDED
        terms = tuple(self._games(player, set(group)))
        place = self.places(group)[player]
        if self._met_equally(group):
            wins = show(sum(term.value or 0 for term in terms))
            outcome = f"That is place {place}." if place else "That separates nobody."
            formula = f"{added(terms)} = {wins} among the {len(group)} tied players. {outcome}"
        else:
            formula = f"The {len(group)} tied players have not all met equally often."
        return Working(Fraction(place), terms, Method.PLACE, formula)


class Rank(Given):
    subject = "The rank, with 1k as -1 and 1d as 0"

    def value(self, player: PlayerId) -> Ratio:
        return level_of(self.event.state.players[self.event.numbers[player] - 1]), 1


class Rating(Given):
    subject = "The rating, or else the middle of the rank"

    def value(self, player: PlayerId) -> Ratio:
        return strength_of(self.event.state.players[self.event.numbers[player] - 1]), 1


def _sum(code: str, name: str, summary: str, measure: type[Measure], cut: int = 0) -> Criterion:
    return Criterion(code, name, code, summary, Family.GO, measure, "W", Modifiers(cut_low=cut))


CRITERIA = (
    *go.CRITERIA,
    _sum(
        "SOS",
        "Sum of opponents' scores",
        "Your opponents' scores, allowing for handicaps, and your start score for a missed round.",
        SumOfOpponents,
    ),
    _sum("SOS-1", "SOS less one round", "SOS without its lowest round.", SumOfOpponents, 1),
    _sum("SOS-2", "SOS less two rounds", "SOS without its two lowest rounds.", SumOfOpponents, 2),
    _sum("SOSOS", "Sum of opponents' SOS", "Your opponents' SOS, added up.", SumOfOpponentsSums),
    _sum(
        "SODOS",
        "Sum of defeated opponents' scores",
        "The scores of those whom you beat, and half the scores of those with whom you drew.",
        SumOfDefeated,
    ),
    _sum(
        "CUSS",
        "Cumulative sum of scores",
        "Your own score after each round, added up.",
        CumulativeScore,
    ),
    Criterion(
        "DC",
        "Direct comparison",
        "DC",
        "The wins among the tied players decide, if they have all met equally often.",
        Family.GO,
        DirectComparison,
    ),
    Criterion(
        "go-rank",
        "Go rank",
        "Level",
        "The stronger rank is ahead, with 1k as -1 and 1d as 0.",
        Family.GO,
        Rank,
    ),
    Criterion(
        "go-rating",
        "Go rating",
        "Strength",
        "The higher rating is ahead, and a player without one counts as the middle of their rank.",
        Family.GO,
        Rating,
    ),
)

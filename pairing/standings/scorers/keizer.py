"""Keizer scores: a round pays a share of a value that comes from the ranking it produces."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import describe, is_double_forfeit
from pairing.standings.measure import Amounts, Group
from pairing.standings.numbers import Ratio, half_up, show
from pairing.standings.scorers.points import AdjustedSum
from pairing.standings.settings import KeizerRules
from pairing.standings.working import Term
from pairing.state import Outcome, PlayerId

MAX_PASSES = 20

type Values = Mapping[PlayerId, int]


class _Pay(NamedTuple):
    """What a round pays: a percentage of a player's value or, with no player, of one point."""

    source: PlayerId | None
    percent: int
    divisor: int = 1

    def halves(self, values: Values) -> int:
        value = 1 if self.source is None else values[self.source]
        return half_up(value * self.percent, 50 * self.divisor)


class _Pass(NamedTuple):
    """The values that each round was scored by, those for the own value, and the result."""

    by_round: list[Values]
    own: Values
    halves: dict[PlayerId, int]


def _rates(rules: KeizerRules) -> dict[Outcome, tuple[int, int | None]]:
    """The percentage that each outcome pays, and the fixed points that replace it."""
    return {
        Outcome.WIN: (rules.win_percent, None),
        Outcome.DRAW: (rules.draw_percent, None),
        Outcome.LOSS: (rules.loss_percent, None),
        Outcome.FORFEIT_WIN: (rules.forfeit_win_percent, None),
        Outcome.FORFEIT_LOSS: (rules.forfeit_loss_percent, None),
        Outcome.PENDING: (0, None),
        Outcome.ALLOCATED_BYE: (rules.bye_percent, rules.bye_fixed),
        Outcome.FULL_BYE: (rules.club_duty_percent, rules.club_duty_fixed),
        Outcome.HALF_BYE: (rules.half_bye_percent, rules.half_bye_fixed),
        Outcome.ZERO_BYE: (rules.zero_bye_percent, rules.zero_bye_fixed),
        Outcome.ABSENT: (rules.absence_percent, rules.absence_fixed),
        Outcome.NOT_ENTERED: (0, rules.before_entry_fixed),
    }


class KeizerScore(AdjustedSum):
    """Amounts are in half points, to which each is rounded."""

    @cached_property
    def scale(self) -> int:
        return 2

    @cached_property
    def rules(self) -> KeizerRules:
        return self.event.settings.keizer

    def order(self) -> Group:
        return self._by_rating

    def value(self, player: PlayerId) -> Ratio:
        return self.adjusted(player, (self._last_pass.halves[player], self.scale))

    def amounts(self, player: PlayerId) -> Amounts:
        return list(map(_Pay.halves, self._pays[player], self._last_pass.by_round, strict=True))

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        source, percent, divisor = self._pays[player][index]
        happened = "Playing for the club" if turn.outcome is Outcome.FULL_BYE else describe(turn)
        if not percent:
            unpaid = turn.outcome is Outcome.ABSENT and any(_rates(self.rules)[turn.outcome])
            return f"{happened}: past the limit on paid absences" if unpaid else happened
        halved = f" ÷ {divisor}" if divisor > 1 else ""
        if source is None:
            return f"{happened}: a fixed {percent // 100}{halved}"
        whose = "the player's own" if source == player else "the opponent's"
        value = self._last_pass.by_round[index][source]
        return f"{happened}: {percent}% of {whose} value of {value}{halved}"

    def terms(self, player: PlayerId) -> list[Term]:
        last = self._last_pass
        terms = super().terms(player)
        if own := last.own[player]:
            terms.insert(0, _extra(Fraction(own), "The player's own value"))
        averaging = Fraction(last.halves[player], self.scale) - sum(t.value or 0 for t in terms)
        if averaging:
            terms.append(_extra(averaging, "Averaged, as the ranking flips between two orders"))
        return terms + self.adjustment_terms(player)

    @cached_property
    def _by_rating(self) -> Group:
        players = sorted(self.event.state.players, key=lambda player: -(player.rating or 0))
        return [player.id for player in players]

    @cached_property
    def _pays(self) -> dict[PlayerId, list[_Pay]]:
        rates = _rates(self.rules)
        return {player: self._pays_of(player, rates) for player in self.event.turns}

    def _pays_of(
        self, player: PlayerId, rates: dict[Outcome, tuple[int, int | None]]
    ) -> list[_Pay]:
        rules, pays, absences = self.rules, [], 0
        for turn in self.event.turns[player]:
            percent, fixed = rates[turn.outcome]
            if turn.outcome is Outcome.FORFEIT_LOSS and is_double_forfeit(turn):
                percent = rules.double_forfeit_percent
            source = player if turn.opponent is None else turn.opponent
            pay = _Pay(source, percent) if fixed is None else _Pay(None, 100 * fixed)
            if turn.outcome is Outcome.ABSENT:
                if rules.absence_limit is not None and absences >= rules.absence_limit:
                    pay = _Pay(None, 0)
                elif rules.halve_absences:
                    pay = pay._replace(divisor=2**absences)
                absences += 1
            pays.append(pay)
        return pays

    @cached_property
    def _last_pass(self) -> _Pass:
        nothing = dict.fromkeys(self._by_rating, 0)
        start = _Pass([], nothing, nothing)
        if not self.event.state.rounds:
            return start
        return self._round_by_round(start) if self.rules.frozen else self._iterated(start)

    def _iterated(self, latest: _Pass) -> _Pass:
        """Score every round by the current order, until the order no longer changes."""
        distinct: dict[_Pay, int] = {}  # Many rounds pay alike, so each pass prices a pay once.
        due = {
            player: [distinct.setdefault(pay, len(distinct)) for pay in pays if pay.percent]
            for player, pays in self._pays.items()
        }
        order, previous_order = self._by_rating, None
        for _ in range(MAX_PASSES):
            values = self._values(order)
            price = [pay.halves(values) for pay in distinct].__getitem__
            earned = {player: sum(map(price, pays)) for player, pays in due.items()}
            previous = latest
            latest = self._with_own_value([values] * len(self.event.state.rounds), earned)
            new_order = self._ranked(latest)
            if new_order == order:
                break
            if new_order == previous_order:
                mean = {p: half_up(previous.halves[p] + latest.halves[p], 2) for p in order}
                return latest._replace(halves=mean)
            order, previous_order = new_order, order
        return latest

    def _round_by_round(self, latest: _Pass) -> _Pass:
        """Score each round once, by the ranking before it."""
        earned = latest.halves
        for index in range(len(self.event.state.rounds)):
            values = self._values(self._ranked(latest))
            earned = {p: earned[p] + pays[index].halves(values) for p, pays in self._pays.items()}
            latest = self._with_own_value([*latest.by_round, values], earned)
        return latest

    def _with_own_value(self, by_round: list[Values], earned: dict[PlayerId, int]) -> _Pass:
        own = by_round[-1] if self.rules.own_value else dict.fromkeys(earned, 0)
        return _Pass(by_round, own, {p: halves + 2 * own[p] for p, halves in earned.items()})

    def _values(self, order: Group) -> Values:
        top = len(order) if self.rules.top_value is None else self.rules.top_value
        return {player: max(top - self.rules.step * n, 0) for n, player in enumerate(order)}

    def _ranked(self, scored: _Pass) -> Group:
        return sorted(self._by_rating, key=scored.halves.__getitem__, reverse=True)


def _extra(value: Fraction, note: str) -> Term:
    return Term(None, None, value, show(value), note)


CRITERIA = (
    Criterion(
        "keizer",
        "Keizer score",
        "Keizer",
        "A win is worth more the higher your opponent now ranks, and a missed round pays a little.",
        Family.SCORE,
        KeizerScore,
    ),
)

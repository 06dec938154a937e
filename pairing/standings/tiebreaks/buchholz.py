"""Tie-breaks from the opponents' scores (C.07 Articles 8 and 9), with unplayed rounds (15, 16)."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import ceil
from operator import itemgetter

from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import VOLUNTARY, Event, describe
from pairing.standings.measure import UNMODIFIED, Amounts, Measure, Modifiers, OpponentMean, Sum
from pairing.standings.numbers import Ratios, Style, show
from pairing.state import FORFEITS, PLAYED, Outcome, PlayerId, Result

_contribution = itemgetter(1)


def _adjusted_scores(event: Event) -> dict[PlayerId, int]:
    """Scores as opponents see them: in a Swiss, requested byes at the end are draws (16.3)."""
    scores = event.scores.copy()
    if event.settings.round_robin:
        return scores
    for player, turns in event.turns.items():
        for turn in reversed(turns):
            if turn.outcome not in VOLUNTARY:
                break
            if turn.opponent is None:
                scores[player] += event.worth[Outcome.DRAW] - event.worth[turn.outcome]
    return scores


class _Opposition:
    """The score of the opponent, real or dummy, that each player had in each round."""

    def __init__(self, event: Event, forfeits_played: bool) -> None:
        self.event = event
        self.round_robin = event.settings.round_robin
        self.real = PLAYED | FORFEITS if forfeits_played or self.round_robin else PLAYED
        self.voluntary = frozenset() if self.round_robin else VOLUNTARY - self.real
        self.adjusted = adjusted = event.shared(_adjusted_scores)
        real = self.real
        self.scores = {
            player: [
                adjusted[opponent]
                if opponent is not None and outcome in real
                else self._dummy(player, outcome, opponent)
                for outcome, opponent, _, _ in turns
            ]
            for player, turns in event.turns.items()
        }

    def _dummy(self, player: PlayerId, outcome: Outcome, opponent: PlayerId | None) -> int | None:
        """The player's own score, up to a cap (16.4)."""
        if self.round_robin or outcome is Outcome.PENDING:
            return None
        all_draws = self.event.worth[Outcome.DRAW] * len(self.event.state.rounds)
        cap = all_draws if opponent is None else self.adjusted[opponent]
        return min(self.event.scores[player], cap)

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        event = self.event
        if turn.opponent is not None and turn.outcome in self.real:
            actual = event.scores[turn.opponent]
            if actual == self.adjusted[turn.opponent]:
                return "the opponent's score"
            return f"the opponent's {event.show(actual)}, with their last unplayed rounds as draws"
        own = event.scores[player]
        dummy = f"a dummy opponent with the player's own score of {event.show(own)}"
        if self.scores[player][index] == own:
            return dummy
        cap = "a draw in every round" if turn.opponent is None else "the real opponent's score"
        return f"{dummy}, capped at {cap}"


class _SwissOnly(Measure):
    @classmethod
    def obstacle(cls, event: Event, modifiers: Modifiers) -> str | None:
        if event.settings.round_robin:
            return "cannot apply to a round robin, where everyone has the same opponents."
        return None


class _OpponentScores(Sum):
    @cached_property
    def opposition(self) -> _Opposition:
        return self.event.shared(_Opposition, self.modifiers.forfeits_played)

    def cut(self, player: PlayerId, amounts: Amounts) -> Collection[int]:
        """The weakest opponents, but a voluntary unplayed round first if it costs more (16.5)."""
        outcomes, voluntary = self.event.outcomes[player], self.opposition.voluntary
        rounds = zip(self.opposition.scores[player], amounts, count(), strict=False)
        left = sorted(rounds if None not in amounts else (r for r in rounds if r[1] is not None))
        skipped = not voluntary.isdisjoint(outcomes)
        cut: list[int] = []
        while left and len(cut) < self.modifiers.cut_low:
            weakest = left[0]
            if skipped and (unplayed := [each for each in left if outcomes[each[2]] in voluntary]):
                weakest = max(min(unplayed, key=_contribution), weakest, key=_contribution)
            left.remove(weakest)
            cut.append(weakest[2])
        if self.modifiers.cut_high:
            cut += [index for _, _, index in left[-self.modifiers.cut_high :]]
        return cut


class Buchholz(_SwissOnly, _OpponentScores):
    @cached_property
    def scale(self) -> int:
        return self.event.scale

    def amounts(self, player: PlayerId) -> Amounts:
        return self.opposition.scores[player]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        return f"{describe(turn)}: {self.opposition.note(player, index, turn)}"


class SonnebornBerger(_OpponentScores):
    @cached_property
    def scale(self) -> int:
        return self.event.scale**2

    def amounts(self, player: PlayerId) -> Amounts:
        rounds = zip(self.opposition.scores[player], self.event.points[player], strict=True)
        return [None if score is None else score * points for score, points in rounds]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        points = self.event.show(self.event.points[player][index])
        score = self.event.show(self.opposition.scores[player][index] or 0)
        return f"{describe(turn)}: {points} × {score}, {self.opposition.note(player, index, turn)}"


def _with_final_round_drawn(event: Event) -> Event:
    state = event.state
    if not state.rounds or len(state.rounds) < (state.total_rounds or 0):
        return event
    *earlier, final = state.rounds
    drawn = replace(final, games=tuple(game._replace(result=Result.DRAW) for game in final.games))
    return Event(replace(state, rounds=(*earlier, drawn)), event.settings)


class ForeBuchholz(Buchholz):
    def __init__(self, event: Event, modifiers: Modifiers = UNMODIFIED) -> None:
        super().__init__(event.shared(_with_final_round_drawn), modifiers)
        self.supposed = self.event is not event

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        if not self.supposed:
            return super().note(player, index, turn)
        final = index + 1 == len(self.event.state.rounds) and turn.opponent is not None
        happened = "Final round" if final else describe(turn)
        score = self.opposition.note(player, index, turn)
        return f"{happened}: {score}, were every final-round game drawn"


class AverageBuchholz(_SwissOnly, OpponentMean):
    style = Style.DECIMAL
    subject = "Buchholz"

    def source(self) -> Ratios:
        kind = ForeBuchholz if self.modifiers.fore else Buchholz
        return self.event.shared(kind, self.modifiers).by_player


class Koya(Sum):
    @cached_property
    def scale(self) -> int:
        return self.event.scale

    @cached_property
    def limit(self) -> Fraction:
        """The score that an opponent needs (9.2, 14.5)."""
        event = self.event
        games = len(event.state.rounds)
        if event.settings.round_robin:  # An odd field's free round is no chance to score.
            paired = (sum(turn.game is not None for turn in each) for each in event.turns.values())
            games = max(paired, default=0)
        share = event.state.points.win * games * Fraction(self.modifiers.limit_percent, 100)
        return share + Fraction(self.modifiers.limit_halves, 2)

    @cached_property
    def strong(self) -> set[PlayerId]:
        least = ceil(self.limit * self.scale)
        return {player for player, score in self.event.scores.items() if score >= least}

    def amounts(self, player: PlayerId) -> Amounts:
        rounds = zip(self.event.turns[player], self.event.points[player], strict=True)
        return [
            None if turn.opponent is None else points if turn.opponent in self.strong else 0
            for turn, points in rounds
        ]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        reached = "at least" if turn.opponent in self.strong else "less than"
        return f"{describe(turn)}: the opponent has {reached} {show(self.limit)}"


CRITERIA = (
    Criterion(
        "BH",
        "Buchholz",
        "BH",
        "The sum of your opponents' scores.",
        Family.OPPONENTS,
        Buchholz,
        takes="CMP",
    ),
    Criterion(
        "FB",
        "Fore Buchholz",
        "FB",
        "The sum of your opponents' scores, were every game of the final round drawn.",
        Family.OPPONENTS,
        ForeBuchholz,
        takes="CMP",
    ),
    Criterion(
        "AOB",
        "Average of opponents' Buchholz",
        "AOB",
        "The average Buchholz of the opponents whom you played.",
        Family.OPPONENTS,
        AverageBuchholz,
        takes="FP",
    ),
    Criterion(
        "SB",
        "Sonneborn-Berger",
        "SB",
        "The sum of each opponent's score times the points that you took from them.",
        Family.OPPONENTS,
        SonnebornBerger,
        takes="CMP",
    ),
    Criterion(
        "KS",
        "Koya",
        "KS",
        "Your points against opponents who have at least half of the highest possible score.",
        Family.OPPONENTS,
        Koya,
        takes="L",
    ),
)

"""The tie-breaks of miniatures, board and card games."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import BYES_WON, WON_UNPLAYED, describe, is_loss
from pairing.standings.measure import Amounts, Count, Group, Individual, OpponentMean, Sum
from pairing.standings.numbers import Ratio, Ratios, Style, half_up, show, value_of
from pairing.standings.working import NOTHING_TO_COUNT, Method, Term, Working, uncounted
from pairing.state import FORFEITS, PLAYED, Outcome, PlayerId, Side

TAKEN_PART = PLAYED | FORFEITS | BYES_WON | {Outcome.HALF_BYE}


def scores_of(turn: Turn) -> tuple[int, int] | None:
    """The player's own score in a game that was played, and the opponent's."""
    if turn.outcome not in PLAYED or turn.game is None or turn.game.scores is None:
        return None
    first, second = turn.game.scores
    return (first, second) if turn.side is Side.FIRST else (second, first)


class RecordWins(Count):
    counted = WON_UNPLAYED | {Outcome.WIN}


class Losses(Sum):
    lowest_first = True

    def amounts(self, player: PlayerId) -> Amounts:
        return list(map(is_loss, self.event.turns[player]))


class Share(Individual):
    """A part and a whole for each round, pooled before they are divided."""

    @abstractmethod
    def shares(self, player: PlayerId) -> Sequence[tuple[int, int] | None]: ...

    @abstractmethod
    def divide(self, part: int, whole: int) -> Ratio | None: ...

    @abstractmethod
    def note(self, turn: Turn) -> str: ...

    def pooled(self, player: PlayerId) -> tuple[int, int]:
        part = whole = 0
        for share in self.shares(player):
            if share:
                part += share[0]
                whole += share[1]
        return part, whole

    def value(self, player: PlayerId) -> Ratio | None:
        return self.divide(*self.pooled(player))

    def formula(self, part: int, whole: int) -> str:
        return f"{part} ÷ {whole}"

    def working(self, player: PlayerId, group: Group) -> Working:
        rounds = zip(self.event.turns[player], self.shares(player), strict=True)
        terms = tuple(self._term(number, *each) for number, each in enumerate(rounds, 1))
        value = value_of(self.value(player))
        part, whole = self.pooled(player)
        formula = f"{self.formula(part, whole)} = {show(value, self.style)}"
        return Working(value, terms, Method.SHARE, formula if whole else NOTHING_TO_COUNT)

    def _term(self, number: int, turn: Turn, share: tuple[int, int] | None) -> Term:
        if share is None:
            return uncounted(number, turn)
        part, whole = map(Fraction, share)
        note = f"{describe(turn)}: {self.note(turn)}"
        return Term(number, turn.opponent, part, f"{part} of {whole}", note, out_of=whole)


class HeroscapeSos(Share):
    style = Style.RATE

    @cached_property
    def _records(self) -> dict[PlayerId | None, tuple[int, int]]:
        return {
            player: (record.wins + record.byes, record.wins + record.byes + record.losses)
            for player, record in self.event.records.items()
        }

    def shares(self, player: PlayerId) -> Sequence[tuple[int, int] | None]:
        return list(map(self._records.get, self.event.opponents[player]))

    def divide(self, part: int, whole: int) -> Ratio:
        return (half_up(1000 * part, whole) if whole else 0), 1000

    def note(self, turn: Turn) -> str:
        return "the opponent's wins, byes included, out of their wins and losses"


class FantasyFlightSos(OpponentMean):
    style = Style.RATE
    of_nothing = 0, 1
    subject = "points per round played"

    def source(self) -> Ratios:
        event = self.event
        rates = {}
        for player, turns in event.turns.items():
            points = [event.worth[turn.outcome] for turn in turns if turn.outcome in TAKEN_PART]
            rates[player] = (sum(points), event.scale * len(points)) if points else None
        return rates


class ExtendedSos(FantasyFlightSos):
    subject = "strength of schedule"

    def source(self) -> Ratios:
        return self.event.shared(FantasyFlightSos, self.modifiers).by_player


class PointsScored(Sum):
    def amounts(self, player: PlayerId) -> Amounts:
        return [self.amount(turn) for turn in self.event.turns[player]]

    def amount(self, turn: Turn) -> int | None:
        if scores := scores_of(turn):
            return scores[0]
        return self.event.settings.bye_score if turn.outcome in WON_UNPLAYED else None

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        if scores := scores_of(turn):
            return f"{describe(turn)}, {scores[0]} to {scores[1]}"
        return f"{describe(turn)}: the amount set for a bye"

    def terms(self, player: PlayerId) -> list[Term]:
        rounds = zip(super().terms(player), self.event.turns[player], strict=True)
        return [
            uncounted(number, turn, "no score was entered")
            if term.value is None and turn.outcome in PLAYED
            else term
            for number, (term, turn) in enumerate(rounds, 1)
        ]


class MarginOfVictory(PointsScored):
    def amount(self, turn: Turn) -> int | None:
        settings = self.event.settings
        if scores := scores_of(turn):
            return settings.margin_base + scores[0] - scores[1]
        return settings.bye_margin if turn.outcome in WON_UNPLAYED else None


CRITERIA = (
    Criterion(
        "record-wins",
        "Wins with byes",
        "Wins",
        "The number of wins, where a bye or a forfeit win is one too.",
        Family.TABLETOP,
        RecordWins,
    ),
    Criterion(
        "fewest-losses",
        "Fewest losses",
        "Losses",
        "The number of games lost or forfeited, and fewer is better.",
        Family.TABLETOP,
        Losses,
    ),
    Criterion(
        "heroscape-sos",
        "Strength of schedule (Heroscape)",
        "SoS",
        "All your opponents' wins, divided by all their wins and losses.",
        Family.TABLETOP,
        HeroscapeSos,
    ),
    Criterion(
        "ffg-sos",
        "Strength of schedule (Fantasy Flight)",
        "FFG SoS",
        "The average of your opponents' points per round played.",
        Family.TABLETOP,
        FantasyFlightSos,
    ),
    Criterion(
        "ffg-extended-sos",
        "Extended strength of schedule (Fantasy Flight)",
        "Ext. SoS",
        "The average of your opponents' Fantasy Flight strengths of schedule.",
        Family.TABLETOP,
        ExtendedSos,
    ),
    Criterion(
        "points-scored",
        "Total points scored",
        "Scored",
        "The sum of the points that you scored on the table.",
        Family.TABLETOP,
        PointsScored,
    ),
    Criterion(
        "margin-of-victory",
        "Margin of victory",
        "MoV",
        "For each game, a base amount plus your score minus your opponent's, all added up.",
        Family.TABLETOP,
        MarginOfVictory,
    ),
)

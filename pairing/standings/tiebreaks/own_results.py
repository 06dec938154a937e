"""Tie-breaks from the player's own results (C.07 Article 7)."""

from collections.abc import Collection
from functools import cached_property
from itertools import accumulate

from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import VOLUNTARY, describe
from pairing.standings.measure import Amounts, Count, Sum
from pairing.standings.scorers.points import PointsScore
from pairing.state import PLAYED, Outcome, PlayerId, Side


class Wins(Sum):
    def amounts(self, player: PlayerId) -> Amounts:
        win = self.event.worth[Outcome.WIN]
        return [points >= win for points in self.event.points[player]]


class GamesWon(Count):
    counted = frozenset({Outcome.WIN})


class GamesPlayed(Count):
    counted = PLAYED


class RoundsElected(Count):
    counted = frozenset(Outcome) - VOLUNTARY


class BlackGames(Count):
    counted = PLAYED

    def amounts(self, player: PlayerId) -> Amounts:
        turns = self.event.turns[player]
        return [turn.side is Side.SECOND and turn.outcome in self.counted for turn in turns]

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        if turn.outcome not in PLAYED:
            return describe(turn)
        return f"{describe(turn)} with {'Black' if turn.side is Side.SECOND else 'White'}"


class BlackWins(BlackGames):
    counted = frozenset({Outcome.WIN})


class Progressive(Sum):
    @cached_property
    def scale(self) -> int:
        return self.event.scale

    def amounts(self, player: PlayerId) -> Amounts:
        return list(accumulate(self.event.points[player]))

    def cut(self, player: PlayerId, amounts: Amounts) -> Collection[int]:
        return range(min(self.modifiers.cut_low, len(amounts)))

    def note(self, player: PlayerId, index: int, turn: Turn) -> str:
        return f"{describe(turn)}: the score after this round"


class StandardPoints(Sum):
    @cached_property
    def scale(self) -> int:
        return 2

    def amounts(self, player: PlayerId) -> Amounts:
        draw = self.event.worth[Outcome.DRAW]
        rounds = zip(self.event.turns[player], self.event.points[player], strict=True)
        return [
            None if turn.outcome is Outcome.PENDING else (points >= draw) + (points > draw)
            for turn, points in rounds
        ]


def _own(code: str, name: str, summary: str, measure: type[Sum], takes: str = "") -> Criterion:
    return Criterion(code, name, code, summary, Family.RECORD, measure, takes)


CRITERIA = (
    _own("PTS", "Game points", "The points from your results and byes.", PointsScore),
    _own("WIN", "Wins", "The rounds that brought you a win's points, played or not.", Wins),
    _own("WON", "Games won", "The games that you won over the board.", GamesWon),
    _own("BPG", "Games with Black", "The games that you played with Black.", BlackGames),
    _own("BWG", "Wins with Black", "The games that you won over the board with Black.", BlackWins),
    _own(
        "PS",
        "Progressive score",
        "The sum of your running score after each round, which favours early wins.",
        Progressive,
        takes="C",
    ),
    _own(
        "REP",
        "Rounds elected to play",
        "All rounds but those that you asked to miss, missed or forfeited.",
        RoundsElected,
    ),
    _own(
        "STD",
        "Standard points",
        "1 for each round that brought more than a draw's points, and ½ for exactly those.",
        StandardPoints,
    ),
    Criterion(
        "games-played",
        "Games played",
        "Played",
        "The games that you really played, without byes and forfeits.",
        Family.RECORD,
        GamesPlayed,
    ),
)

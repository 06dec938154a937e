"""The percentages of the Magic Tournament Rules, Appendix C."""

from collections.abc import Sequence

from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import WON_UNPLAYED
from pairing.standings.measure import OpponentMean
from pairing.standings.numbers import Ratio, Ratios, Style
from pairing.standings.tiebreaks.tabletop import TAKEN_PART, Share, scores_of
from pairing.state import PLAYED, Outcome, PlayerId

WIN_POINTS = 3
FLOOR = 33, 100  # Written 0.33 in the rules, which is not a third.
_POINTS = dict.fromkeys(WON_UNPLAYED | {Outcome.WIN}, WIN_POINTS) | {
    Outcome.DRAW: 1,
    Outcome.HALF_BYE: 1,
}


def _floored(part: int, whole: int) -> Ratio | None:
    if not whole:
        return None
    return FLOOR if part * FLOOR[1] < whole * FLOOR[0] else (part, whole)


def _game_points(turn: Turn) -> tuple[int, int] | None:
    """The game points that a match brought, and the most that it could have."""
    if turn.outcome in WON_UNPLAYED:
        return 2 * WIN_POINTS, 2 * WIN_POINTS
    if turn.outcome not in PLAYED or turn.game is None:
        return None
    won, lost = scores_of(turn) or (0, 0)
    drawn = turn.game.drawn_games
    if games := won + lost + drawn:
        return WIN_POINTS * won + drawn, WIN_POINTS * games
    return _POINTS.get(turn.outcome, 0), WIN_POINTS  # A bare result is taken as one game.


class GameWins(Share):
    style = Style.PERCENT

    def shares(self, player: PlayerId) -> Sequence[tuple[int, int] | None]:
        return [_game_points(turn) for turn in self.event.turns[player]]

    def divide(self, part: int, whole: int) -> Ratio | None:
        return _floored(part, whole)

    def note(self, turn: Turn) -> str:
        if turn.outcome in WON_UNPLAYED:
            return "counts as two games won"
        return "game points, at 3 for a game won and 1 for a game drawn"

    def formula(self, part: int, whole: int) -> str:
        raised = ", raised to the floor" if _floored(part, whole) != (part, whole) else ""
        return super().formula(part, whole) + raised


class OpponentsMatchWins(OpponentMean):
    style = Style.PERCENT
    subject = "match-win percentage, at least 33%"

    def source(self) -> Ratios:
        rates = {}
        for player, turns in self.event.turns.items():
            points = [_POINTS.get(turn.outcome, 0) for turn in turns if turn.outcome in TAKEN_PART]
            rates[player] = _floored(sum(points), WIN_POINTS * len(points))
        return rates


class OpponentsGameWins(OpponentMean):
    style = Style.PERCENT
    subject = "game-win percentage, at least 33%"

    def source(self) -> Ratios:
        return self.event.shared(GameWins, self.modifiers).by_player


CRITERIA = (
    Criterion(
        "OMW",
        "Opponents' match-win percentage",
        "OMW%",
        "The average share of match points that your opponents won, each at least 33%.",
        Family.CARDS,
        OpponentsMatchWins,
    ),
    Criterion(
        "GW",
        "Game-win percentage",
        "GW%",
        "The share of game points that you won within your matches, at least 33%.",
        Family.CARDS,
        GameWins,
    ),
    Criterion(
        "OGW",
        "Opponents' game-win percentage",
        "OGW%",
        "The average of your opponents' game-win percentages.",
        Family.CARDS,
        OpponentsGameWins,
    ),
)

"""Points and win-loss records before a round, for the systems that pair by record."""

from collections import Counter
from fractions import Fraction
from math import lcm

from pairing.history import History, Turn, whole_units
from pairing.state import Outcome, PlayerId, State

FREE_WINS = (Outcome.ALLOCATED_BYE, Outcome.FULL_BYE)
_WINS = (Outcome.WIN, Outcome.FORFEIT_WIN, *FREE_WINS)
_LOSSES = (Outcome.LOSS, Outcome.FORFEIT_LOSS)
_DRAWS = (Outcome.DRAW, Outcome.HALF_BYE)


def points_in_units(state: State, history: History) -> tuple[dict[PlayerId, int], int]:
    """Everyone's points with the adjustments so far, as integers, and how many make a point."""
    adjustments = [each for each in state.adjustments if each.round < state.next_round]
    worth, coarse = whole_units(state.points.by_outcome())
    scale = lcm(coarse, *(each.points.denominator for each in adjustments))
    points = {
        player: sum([worth[turn.outcome] for turn in turns]) * (scale // coarse)
        for player, turns in history.items()
    }
    for each in adjustments:
        points[each.player] += int(each.points * scale)
    return points, scale


def record_text(turns: list[Turn]) -> str:
    """Wins and losses, then draws if there are any: "2-1" or "1-1-1"."""
    counts = Counter(turn.outcome for turn in turns)
    wins, losses, draws = (sum(counts[each] for each in kind) for kind in (_WINS, _LOSSES, _DRAWS))
    return f"{wins}-{losses}-{draws}" if draws else f"{wins}-{losses}"


def points_text(units: int, scale: int) -> str:
    """Points in words: "1 point" or "2.5 points"."""
    return "1 point" if units == scale else f"{Fraction(units, scale):g} points"

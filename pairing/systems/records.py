"""Points and win-loss records before a round, for the systems that pair by record."""

from fractions import Fraction
from math import lcm

from pairing.history import History
from pairing.standings.event import Event, record_of
from pairing.standings.numbers import show
from pairing.standings.settings import DEFAULTS
from pairing.state import PlayerId, State


class Records:
    """Everyone's turns, and their points with the adjustments so far, in whole units."""

    def __init__(self, state: State) -> None:
        event = Event(state, DEFAULTS)
        due = [each for adjustments in event.adjustments.values() for each in adjustments]
        self.history: History = event.turns
        self._scale = lcm(event.scale, *(each.points.denominator for each in due))
        finer = self._scale // event.scale
        self.points = {player: score * finer for player, score in event.scores.items()}
        for each in due:
            self.points[each.player] += int(each.points * self._scale)

    def record_text(self, player: PlayerId) -> str:
        """Wins and losses, then draws if there are any: "2-1" or "1-1-1"."""
        record = record_of(self.history[player])
        text = f"{record.wins + record.byes}-{record.losses}"
        draws = record.draws + record.half_byes
        return f"{text}-{draws}" if draws else text

    def points_text(self, player: PlayerId) -> str:
        points = Fraction(self.points[player], self._scale)
        return f"{show(points)} {'point' if 0 < points <= 1 else 'points'}"

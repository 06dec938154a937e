"""Points and win-loss records before a round, for the systems that pair by record."""

from fractions import Fraction
from math import lcm

from pairing.go.rules import GoRules
from pairing.history import History
from pairing.standings.event import BYES_WON, Event, record_of
from pairing.standings.numbers import show
from pairing.standings.scorers.go import McMahonScore
from pairing.standings.settings import DEFAULTS, Settings
from pairing.state import Outcome, PlayerId, State
from pairing.systems.protocol import System


class Records:
    """Everyone's turns, and their points with the adjustments so far, in whole units."""

    _BYES = BYES_WON

    def __init__(self, state: State) -> None:
        event = Event(state, DEFAULTS)
        due = [each for adjustments in event.adjustments.values() for each in adjustments]
        self.history: History = event.turns
        self._scale = lcm(event.scale, *(each.points.denominator for each in due))
        finer = self._scale // event.scale
        self.points = {player: score * finer for player, score in event.scores.items()}
        for each in due:
            self.points[each.player] += int(each.points * self._scale)

    def byes(self, player: PlayerId) -> int:
        """How many the player has had, of those that count against another."""
        return sum([turn.outcome in self._BYES for turn in self.history[player]])

    def record_text(self, player: PlayerId) -> str:
        """Wins and losses, then draws if there are any: "2-1" or "1-1-1"."""
        record = record_of(self.history[player])
        text = f"{record.wins + record.byes}-{record.losses}"
        draws = record.draws + record.half_byes
        return f"{text}-{draws}" if draws else text

    def points_text(self, player: PlayerId) -> str:
        points = Fraction(self.points[player], self._scale)
        return f"{show(points)} {'point' if 0 < points <= 1 else 'points'}"


class GoRecords(Records):
    """The points are those that a Go event is paired by: McMahon scores or, in a Swiss, wins."""

    _BYES = frozenset({Outcome.ALLOCATED_BYE})

    def __init__(self, state: State, rules: GoRules) -> None:
        event = Event(state, Settings(go=rules.options()))
        scorer = McMahonScore(event)
        scores = {player: Fraction(*scorer.value(player)) for player in event.turns}
        self.history = event.turns
        self._scale = lcm(*(score.denominator for score in scores.values()))
        self.points = {player: int(score * self._scale) for player, score in scores.items()}


def records_of(state: State, system: System | None) -> Records:
    return GoRecords(state, system) if isinstance(system, GoRules) else Records(state)

"""The McMahon score and the number of wins. Both are counted in half points."""

from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from pairing.go.rules import GoRules
from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import Event
from pairing.standings.measure import Amounts
from pairing.standings.numbers import Ratio, show
from pairing.standings.scorers.points import AdjustedSum
from pairing.standings.working import Term
from pairing.state import PLAYED, Outcome, PlayerId

_FIXED_HALVES = dict.fromkeys(Outcome, 0) | {
    Outcome.WIN: 2,
    Outcome.FORFEIT_WIN: 2,
    Outcome.FULL_BYE: 2,
    Outcome.DRAW: 1,
    Outcome.HALF_BYE: 1,
}


def rules_of(event: Event) -> GoRules:
    """An event under another system is a Swiss, unless its players have start scores."""
    if event.settings.go is not None:
        return GoRules.of(event.settings.go)
    return GoRules(swiss=all(player.start_score is None for player in event.state.players))


def was_played(turn: Turn) -> bool:
    """Not so for a result that the director awarded."""
    return turn.outcome in PLAYED and turn.game is not None and turn.game.rated


class Ledger:
    """Everyone's score in half points: McMahon scores, or wins if asked or in a Swiss."""

    def __init__(self, event: Event, by_wins: bool) -> None:
        self.event = event
        self.rules = rules = event.shared(rules_of)
        self.by_wins = by_wins or rules.swiss
        absence = rules.absence_win_halves if self.by_wins else rules.absence_halves
        self.worth = _FIXED_HALVES | {
            Outcome.ALLOCATED_BYE: rules.bye_win_halves if self.by_wins else rules.bye_halves,
            Outcome.ABSENT: absence,
            Outcome.NOT_ENTERED: absence,
        }
        self.starts = {
            player.id: 0 if self.by_wins else 2 * rules.start_score(player)
            for player in event.state.players
        }

    @cached_property
    def running(self) -> dict[PlayerId, list[int]]:
        """The score at the start, and after each round."""
        return {p: self._running(self.starts[p], turns) for p, turns in self.event.turns.items()}

    def _running(self, start: int, turns: list[Turn]) -> list[int]:
        worth = self.worth
        exact = list(accumulate([worth[turn.outcome] for turn in turns], initial=start))
        if self.rules.rounding == "none":
            return exact
        rounded = exact
        if self.rules.rounding == "unplayed":
            unplayed = [0 if turn.game else worth[turn.outcome] for turn in turns]
            rounded = list(accumulate(unplayed, initial=0))
        return [score - part % 2 for score, part in zip(exact, rounded, strict=True)]

    @cached_property
    def as_opponent(self) -> dict[PlayerId, int]:
        """What each player is worth to those who met them."""
        if not self.rules.unplayed_as_half:
            return {player: scores[-1] for player, scores in self.running.items()}
        return {
            player: self.starts[player]
            + sum(self.worth[turn.outcome] if was_played(turn) else 1 for turn in turns)
            for player, turns in self.event.turns.items()
        }


class McMahonScore(AdjustedSum):
    by_wins = False

    @cached_property
    def scale(self) -> int:
        return 2

    @cached_property
    def ledger(self) -> Ledger:
        return self.event.shared(Ledger, self.by_wins)

    def amounts(self, player: PlayerId) -> Amounts:
        return [self.ledger.worth[outcome] for outcome in self.event.outcomes[player]]

    def value(self, player: PlayerId) -> Ratio:
        return self.adjusted(player, (self.ledger.running[player][-1], 2))

    def terms(self, player: PlayerId) -> list[Term]:
        start, *_ = scores = self.ledger.running[player]
        lost = scores[-1] - start - sum(filter(None, self.amounts(player)))
        return [
            *([] if self.ledger.by_wins else [_term(start, "Start score")]),
            *super().terms(player),
            *([_term(lost, "Rounded down")] if lost else []),
            *self.adjustment_terms(player),
        ]


class NumberOfWins(McMahonScore):
    by_wins = True


def _term(halves: int, note: str) -> Term:
    value = Fraction(halves, 2)
    return Term(None, None, value, show(value), note)


CRITERIA = (
    Criterion(
        "MMS",
        "McMahon score",
        "MMS",
        "A start score from your rank, plus 1 for a win or the bye and ½ for a draw or an absence.",
        Family.GO,
        McMahonScore,
    ),
    Criterion(
        "NBW",
        "Number of wins",
        "NBW",
        "1 for a win or the bye, and ½ for a draw.",
        Family.GO,
        NumberOfWins,
    ),
)

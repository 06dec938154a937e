"""What scorers and tie-breaks share, worked out once for each table."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from pairing.history import History, Turn, history_of, whole_units
from pairing.standings.numbers import show
from pairing.standings.settings import Settings
from pairing.state import PLAYED, Adjustment, Outcome, PlayerId, Result, State

BYES_WON = frozenset({Outcome.ALLOCATED_BYE, Outcome.FULL_BYE})
WON_UNPLAYED = BYES_WON | {Outcome.FORFEIT_WIN}
VOLUNTARY = frozenset(
    {Outcome.FORFEIT_LOSS, Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.ABSENT, Outcome.NOT_ENTERED}
)
"""The voluntary unplayed rounds of C.07 Article 16.1."""

_LOST = frozenset({Outcome.LOSS, Outcome.FORFEIT_LOSS})
_WORDS = {
    Outcome.WIN: "Win",
    Outcome.DRAW: "Draw",
    Outcome.LOSS: "Loss",
    Outcome.FORFEIT_WIN: "Forfeit win",
    Outcome.FORFEIT_LOSS: "Forfeit loss",
    Outcome.PENDING: "No result yet",
    Outcome.ALLOCATED_BYE: "Bye",
    Outcome.FULL_BYE: "Full-point bye",
    Outcome.HALF_BYE: "Half-point bye",
    Outcome.ZERO_BYE: "Zero-point bye",
    Outcome.ABSENT: "Absent",
    Outcome.NOT_ENTERED: "Not yet entered",
}


def is_double_forfeit(turn: Turn) -> bool:
    return turn.game is not None and turn.game.result is Result.DOUBLE_FORFEIT


def is_loss(turn: Turn) -> bool:
    return turn.outcome in _LOST and not is_double_forfeit(turn)


def describe(turn: Turn) -> str:
    return "Double forfeit" if is_double_forfeit(turn) else _WORDS[turn.outcome]


class Record(NamedTuple):
    """Results, whatever they score. `byes` are those that a tabletop record counts as wins."""

    wins: int
    draws: int
    losses: int
    byes: int
    half_byes: int


def record_of(turns: list[Turn]) -> Record:
    outcomes = [turn.outcome for turn in turns]
    count = outcomes.count
    return Record(
        count(Outcome.WIN) + count(Outcome.FORFEIT_WIN),
        count(Outcome.DRAW),
        sum(map(is_loss, turns)) if Outcome.FORFEIT_LOSS in outcomes else count(Outcome.LOSS),
        count(Outcome.ALLOCATED_BYE) + count(Outcome.FULL_BYE),
        count(Outcome.HALF_BYE),
    )


class Event:
    """A state and its settings. Points are held in whole units, `scale` of them to a point."""

    def __init__(self, state: State, settings: Settings) -> None:
        self.state = state
        self.settings = settings
        self.worth, self.scale = whole_units(state.points.by_outcome())
        self._shared: dict[object, object] = {}

    @cached_property
    def turns(self) -> History:
        return history_of(self.state)

    @cached_property
    def numbers(self) -> dict[PlayerId, int]:
        return {player.id: number for number, player in enumerate(self.state.players, 1)}

    @cached_property
    def outcomes(self) -> dict[PlayerId, list[Outcome]]:
        return {player: [turn.outcome for turn in turns] for player, turns in self.turns.items()}

    @cached_property
    def points(self) -> dict[PlayerId, list[int]]:
        """What each round brought each player."""
        worth = self.worth
        return {p: [worth[each] for each in outcomes] for p, outcomes in self.outcomes.items()}

    @cached_property
    def scores(self) -> dict[PlayerId, int]:
        """Points from the rounds alone: a penalty must not cost the player's opponents."""
        return {player: sum(points) for player, points in self.points.items()}

    @cached_property
    def opponents(self) -> dict[PlayerId, list[PlayerId | None]]:
        """Whom each player faced in each round, if a game was really played."""
        return {
            player: [turn.opponent if turn.outcome in PLAYED else None for turn in turns]
            for player, turns in self.turns.items()
        }

    @cached_property
    def records(self) -> dict[PlayerId, Record]:
        return {player: record_of(turns) for player, turns in self.turns.items()}

    @cached_property
    def adjustments(self) -> dict[PlayerId, list[Adjustment]]:
        """The bonuses and penalties that count by now."""
        due: dict[PlayerId, list[Adjustment]] = {}
        for adjustment in self.state.adjustments:
            if adjustment.round <= len(self.state.rounds):
                due.setdefault(adjustment.player, []).append(adjustment)
        return due

    def show(self, units: int | Fraction) -> str:
        return show(Fraction(units, self.scale))

    def shared[T, *Options](self, make: Callable[[Event, *Options], T], *options: *Options) -> T:
        """`make(event, *options)`, made once however many tie-breaks build on it."""
        key = (make, options)
        if key not in self._shared:
            self._shared[key] = make(self, *options)
        return cast(T, self._shared[key])

"""An event as plain values. Every system, scorer and file format meets here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, Self

type PlayerId = int


class Side(StrEnum):
    """A seat at a game. In chess the first player has White."""

    FIRST = "first"
    SECOND = "second"


class Outcome(StrEnum):
    """What one round was for one player."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"
    PENDING = "pending"
    ALLOCATED_BYE = "allocated_bye"
    FULL_BYE = "full_bye"
    HALF_BYE = "half_bye"
    ZERO_BYE = "zero_bye"
    ABSENT = "absent"
    NOT_ENTERED = "not_entered"


PLAYED = frozenset({Outcome.WIN, Outcome.DRAW, Outcome.LOSS})
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})


class Result(StrEnum):
    """How a game ended."""

    PENDING = "pending"
    FIRST_WINS = "first_wins"
    DRAW = "draw"
    SECOND_WINS = "second_wins"
    FIRST_BY_FORFEIT = "first_by_forfeit"
    SECOND_BY_FORFEIT = "second_by_forfeit"
    DOUBLE_FORFEIT = "double_forfeit"
    # An arbiter may award 0-0, ½-0 or 0-½ for a game that was played.
    BOTH_LOSE = "both_lose"
    FIRST_HALF = "first_half"
    SECOND_HALF = "second_half"
    # Or, to make good a fault that was neither player's, 1-1, 1-½ or ½-1.
    BOTH_WIN = "both_win"
    WIN_AND_DRAW = "win_and_draw"
    DRAW_AND_WIN = "draw_and_win"


OUTCOMES: Mapping[Result, tuple[Outcome, Outcome]] = {
    Result.PENDING: (Outcome.PENDING, Outcome.PENDING),
    Result.FIRST_WINS: (Outcome.WIN, Outcome.LOSS),
    Result.DRAW: (Outcome.DRAW, Outcome.DRAW),
    Result.SECOND_WINS: (Outcome.LOSS, Outcome.WIN),
    Result.FIRST_BY_FORFEIT: (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Result.SECOND_BY_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Result.DOUBLE_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    Result.BOTH_LOSE: (Outcome.LOSS, Outcome.LOSS),
    Result.FIRST_HALF: (Outcome.DRAW, Outcome.LOSS),
    Result.SECOND_HALF: (Outcome.LOSS, Outcome.DRAW),
    Result.BOTH_WIN: (Outcome.WIN, Outcome.WIN),
    Result.WIN_AND_DRAW: (Outcome.WIN, Outcome.DRAW),
    Result.DRAW_AND_WIN: (Outcome.DRAW, Outcome.WIN),
}


class Player(NamedTuple):
    """One entrant. `id` is identity only: the pairing number is the place in `State.players`.

    The fields from `rank` on are for Go. `rank` is spelt as in "3d", `start_score` is the McMahon
    score that was fixed on entry, and `pin` the number in the European Go Database.
    """

    id: PlayerId
    name: str = ""
    rating: int | None = None
    title: str = ""
    federation: str = ""
    member_id: str = ""
    sex: str = ""
    born: str = ""
    withdrawn: bool = False
    rank: str = ""
    club: str = ""
    start_score: int | None = None
    bye_volunteer: bool = False
    pin: str = ""


class Game(NamedTuple):
    """Two players and how they fared.

    `scores` are each side's points on the table or, in a best-of-three, the games each won,
    with `drawn_games` for the rest. In Go the first player has White and gives the `handicap`.
    """

    first: PlayerId
    second: PlayerId
    result: Result = Result.PENDING
    map: int | None = None
    scores: tuple[int, int] | None = None
    drawn_games: int = 0
    rated: bool = True
    handicap: int = 0
    komi: float | None = None

    def swapped(self) -> Self:
        """The same game with the sides exchanged. Each player keeps their result."""
        mirrored = OUTCOMES[self.result][::-1]
        return self._replace(
            first=self.second,
            second=self.first,
            result=next(result for result in Result if OUTCOMES[result] == mirrored),
            scores=self.scores and self.scores[::-1],
        )


class Table(NamedTuple):
    """A place to play, and the id of the map set up on it."""

    number: int
    map: int | None = None
    streaming: bool = False


@dataclass(frozen=True, slots=True)
class Round:
    """The games of a round, top game first. A player in no game and with no bye was absent."""

    games: tuple[Game, ...] = ()
    byes: Mapping[PlayerId, Outcome] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Points:
    """What each kind of round is worth. `bye` is the allocated bye.

    `None` makes a half-point bye worth a draw, and any of the others worth a win.
    """

    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    bye: Fraction | None = None
    absence: Fraction = Fraction(0)
    forfeit_loss: Fraction = Fraction(0)
    forfeit_win: Fraction | None = None
    full_bye: Fraction | None = None
    half_bye: Fraction | None = None

    def by_outcome(self) -> dict[Outcome, Fraction]:
        """The value of every outcome."""
        return {
            Outcome.WIN: self.win,
            Outcome.DRAW: self.draw,
            Outcome.LOSS: self.loss,
            Outcome.FORFEIT_WIN: self.win if self.forfeit_win is None else self.forfeit_win,
            Outcome.FORFEIT_LOSS: self.forfeit_loss,
            Outcome.PENDING: Fraction(0),
            Outcome.ALLOCATED_BYE: self.win if self.bye is None else self.bye,
            Outcome.FULL_BYE: self.win if self.full_bye is None else self.full_bye,
            Outcome.HALF_BYE: self.draw if self.half_bye is None else self.half_bye,
            Outcome.ZERO_BYE: self.absence,
            Outcome.ABSENT: self.absence,
            Outcome.NOT_ENTERED: self.absence,
        }


@dataclass(frozen=True, slots=True)
class Forbidden:
    """No two of these players may meet from `first_round` to `last_round`, or to the end."""

    players: frozenset[PlayerId]
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, number: int) -> bool:
        return self.first_round <= number and (self.last_round is None or number <= self.last_round)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A bonus or a penalty, which counts in the standings from that round on."""

    player: PlayerId
    round: int
    points: Fraction


@dataclass(frozen=True, slots=True)
class State:
    """Everything that the next round and the standings depend on.

    `players` are in their initial order. `booked_byes` and `virtual_points` are keyed by round
    number, from 1. `top_side` is the side that the first player gets in round 1.
    """

    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = ()
    total_rounds: int | None = None
    points: Points = Points()
    top_side: Side = Side.FIRST
    booked_byes: Mapping[int, Mapping[PlayerId, Outcome]] = field(default_factory=dict)
    virtual_points: Mapping[int, Mapping[PlayerId, Fraction]] = field(default_factory=dict)
    forbidden: tuple[Forbidden, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    tables: tuple[Table, ...] = ()

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    def present(self) -> list[Player]:
        """Those who are to be paired in the next round, in their initial order."""
        away = self.booked_byes.get(self.next_round, {})
        return [player for player in self.players if not player.withdrawn and player.id not in away]

    def as_of(self, number: int) -> Self:
        """The event as it stood after that round."""
        return replace(self, rounds=self.rounds[:number])

    def before(self, number: int) -> Self:
        """The event as it stood when that round was paired, with its absentees booked as away."""
        round_ = self.rounds[number - 1]
        paired = {player for game in round_.games for player in (game.first, game.second)}
        away = {
            player.id: round_.byes.get(player.id, Outcome.ABSENT)
            for player in self.players
            if player.id not in paired and round_.byes.get(player.id) != Outcome.ALLOCATED_BYE
        }
        return replace(
            self,
            players=tuple(player._replace(withdrawn=False) for player in self.players),
            rounds=self.rounds[: number - 1],
            booked_byes={number: away},
        )

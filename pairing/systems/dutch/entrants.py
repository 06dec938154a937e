"""What the earlier rounds mean for each player who is to be paired (article 1)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import chain
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from pairing.colours import Colours, Preference, Strength, preference
from pairing.state import FORFEITS, OUTCOMES, Outcome, PlayerId, Round, Side, State

# A clique is a set of players of whom no two may meet. Each has one bit in `Entrant.cliques`, and
# the arbiter's forbidden groups take the bits from `FIRST_FORBIDDEN` up.
MUST_HAVE = {Side.FIRST: 1, Side.SECOND: 2}
KEPT_APART = 4
FIRST_FORBIDDEN = 8

_NO_PREFERENCE = preference(())


class Float(StrEnum):
    """How a player left their scoregroup in one round (1.4)."""

    DOWN = "down"
    UP = "up"


@dataclass(slots=True, eq=False)
class Entrant:
    """A player as the rules see them before a round.

    `number` is the pairing number, and `opponents` has the numbers of those really played. `score`
    is the pairing score in whole units. `rank` is the place in the ranking order (1.2), from 0.
    """

    id: PlayerId
    number: int
    opponents: list[int]
    score: int = 0
    rank: int = 0
    colours: Colours = ()
    due: Preference = _NO_PREFERENCE
    last_float: Float | None = None
    earlier_float: Float | None = None
    unplayed: int = 0
    may_get_bye: bool = True
    topscorer: bool = False
    cliques: int = 0

    def can_meet(self, other: Entrant) -> bool:
        """C1 and C3, and the arbiter's forbidden pairs."""
        return not self.cliques & other.cliques and other.number not in self.opponents


class Bye(Entrant):
    """The pairing-allocated bye, as an opponent for the eligible players on one score (C2, C5).

    It ranks before everyone, because in a pair it has to be the one that is asked `can_meet`.
    """

    def __init__(self, score: int) -> None:
        super().__init__(0, 0, [], score, rank=-1)

    def can_meet(self, other: Entrant) -> bool:
        return other.may_get_bye and other.score == self.score


type Pair = tuple[Entrant, Entrant]
"""Two players, the higher-ranked first. That one is the pair's leader."""

by_rank = attrgetter("rank")


class Field(NamedTuple):
    """Those who are to be paired, in ranking order, and how many units of score make a point."""

    entrants: list[Entrant]
    unit: int

    def points(self, score: int) -> Fraction:
        return Fraction(score, self.unit)


def clique_sizes(players: Iterable[Entrant]) -> dict[int, int]:
    """How many of the players each clique has, by its bit."""
    sizes: dict[int, int] = {}
    for cliques, count in Counter(player.cliques for player in players if player.cliques).items():
        while bit := cliques & -cliques:
            sizes[bit] = sizes.get(bit, 0) + count
            cliques ^= bit
    return sizes


def field_of(state: State) -> Field:
    """Read the history of everyone who is to be paired in the next round."""
    ledger = _Ledger(state)
    for number, round_ in enumerate(state.rounds, 1):
        ledger.enter(number, round_)
    ledger.add_virtual_points(state.next_round, 1)
    entrants = [ledger.entrants[player.id] for player in state.present()]
    entrants.sort(key=attrgetter("score"), reverse=True)  # 1.2: ties stay in number order.
    rounds = len(state.rounds)
    final = state.next_round == state.total_rounds
    for rank, entrant in enumerate(entrants):
        entrant.rank = rank
        entrant.unplayed = rounds - len(entrant.colours)
        entrant.topscorer = final and 2 * entrant.score > rounds * ledger.worth[Outcome.WIN]  # 1.8
        entrant.due = due = preference(entrant.colours)
        if due.strength is Strength.ABSOLUTE and due.side and not entrant.topscorer:  # C3
            entrant.cliques = MUST_HAVE[due.side]
    groups = [group.players for group in state.forbidden if group.holds_in(state.next_round)]
    for index, group in enumerate(sorted(groups, key=len)):
        for player in group & ledger.entrants.keys():
            ledger.entrants[player].cliques |= FIRST_FORBIDDEN << index
    return Field(entrants, ledger.unit)


class _Ledger:
    """Every player's running totals.

    It reads the games once and builds no turns, since this pass is much of a large round's time.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        values = state.points.by_outcome() | {Outcome.PENDING: state.points.draw}  # C.04.2, 3.1
        virtual = (points.values() for points in state.virtual_points.values())
        bonuses = (adjustment.points for adjustment in state.adjustments)
        self.unit = lcm(*{value.denominator for value in chain(values.values(), bonuses, *virtual)})
        self.worth = {outcome: self._units(value) for outcome, value in values.items()}
        self.gains = {
            result: (self.worth[own], self.worth[other])
            for result, (own, other) in OUTCOMES.items()
            if own not in FORFEITS
        }
        self.entrants = {
            player.id: Entrant(player.id, number, [])
            for number, player in enumerate(state.players, 1)
        }

    def enter(self, number: int, round_: Round) -> None:
        if number >= len(self.state.rounds) - 1:
            self._enter_floats(number, round_)
        entrants, gains = self.entrants, self.gains
        white, black = (Side.FIRST,), (Side.SECOND,)
        for game in round_.games:
            first, second = entrants[game.first], entrants[game.second]
            if gain := gains.get(game.result):
                first.score += gain[0]
                second.score += gain[1]
                first.opponents.append(second.number)
                second.opponents.append(first.number)
                first.colours += white
                second.colours += black
            else:
                for entrant, outcome in zip((first, second), OUTCOMES[game.result], strict=True):
                    self._enter_unplayed(number, entrant, outcome)
        for player, outcome in round_.byes.items():
            self._enter_unplayed(number, entrants[player], outcome)
        if self.worth[Outcome.ABSENT]:
            seated = {player for game in round_.games for player in (game.first, game.second)}
            for player in entrants.keys() - seated - round_.byes.keys():
                self._enter_unplayed(number, entrants[player], Outcome.ABSENT)
        for adjustment in self.state.adjustments:
            if max(adjustment.round, 1) == number:
                entrants[adjustment.player].score += self._units(adjustment.points)

    def add_virtual_points(self, number: int, sign: int) -> None:
        """Turn scores into that round's pairing scores (C.04.7, 1.5), or with -1 back again."""
        for player, points in self.state.virtual_points.get(number, {}).items():
            if player in self.entrants:
                self.entrants[player].score += sign * self._units(points)

    def _units(self, points: Fraction) -> int:
        return points.numerator * (self.unit // points.denominator)

    def _enter_floats(self, number: int, round_: Round) -> None:
        """1.4.2: of two who play with different scores, the higher floats down, the lower up."""
        self.add_virtual_points(number, 1)
        entrants = self.entrants
        for game in round_.games:
            first, second = entrants[game.first], entrants[game.second]
            if first.score != second.score and game.result in self.gains:
                higher, lower = (first, second) if first.score > second.score else (second, first)
                self._note_float(number, higher, Float.DOWN)
                self._note_float(number, lower, Float.UP)
        self.add_virtual_points(number, -1)

    def _enter_unplayed(self, number: int, entrant: Entrant, outcome: Outcome) -> None:
        worth = self.worth[outcome]
        entrant.score += worth
        allocated = outcome is Outcome.ALLOCATED_BYE
        if allocated or worth > self.worth[Outcome.LOSS]:  # 1.4.3
            self._note_float(number, entrant, Float.DOWN)
        if allocated or worth >= self.worth[Outcome.WIN]:  # C2
            entrant.may_get_bye = False

    def _note_float(self, number: int, entrant: Entrant, direction: Float) -> None:
        if number == len(self.state.rounds):
            entrant.last_float = direction
        elif number == len(self.state.rounds) - 1:
            entrant.earlier_float = direction

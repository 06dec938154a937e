"""What the earlier rounds mean for each player who is to be paired (article 1)."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import chain
from math import lcm

from pairing.colours import Colours, Preference, preference
from pairing.state import FORFEITS, OUTCOMES, Outcome, PlayerId, Round, Side, State

_PLAYED_RESULTS = frozenset(result for result, (own, _) in OUTCOMES.items() if own not in FORFEITS)


class Float(StrEnum):
    """How a player left their scoregroup in one round (1.4)."""

    DOWN = "down"
    UP = "up"


@dataclass(slots=True, eq=False)
class Entrant:
    """A player as the rules see them before a round.

    `score` is the pairing score in whole units, of which `Field.unit` make a point. `rank` is the
    place in the ranking order (1.2), from 0. `floats` are those of the last round and of the round
    before. `opponents` were really played, and `barred` are the arbiter's forbidden groups that
    the player is in.
    """

    id: PlayerId
    number: int
    opponents: list[PlayerId]
    colours: Colours
    due: Preference
    score: int = 0
    rank: int = 0
    floats: tuple[Float | None, Float | None] = (None, None)
    may_get_bye: bool = True
    topscorer: bool = False
    barred: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Field:
    """Those who are to be paired, in ranking order, and how many units of score make a point."""

    entrants: list[Entrant]
    unit: int

    def points(self, score: int) -> Fraction:
        return Fraction(score, self.unit)


def field_of(state: State) -> Field:
    """Read the history of everyone who is to be paired in the next round."""
    ledger = _Ledger(state)
    for number, round_ in enumerate(state.rounds, 1):
        ledger.enter(number, round_)
    scores = ledger.pairing_scores(state.next_round)
    present = {player.id for player in state.present()}
    last, before = ledger.floats
    entrants = [
        Entrant(
            id_,
            number,
            ledger.opponents[id_],
            colours := tuple(ledger.colours[id_]),
            preference(colours),
            scores[id_],
            0,
            (last.get(id_), before.get(id_)),
            id_ not in ledger.barred_from_bye,
        )
        for number, id_ in enumerate(ledger.scores, 1)
        if id_ in present
    ]
    entrants.sort(key=lambda entrant: -entrant.score)  # 1.2: the sort keeps ties in number order.
    for rank, entrant in enumerate(entrants):
        entrant.rank = rank
    if state.next_round == state.total_rounds:
        for entrant in entrants:  # 1.8
            entrant.topscorer = 2 * entrant.score > len(state.rounds) * ledger.worth[Outcome.WIN]
    _bar_forbidden_pairs(state, entrants)
    return Field(entrants, ledger.unit)


def _bar_forbidden_pairs(state: State, entrants: Iterable[Entrant]) -> None:
    groups: dict[PlayerId, list[int]] = {}
    for index, group in enumerate(state.forbidden):
        if group.holds_in(state.next_round):
            for player in group.players:
                groups.setdefault(player, []).append(index)
    for entrant in entrants if groups else ():
        entrant.barred = frozenset(groups.get(entrant.id, ()))


class _Ledger:
    """Running totals, round by round. One pass over the games is most of a large round's time."""

    def __init__(self, state: State) -> None:
        self.state = state
        values = state.points.by_outcome() | {Outcome.PENDING: state.points.draw}  # C.04.2, 3.1
        virtual = (points.values() for points in state.virtual_points.values())
        self.unit = lcm(*{value.denominator for value in chain(values.values(), *virtual)})
        self.worth = {outcome: self.units(value) for outcome, value in values.items()}
        self.gains = {
            result: (self.worth[own], self.worth[other], result in _PLAYED_RESULTS)
            for result, (own, other) in OUTCOMES.items()
        }
        self.scores = {player.id: 0 for player in state.players}
        self.opponents: dict[PlayerId, list[PlayerId]] = {id_: [] for id_ in self.scores}
        self.colours: dict[PlayerId, list[Side]] = {id_: [] for id_ in self.scores}
        self.barred_from_bye: set[PlayerId] = set()
        self.floats: tuple[dict[PlayerId, Float], dict[PlayerId, Float]] = ({}, {})

    def units(self, points: Fraction) -> int:
        return points.numerator * (self.unit // points.denominator)

    def pairing_scores(self, number: int) -> dict[PlayerId, int]:
        """The scores so far, with that round's virtual points (C.04.7, 1.5)."""
        scores = self.scores.copy()
        for player, points in self.state.virtual_points.get(number, {}).items():
            if player in scores:
                scores[player] += self.units(points)
        return scores

    def enter(self, number: int, round_: Round) -> None:
        recent = number >= len(self.state.rounds) - 1
        self.floats = (self._floats_of_games(number, round_) if recent else {}, self.floats[0])
        scores, opponents, colours, gains = self.scores, self.opponents, self.colours, self.gains
        white, black = Side.FIRST, Side.SECOND
        for game in round_.games:
            first, second = game.first, game.second
            for_first, for_second, played = gains[game.result]
            if played:
                scores[first] += for_first
                scores[second] += for_second
                opponents[first].append(second)
                opponents[second].append(first)
                colours[first].append(white)
                colours[second].append(black)
            else:
                for player, outcome in zip((first, second), OUTCOMES[game.result], strict=True):
                    self._enter_unplayed(player, outcome)
        for player, outcome in round_.byes.items():
            self._enter_unplayed(player, outcome)
        if self.worth[Outcome.ABSENT]:
            seated = {player for game in round_.games for player in (game.first, game.second)}
            for player in scores.keys() - seated - round_.byes.keys():
                self._enter_unplayed(player, Outcome.ABSENT)

    def _floats_of_games(self, number: int, round_: Round) -> dict[PlayerId, Float]:
        """1.4.2: of two players with different scores, the higher floats down and the lower up."""
        scores = self.pairing_scores(number)
        floats = {}
        for game in round_.games:
            lead = scores[game.first] - scores[game.second]
            if lead and game.result in _PLAYED_RESULTS:
                floats[game.first] = Float.DOWN if lead > 0 else Float.UP
                floats[game.second] = Float.UP if lead > 0 else Float.DOWN
        return floats

    def _enter_unplayed(self, player: PlayerId, outcome: Outcome) -> None:
        worth = self.worth[outcome]
        self.scores[player] += worth
        allocated = outcome is Outcome.ALLOCATED_BYE
        if allocated or worth > self.worth[Outcome.LOSS]:  # 1.4.3
            self.floats[0][player] = Float.DOWN
        if allocated or worth >= self.worth[Outcome.WIN]:  # C2
            self.barred_from_bye.add(player)

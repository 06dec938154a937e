"""Rank by a scorer, then by each tie-break in turn (C.07 Article 4.2)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from pairing.standings.criterion import Criterion
from pairing.standings.event import Event
from pairing.standings.measure import Group, Measure
from pairing.standings.numbers import Ratios, Value, on_one_scale, value_of
from pairing.standings.settings import DEFAULTS, Settings
from pairing.standings.working import Method, Working
from pairing.state import Player, PlayerId, State


class Row(NamedTuple):
    """One player's line. `number` is the pairing number, and `byes` those that count as wins."""

    rank: int
    number: int
    player: Player
    score: Fraction
    wins: int
    draws: int
    losses: int
    byes: int
    half_byes: int
    tiebreaks: tuple[Value, ...]

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def called(self) -> str:
        return self.player.name or f"Player {self.number}"

    @property
    def values(self) -> tuple[Value, ...]:
        """The score and then the tie-breaks, in the order of `Standings.criteria`."""
        return self.score, *self.tiebreaks


class Comparison(NamedTuple):
    """What separates two players. `column` indexes `Standings.criteria`; a true tie has none."""

    ahead: Row
    behind: Row
    column: int | None
    sentence: str


class _Column(NamedTuple):
    """A criterion as it was applied, and the groups that were level before it."""

    measure: Measure
    groups: list[Group]
    values: dict[PlayerId, Value]


class Standings:
    """A table that can explain itself.

    `criteria` are the scorer and then the tie-breaks. One that cannot apply has no values and
    decides nothing; `dropped` has the reason under its id.
    """

    def __init__(self, event: Event, scorer: Criterion, tiebreaks: Iterable[Criterion]) -> None:
        self.event = event
        self.scorer = scorer
        self.tiebreaks = tuple(tiebreaks)
        self.criteria = (scorer, *self.tiebreaks)
        self.dropped = {
            tiebreak.id: reason
            for tiebreak in self.tiebreaks
            if (reason := tiebreak.obstacle_in(event))
        }
        measures = [event.shared(each.measure, each.modifiers) for each in self.criteria]
        groups = [measures[0].order()]
        self._columns: list[_Column] = []
        for criterion, measure in zip(self.criteria, measures, strict=True):
            dropped = criterion.id in self.dropped
            ratios: Ratios = dict.fromkeys(event.turns) if dropped else measure.values(groups)
            self._columns.append(_Column(measure, groups, _as_fractions(ratios)))
            groups = _split(groups, ratios, criterion.lowest_first)
        self.rows = tuple(self._rows(event, groups))
        self._by_player = {row.player.id: row for row in self.rows}

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def row(self, player: PlayerId) -> Row:
        return self._by_player[player]

    def working(self, player: PlayerId, column: int = 0) -> Working:
        """How the player's score (column 0) or a tie-break (from 1) comes about."""
        if reason := self.dropped.get(self.criteria[column].id):
            return Working(None, (), Method.SUM, reason)
        measure, groups, _ = self._columns[column]
        return measure.working(player, next(group for group in groups if player in group))

    def compare(self, one: PlayerId, other: PlayerId) -> Comparison:
        """The first criterion on which the two differ."""
        ahead, behind = sorted((self.row(one), self.row(other)), key=lambda row: row.rank)
        for column, criterion in enumerate(self.criteria):
            better, worse = ahead.values[column], behind.values[column]
            if better != worse:
                level = "; ".join(earlier.name for earlier in self.criteria[:column])
                sentence = (
                    f"{ahead.called} is ahead of {behind.called} on {criterion.name}: "
                    f"{criterion.show(better)} to {criterion.show(worse)}"
                    f"{', where lower is better' if criterion.lowest_first else ''}."
                    f"{f' These did not separate them: {level}.' if level else ''}"
                )
                return Comparison(ahead, behind, column, sentence)
        sentence = f"Nothing separates {ahead.called} and {behind.called}: they share a rank."
        return Comparison(ahead, behind, None, sentence)

    def _rows(self, event: Event, groups: list[Group]) -> Iterator[Row]:
        players, numbers, records = event.state.players, event.numbers, event.records
        scores, *tiebreaks = (column.values for column in self._columns)
        rank = 1
        for group in groups:
            for player in group:
                score = scores[player]
                assert score is not None
                values = tuple([column[player] for column in tiebreaks])
                number = numbers[player]
                yield Row(rank, number, players[number - 1], score, *records[player], values)
            rank += len(group)


def build(
    state: State,
    scorer: Criterion,
    tiebreaks: Iterable[Criterion] = (),
    settings: Settings = DEFAULTS,
    *,
    after_round: int | None = None,
) -> Standings:
    """The standings now, or as they stood after a round."""
    if after_round is not None:
        # An earlier round must not pass for the final one, which Fore Buchholz treats apart.
        total = state.total_rounds or len(state.rounds)
        state = replace(state.as_of(after_round), total_rounds=total)
    return Standings(Event(state, settings), scorer, tiebreaks)


def ranks_by_round(
    state: State,
    scorer: Criterion,
    tiebreaks: Sequence[Criterion] = (),
    settings: Settings = DEFAULTS,
) -> dict[PlayerId, list[int]]:
    """Every player's rank after each round. One player's would cost as much as everyone's."""
    ranks: dict[PlayerId, list[int]] = {player.id: [] for player in state.players}
    for number in range(1, state.next_round):
        for row in build(state, scorer, tiebreaks, settings, after_round=number):
            ranks[row.player.id].append(row.rank)
    return ranks


def _split(groups: list[Group], ratios: Ratios, lowest_first: bool) -> list[Group]:
    """Divide each group by value, keeping the order among equals."""
    units, _ = on_one_scale(ratios)
    keys = units if lowest_first else {player: -value for player, value in units.items()}
    key = (dict.fromkeys(ratios, max(keys.values(), default=0) + 1) | keys).__getitem__
    parts = []
    for group in groups:
        if len(group) == 1:
            parts.append(group)
        else:
            parts += [list(level) for _, level in groupby(sorted(group, key=key), key)]
    return parts


def _as_fractions(ratios: Ratios) -> dict[PlayerId, Value]:
    distinct = {ratio: value_of(ratio) for ratio in set(ratios.values())}
    return {player: distinct[ratio] for player, ratio in ratios.items()}

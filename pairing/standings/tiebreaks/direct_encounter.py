"""Direct encounter: the results among the players who are tied (C.07 Article 6)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from pairing.history import Turn
from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import describe
from pairing.standings.measure import Group, Placing
from pairing.standings.numbers import show
from pairing.standings.working import NOT_NEEDED, Method, Term, Working, added, uncounted
from pairing.state import FORFEITS, PLAYED, Outcome, PlayerId

_PAIRED = PLAYED | FORFEITS


class _MiniTable(NamedTuple):
    """Each player's points inside a group, and how many of the group they have not met."""

    points: dict[PlayerId, int | Fraction]
    missing: dict[PlayerId, int]


class DirectEncounter(Placing):
    def parts(self, group: Group) -> Sequence[Group]:
        """Divide the group, and then each part afresh (6.2, 6.3)."""
        parts = self._divide(self._table(group)) if len(group) > 1 else [group]
        if len(parts) == 1:
            return parts
        return [smaller for part in parts for smaller in self.parts(part)]

    def _games(self, player: PlayerId, group: set[PlayerId]) -> dict[int, int | Fraction]:
        """The points by round from games inside the group. Repeated games are averaged (6.1)."""
        event = self.event
        with_forfeits = self.modifiers.forfeits_played or event.settings.round_robin
        counted = _PAIRED if with_forfeits else PLAYED
        met = {
            index: opponent
            for index, (outcome, opponent, _, _) in enumerate(event.turns[player])
            if opponent in group and outcome in counted
        }
        points = event.points[player]
        if len(set(met.values())) == len(met):
            return {index: points[index] for index in met}
        times = Counter(met.values())
        return {index: Fraction(points[index], times[opponent]) for index, opponent in met.items()}

    def _table(self, group: Group) -> _MiniTable:
        table, members = _MiniTable({}, {}), set(group)
        for player in group:
            games, turns = self._games(player, members), self.event.turns[player]
            table.points[player] = sum(games.values())
            table.missing[player] = len(group) - 1 - len({turns[i].opponent for i in games})
        return table

    def _divide(self, table: _MiniTable) -> list[Group]:
        points, missing = table
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        if not any(missing.values()):
            return [list(level) for _, level in groupby(ranked, points.__getitem__)]
        if self.event.settings.round_robin:
            return [ranked]
        win = self.event.worth[Outcome.WIN]
        placed = []
        while len(ranked) > 1 and all(
            points[ranked[0]] > points[other] + win * missing[other] for other in ranked[1:]
        ):
            placed.append([ranked.pop(0)])
        return [*placed, ranked]

    def working(self, player: PlayerId, group: Group) -> Working:
        if len(group) == 1:
            return NOT_NEEDED
        games = self._games(player, set(group))
        terms = tuple(
            self._term(index + 1, turn, games.get(index))
            for index, turn in enumerate(self.event.turns[player])
            if turn.opponent in group
        )
        first, *later = self._stages(player, group)
        sentences = [f"{added(terms)} = {first}", *(f"Then {stage}" for stage in later)]
        place = self.places(group)[player]
        sentences.append(f"That is place {place}." if place else "That separates nobody.")
        return Working(Fraction(place), terms, Method.PLACE, " ".join(sentences))

    def _term(self, number: int, turn: Turn, units: int | Fraction | None) -> Term:
        if units is None:
            return uncounted(number, turn)
        points = Fraction(units, self.event.scale)
        averaged = units != self.event.worth[turn.outcome]
        note = describe(turn) + (": averaged over the games of these two" if averaged else "")
        return Term(number, turn.opponent, points, show(points), note)

    def _stages(self, player: PlayerId, group: Group) -> Iterator[str]:
        """A sentence for each mini-table that the player went through."""
        while len(group) > 1:
            table = self._table(group)
            complete = "not all" if any(table.missing.values()) else "all"
            points = self.event.show(table.points[player])
            yield f"{points} among the {len(group)} tied players, who have {complete} met."
            parts = self._divide(table)
            if len(parts) == 1:
                return
            group = next(part for part in parts if player in part)


CRITERIA = (
    Criterion(
        "DE",
        "Direct encounter",
        "DE",
        "The games among the tied players decide, if enough of them were played.",
        Family.RECORD,
        DirectEncounter,
        takes="P",
    ),
)

"""What is wrong with each possible game. A round's cost is the sum over its games."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pairing.go.rules import GoRules, Seeding
from pairing.state import PlayerId
from pairing.systems.mcmahon.entrants import Entrant
from pairing.systems.mcmahon.games import stones_between

type Pair = tuple[Entrant, Entrant]
"""The higher placed comes first."""

type Vital = tuple[int, int, int]
"""Forbidden pairs, rematches and score gaps."""


class Cost(NamedTuple):
    """Each part outweighs all that follow it."""

    forbidden: int = 0
    rematches: int = 0
    gap: int = 0
    same_club: int = 0
    same_country: int = 0
    floats: int = 0
    floater_places: int = 0
    same_half: int = 0
    seeding: int = 0
    colours: int = 0


class Costs:
    """The costs in one field, which is in order and has an even size."""

    def __init__(self, field: Sequence[Entrant], rules: GoRules, seeding: Seeding) -> None:
        self.rules = rules
        self.seeding = seeding
        self.groups = {score: list(each) for score, each in groupby(field, attrgetter("group"))}
        self.positions: dict[PlayerId, int] = {
            entrant.id: position
            for group in self.groups.values()
            for position, entrant in enumerate(group)
        }
        self._range = field[0].group - field[-1].group if field else 0
        self._for_club = self._gap(rules.club_gap) + bool(rules.club_gap)
        self._for_country = self._gap(rules.country_gap) + bool(rules.country_gap)

    def of(self, higher: Entrant, lower: Entrant) -> Cost:
        floats = places = same_half = seeding = 0
        if higher.group == lower.group:
            same_half, seeding = self._seeding(higher, lower)
        else:
            (down, down_place), (up, up_place) = self.floating(higher, True), self.floating(lower)
            floats, places = down + up, down_place + up_place
        colours = 0
        if higher.balance * lower.balance > 0 and not stones_between(higher, lower, self.rules):
            colours = min(abs(higher.balance), abs(lower.balance))
        return Cost(
            *self.vital_of(higher, lower),
            higher.club == lower.club != "",
            higher.country == lower.country != "",
            floats,
            places,
            same_half,
            seeding,
            colours,
        )

    def vital_of(self, higher: Entrant, lower: Entrant) -> Vital:
        gap = self._gap(higher.group - lower.group)
        if higher.club == lower.club != "":
            gap += self._for_club
        if higher.country == lower.country != "":
            gap += self._for_country
        return not higher.forbidden.isdisjoint(lower.forbidden), higher.met.count(lower.id), gap

    def vital(self, pairs: Iterable[Pair]) -> Vital:
        parts = zip((0, 0, 0), *(self.vital_of(*pair) for pair in pairs), strict=True)
        forbidden, rematches, gap = map(sum, parts)
        return forbidden, rematches, gap

    def to_prove(self, cost: Vital) -> tuple[int, ...]:
        """The part that must be the least possible. Gaps that are traded for clubs need not be."""
        return cost[:2] if self._for_club or self._for_country else cost

    def clash(self, higher: Entrant, lower: Entrant) -> bool:
        """Whether anything vital but their scores stands between the two."""
        return self.vital_of(higher, lower) != (0, 0, self._gap(higher.group - lower.group))

    def floating(self, entrant: Entrant, down: bool = False) -> tuple[int, int]:
        """How badly a float suits the player's past, and their position in the group."""
        same, opposite = entrant.floats_up, entrant.floats_down
        if down:
            same, opposite = opposite, same
        # One repeated float is worse than two that fail to offset an earlier one.
        past = 0 if opposite > same else 1 if not same else 4 + same - opposite
        position, last = self.positions[entrant.id], len(self.groups[entrant.group]) - 1
        wanted = self.rules.float_down_from if down else self.rules.float_up_from
        twice_the_best = 0 if wanted == "top" else last if wanted == "middle" else 2 * last
        return past, abs(2 * position - twice_the_best)

    def _gap(self, points: int) -> int:
        """It grows faster than the gap, so several small gaps are better than one large one."""
        return points * (points + self._range)

    def _seeding(self, higher: Entrant, lower: Entrant) -> tuple[bool, int]:
        """Whether the two are in one half of their group, and how far from the seeding's game."""
        size = len(self.groups[higher.group])
        upper, under = self.positions[higher.id], self.positions[lower.id]
        same_half = not 2 * upper <= size - 1 <= 2 * under
        if self.seeding == "fold":
            return same_half, (upper + under - size + 1) ** 2
        if self.seeding == "slide":
            return same_half, (2 * (under - upper) - size) ** 2
        return same_half, 0

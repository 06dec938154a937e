"""A sharper lower bound than counting, for the few large brackets where counting misleads.

It too forgets who has met whom, and so deals in kinds of player. Given some leaders, each of the
other players flows to a leader, to the downfloaters, or through the colour bands into a remainder.
The places in the limbo flow to the leaders who get no opponent. The cheapest flow is the bound.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import mul

from pairing.matching import Arc, cheapest_flow
from pairing.systems.dutch.bound import (
    COLOUR_BANDS,
    colour_bands,
    colour_weights,
    largest_forbidden_groups,
)
from pairing.systems.dutch.criteria import Costs
from pairing.systems.dutch.entrants import MUST_HAVE, Entrant, Float

type Route = tuple[Hashable, Hashable]


class Transport:
    """Guides the walk as a `Bound` does, but only until these leaders are placed.

    `kinds` has one player of each kind, and `floaters` counts the places left in the limbo.
    """

    def __init__(
        self,
        leaders: Sequence[Entrant],
        others: Sequence[Entrant],
        costs: Costs,
        floaters: int,
        may_float: Iterable[Entrant],
    ) -> None:
        players = [*leaders, *others]
        groups = largest_forbidden_groups(players)
        self.costs, self.size = costs, len(players)
        self.prices = {player: costs.of_downfloater(player) for player in may_float}
        self.cliques = sum(groups) + sum(MUST_HAVE.values())
        self.kinds: list[Entrant] = []
        self.kind_of: dict[Entrant, int] = {}
        self.supplies: dict[Hashable, int] = {}
        self.leading_kinds = self._sort_into_kinds(leaders, supply=-1)
        self.other_kinds = self._sort_into_kinds(others, supply=1)

        pairs = (len(players) - floaters) // 2
        limbo, remainder_pairs = leaders[pairs:], max(0, pairs - len(leaders))
        self.floaters = len(limbo)
        self.supplies |= {
            "limbo": len(limbo),
            "downfloaters": len(limbo) - floaters,
            "remainder": -2 * remainder_pairs,
        }
        # A group with as many members to pair as there are pairs must have one in every pair.
        in_every_pair = sum(g for g in groups if self._to_pair(g, players, floaters) == pairs)
        self.arcs = [
            *self._arcs_to_leaders(limbo[0].score if limbo else costs.score, in_every_pair),
            *self._other_arcs(remainder_pairs),
        ]
        flow = cheapest_flow(self.supplies, self.arcs)
        self.total = sum(map(mul, (a.cost for a in self.arcs), flow, strict=True)) if flow else None
        self.flow = self._by_route(flow) if flow else {}

    def _sort_into_kinds(self, players: Sequence[Entrant], supply: int) -> range:
        first = len(self.kinds)
        kinds: dict[Hashable, int] = {}
        for player in players:
            upfloats = player.last_float is Float.UP, player.earlier_float is Float.UP
            cliques, price = player.cliques & self.cliques, self.prices.get(player)
            kind = kinds.setdefault(
                (player.score, player.due, upfloats, cliques, price), len(self.kinds)
            )
            if kind == len(self.kinds):
                self.kinds.append(player)
            self.kind_of[player] = kind
            self.supplies[kind] = self.supplies.get(kind, 0) + supply
        return range(first, len(self.kinds))

    def _to_pair(self, group: int, players: Sequence[Entrant], floaters: int) -> int:
        members = [player for player in players if player.cliques & group]
        return len(members) - min(floaters, sum(member in self.prices for member in members))

    def _arcs_to_leaders(self, top_of_limbo: int, in_every_pair: int) -> Iterator[Arc]:
        """By C7, only leaders on the highest score of the limbo have a choice of the two ways."""
        for target in self.leading_kinds:
            leader = self.kinds[target]
            if leader.score <= top_of_limbo and leader in self.prices:
                yield Arc("limbo", target, self.prices[leader], self.size)
            for source in self.other_kinds if leader.score >= top_of_limbo else ():
                other = self.kinds[source]
                clash = leader.cliques & other.cliques & self.cliques
                if not clash and not in_every_pair & ~(leader.cliques | other.cliques):
                    yield Arc(source, target, self.costs.of_pair(leader, other), self.size)

    def _other_arcs(self, remainder_pairs: int) -> Iterator[Arc]:
        for kind in self.other_kinds:
            player = self.kinds[kind]
            if player in self.prices:
                yield Arc(kind, "downfloaters", self.prices[player], self.size)
            bands = [COLOUR_BANDS[band] for band in colour_bands(player.due)]
            yield Arc(kind, max(bands) if bands else "remainder", 0, self.size)
        for band, weight in zip(COLOUR_BANDS, colour_weights(self.costs), strict=True):
            side, strength = band
            around = (side, strength - 1) if (side, strength - 1) in COLOUR_BANDS else "remainder"
            yield Arc(band, around, 0, remainder_pairs)
            yield Arc(band, around, weight, self.size)

    def must_pair(self, players: Iterable[Entrant]) -> None:
        """Nothing to do: with the limbo full, no flow can leave these players unpaired."""

    def try_pair(self, leader: Entrant, other: Entrant) -> bool:
        return self._take(self.kind_of[other], self.kind_of[leader])

    def try_float(self, player: Entrant) -> bool:
        taken = self._take("limbo", self.kind_of[player])
        self.floaters -= taken
        return taken

    def _take(self, source: Hashable, target: int) -> bool:
        """Send one unit that way for good, if some cheapest flow does."""
        route = source, target
        if self.flow.get(route) == 0:
            self._reroute(route)
        if not self.flow.get(route):
            return False
        self.flow[route] -= 1
        self.supplies[source] -= 1
        self.supplies[target] += 1
        return True

    def _reroute(self, wanted: Route) -> None:
        """Of the cheapest flows, change to one that sends the most along this route."""
        arcs = [
            arc._replace(cost=arc.cost * (self.size + 1) - (arc[:2] == wanted)) for arc in self.arcs
        ]
        self.flow = self._by_route(cheapest_flow(self.supplies, arcs) or [])

    def _by_route(self, flow: Sequence[int]) -> dict[Route, int]:
        return {arc[:2]: units for arc, units in zip(self.arcs, flow, strict=True)}

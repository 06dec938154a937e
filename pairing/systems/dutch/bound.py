"""A lower bound on what a bracket must cost, found by counting.

It forgets who has met whom. Then only bands matter: sets of players of whom any two cost something
as a pair, such as all who are due White. A band whose members exceed the number of pairs forces
that many such pairs, less one for each member who floats down.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from itertools import product
from typing import NamedTuple, Self

from pairing.colours import Preference, Strength, preference
from pairing.state import Side
from pairing.systems.dutch.criteria import Costs
from pairing.systems.dutch.entrants import FIRST_FORBIDDEN, Entrant, clique_sizes

# Those who are due a colour at least so strongly. Any two of these bands are nested or disjoint.
COLOUR_BANDS = list(product(Side, (Strength.MILD, Strength.STRONG, Strength.ABSOLUTE)))

# The preference of each of those strengths that is cheapest to deny.
_W, _B = Side.FIRST, Side.SECOND
_CHEAPEST = [preference(colours) for colours in ((_W, _B), (_B,), (_W, _W, _B, _B))]

# The largest forbidden groups are bands too. Small ones only get in the way of the last few pairs.
_FORBIDDEN_BANDS = 3

type Bands = frozenset[int]


class Kind(NamedTuple):
    """Players whom counting cannot tell apart. `price` is the cost of floating, if they may."""

    bands: Bands
    price: int | None


@cache
def colour_bands(due: Preference) -> Bands:
    return frozenset(
        band
        for band, (side, least) in enumerate(COLOUR_BANDS)
        if due.side is side and due.strength >= least
    )


def colour_weights(costs: Costs) -> list[int]:
    """For each colour band, what a pair within it costs beyond a pair in the band around it."""
    mild, strong, absolute = (costs.of_colours(due, due) for due in _CHEAPEST)
    return [mild, strong - mild, absolute - strong] * len(Side)


class Bound:
    """The least cost of the players not yet placed, given how many of them float down.

    `try_pair` and `try_float` place players, but only if the `total` promised at the start stays
    within reach. What they refuse once, they always refuse for players of the same kinds.
    """

    def __init__(
        self, players: Sequence[Entrant], costs: Costs, floaters: int, may_float: Iterable[Entrant]
    ) -> None:
        groups = dict(enumerate(largest_forbidden_groups(players), len(COLOUR_BANDS)))
        self.weights = colour_weights(costs) + [costs.ceiling] * len(groups)
        self.bands = frozenset(range(len(self.weights)))
        self.floaters, self.has_groups = floaters, bool(groups)

        prices = {player: costs.of_downfloater(player) for player in may_float} if floaters else {}
        numbers: dict[tuple[Bands, int | None], int] = {}
        self.kind_of: dict[Entrant, int] = {}
        for player in players:
            bands = colour_bands(player.due)
            if groups:
                bands |= {band for band, clique in groups.items() if player.cliques & clique}
            self.kind_of[player] = numbers.setdefault((bands, prices.get(player)), len(numbers))
        self.kinds = list(map(Kind._make, numbers))
        self.stock = [0] * len(self.kinds)
        for kind in self.kind_of.values():
            self.stock[kind] += 1

        # A forbidden group cuts across the colours, so it is simply granted all the downfloaters.
        pairs = (len(players) - floaters) // 2
        self.excess = [-pairs] * len(COLOUR_BANDS) + [-pairs - floaters] * len(groups)
        for (bands, _), count in zip(self.kinds, self.stock, strict=True):
            for band in bands:
                self.excess[band] += count
        self.total = self._least(self.excess, self.stock, floaters)
        self.left = self.total or 0

    def fork(self) -> Self:
        """A copy to experiment on."""
        fork = copy(self)
        fork.stock = self.stock.copy()
        return fork

    def must_pair(self, players: Iterable[Entrant]) -> None:
        """Rule these players out as downfloaters."""
        for player in players:
            self.stock[self.kind_of[player]] -= 1

    def try_pair(self, leader: Entrant, other: Entrant) -> bool:
        """Pair a leader, who was ruled out as a downfloater, with another player."""
        kind, floaters = self.kind_of[other], self.floaters
        one, two = self.kinds[self.kind_of[leader]].bands, self.kinds[kind].bands
        excess, cost = self.excess.copy(), 0
        # Most pairs plainly do no harm, whoever floats in the end, and that saves a recount.
        harmless = self.stock[kind] > floaters
        for band in one & two:
            excess[band] -= 1
            cost += self.weights[band]
            harmless = harmless and excess[band] >= floaters
        for band in self.bands - one - two:
            excess[band] += 1
            harmless = harmless and excess[band] <= 0
        return self._place(kind, excess, cost, floaters, recount=not harmless)

    def try_float(self, player: Entrant) -> bool:
        kind = self.kind_of[player]
        bands, price = self.kinds[kind]
        if price is None:
            return False
        excess = _without_floaters(self.excess, bands, 1)
        return self._place(kind, excess, price, self.floaters - 1, recount=True)

    def _place(self, kind: int, excess: list[int], cost: int, floaters: int, recount: bool) -> bool:
        self.stock[kind] -= 1
        if recount and self._least(excess, self.stock, floaters) != self.left - cost:
            self.stock[kind] += 1
            return False
        self.excess, self.floaters, self.left = excess, floaters, self.left - cost
        return True

    def _least(self, excess: list[int], stock: list[int], floaters: int) -> int | None:
        """The bound, or `None` if too few may float.

        Always taking the best downfloater next is exact, because no two colour bands cross.
        """
        cost, weights = 0, self.weights
        offers = [
            (price, bands, count)
            for (bands, price), count in zip(self.kinds, stock, strict=True)
            if price is not None and count > 0
        ]
        while floaters:
            if not offers:
                return None
            crowded = {band for band in range(len(COLOUR_BANDS)) if excess[band] > 0}
            net = [price - sum(weights[b] for b in bands & crowded) for price, bands, _ in offers]
            price, bands, count = offers.pop(net.index(min(net)))
            taken = min(floaters, count, *(excess[band] for band in bands & crowded))
            if taken < count:
                offers.append((price, bands, count - taken))
            excess = _without_floaters(excess, bands, taken)
            cost, floaters = cost + taken * price, floaters - taken
        return cost + sum(weights[band] * over for band, over in enumerate(excess) if over > 0)


def _without_floaters(excess: list[int], bands: Bands, count: int) -> list[int]:
    excess = excess.copy()
    for band in bands:
        if band < len(COLOUR_BANDS):
            excess[band] -= count
    return excess


def largest_forbidden_groups(players: Sequence[Entrant]) -> list[int]:
    restricted = [player for player in players if player.cliques >= FIRST_FORBIDDEN]
    sizes = clique_sizes(restricted) if restricted else {}
    groups = [clique for clique, size in sizes.items() if clique >= FIRST_FORBIDDEN and size > 2]
    return sorted(groups, key=sizes.__getitem__, reverse=True)[:_FORBIDDEN_BANDS]

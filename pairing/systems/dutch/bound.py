"""A lower bound on what a bracket must cost, found by counting.

It forgets who has met whom. Then only bands matter: sets of players of whom any two cost something
as a pair, such as all who are due White. A band that has e members more than there are pairs forces
at least e such pairs, less one for each member who floats down.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from heapq import nlargest
from operator import add, mul
from typing import NamedTuple, Self

from pairing.colours import Preference, Strength, preference
from pairing.state import Side
from pairing.systems.dutch.criteria import Costs
from pairing.systems.dutch.entrants import FIRST_FORBIDDEN, Entrant, clique_sizes

# The cheapest preference of each strength to deny: mild, strong and absolute.
_W, _B = Side.FIRST, Side.SECOND
_SAMPLES = [preference(colours) for colours in ((_W, _B), (_B,), (_W, _W, _B, _B))]
_STRENGTHS = (Strength.MILD, Strength.STRONG, Strength.ABSOLUTE)
_COLOUR_BANDS = len(Side) * len(_STRENGTHS)

# Smaller forbidden groups get in the way only of the last pairs, which are searched anyway.
_FORBIDDEN_BANDS = 3

type Bands = tuple[int, ...]
"""For each band, 1 for a member and 0 for anyone else."""


class Kind(NamedTuple):
    """Players whom counting cannot tell apart. `price` is the cost of floating, if they may."""

    bands: Bands
    price: int | None


@cache
def _colour_bands(due: Preference) -> Bands:
    return tuple(
        int(due.side is side and due.strength >= least) for side in Side for least in _STRENGTHS
    )


@cache
def _effect_of_pair(one: Bands, other: Bands) -> tuple[Bands, Bands]:
    """The bands that hold both players, and how the excess of each band changes without them."""
    both = tuple(map(mul, one, other, strict=False))
    return both, tuple(1 - a - b for a, b in zip(one, other, strict=True))


class Bound:
    """The least cost of the players not yet placed, given how many of them float down.

    `try_pair` and `try_float` place players, but only if the total that the bound promised at the
    start stays within reach. What they refuse once, they will always refuse for those kinds.
    """

    def __init__(
        self, players: Sequence[Entrant], costs: Costs, floaters: int, may_float: Iterable[Entrant]
    ) -> None:
        sizes = clique_sizes(player for player in players if player.cliques >= FIRST_FORBIDDEN)
        large = [bit for bit, size in sizes.items() if bit >= FIRST_FORBIDDEN and size > 2]
        forbidden = nlargest(_FORBIDDEN_BANDS, large, key=sizes.__getitem__)
        mild, strong, absolute = (costs.of_colours(due, due) for due in _SAMPLES)
        self.weights = [mild, strong - mild, absolute - strong] * len(Side)
        self.weights += [costs.ceiling] * len(forbidden)

        prices = {player: costs.of_downfloater(player) for player in may_float} if floaters else {}
        index: dict[tuple[Bands, int | None], int] = {}
        self.kind_of: dict[Entrant, int] = {}
        for player in players:
            bands = _colour_bands(player.due)
            if forbidden:
                bands += tuple(int(player.cliques & bit > 0) for bit in forbidden)
            self.kind_of[player] = index.setdefault((bands, prices.get(player)), len(index))
        self.kinds = [Kind(*kind) for kind in index]

        counts = Counter(self.kind_of.values())
        self.stock = [counts[kind] for kind in range(len(index))]
        self.floaters = floaters
        pairs = (len(players) - floaters) // 2
        members = zip(*(kind.bands for kind in self.kinds), strict=True)
        self.excess = [sum(map(mul, band, self.stock, strict=False)) - pairs for band in members]
        # A forbidden group cuts across the colours, so simply suppose that the floaters are its.
        self.excess[_COLOUR_BANDS:] = [e - floaters for e in self.excess[_COLOUR_BANDS:]]
        self.total = self.left = self._least(self.excess, self.stock, floaters)

    def fork(self) -> Self:
        """A copy to experiment on."""
        return copy(self)

    def must_pair(self, players: Iterable[Entrant]) -> None:
        """Rule these players out as downfloaters."""
        self.stock = self.stock.copy()
        for player in players:
            self.stock[self.kind_of[player]] -= 1

    def try_pair(self, leader: Entrant, other: Entrant) -> bool:
        """Pair a leader, who was ruled out as a downfloater, with another player."""
        kind = self.kind_of[other]
        both, change = _effect_of_pair(
            self.kinds[self.kind_of[leader]].bands, self.kinds[kind].bands
        )
        return self._try(
            kind, change, sum(map(mul, both, self.weights, strict=False)), self.floaters
        )

    def try_float(self, player: Entrant) -> bool:
        kind = self.kind_of[player]
        bands, price = self.kinds[kind]
        if price is None or not self.floaters:
            return False
        change = [-member if band < _COLOUR_BANDS else 0 for band, member in enumerate(bands)]
        return self._try(kind, change, price, self.floaters - 1)

    def _try(self, kind: int, change: Sequence[int], cost: int, floaters: int) -> bool:
        excess, stock = list(map(add, self.excess, change, strict=False)), self.stock.copy()
        stock[kind] -= 1
        left = self._least(excess, stock, floaters)
        if left is None or self.left is None or cost + left > self.left:
            return False
        self.excess, self.stock, self.floaters, self.left = excess, stock, floaters, left
        return True

    def _least(self, excess: list[int], stock: list[int], floaters: int) -> int | None:
        """The bound, or `None` if too few may float.

        Taking the best downfloater each time is exact, since any two colour bands are nested or
        disjoint.
        """
        cost = 0
        while floaters:
            relief = [
                weight if e > 0 else 0
                for weight, e in zip(self.weights[:_COLOUR_BANDS], excess, strict=False)
            ]
            offers = [
                (price - sum(map(mul, bands, relief, strict=False)), kind, price)
                for kind, (bands, price) in enumerate(self.kinds)
                if price is not None and stock[kind] > 0
            ]
            if not offers:
                return None
            _, kind, price = min(offers)
            bands = self.kinds[kind].bands[:_COLOUR_BANDS]
            taken = min(
                floaters, stock[kind], *(e for e in map(mul, excess, bands, strict=False) if e > 0)
            )
            excess = [e - taken * b for e, b in zip(excess, bands, strict=False)] + excess[
                _COLOUR_BANDS:
            ]
            stock = stock.copy()
            stock[kind] -= taken
            cost, floaters = cost + taken * price, floaters - taken
        return cost + sum(
            weight * e for weight, e in zip(self.weights, excess, strict=False) if e > 0
        )

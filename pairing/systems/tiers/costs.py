"""What makes one round better than another, and the matching that finds the best."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, Protocol

from pairing.matching import MAX_WEIGHT_BITS, best_matching
from pairing.systems.tiers.entrants import Entrant

_LOT_BITS = 32


class Cost(NamedTuple):
    """What a game or the bye costs. Each total counts for more than all those after it."""

    forbidden: int = 0
    rematch: int = 0
    earlier_byes: int = 0
    colour_rule: int = 0
    unpublished: int = 0
    bye_points: int = 0
    squared_gap: int = 0
    changed: int = 0
    breaks_stand_in: int = 0
    colour_wish: int = 0

    @property
    def breaks_a_rule(self) -> bool:
        return bool(self.forbidden or self.rematch or self.earlier_byes or self.colour_rule)


class Prices(Protocol):
    """The costs of one kind of repair. The players may be stand-ins, which borrow real ids."""

    def game(self, first: Entrant, second: Entrant) -> Cost: ...

    def bye(self, player: Entrant) -> Cost: ...


def game_cost(first: Entrant, second: Entrant, *, changed: bool = False) -> Cost:
    """The cost of a game that has not been published."""
    return Cost(
        forbidden=first.is_barred_from(second),
        rematch=first.has_met(second),
        colour_rule=first.needs_side_of(second),
        unpublished=1,
        squared_gap=(second.points - first.points) ** 2,
        changed=changed,
        colour_wish=first.due is not None and first.due is second.due,
    )


def cheapest_matching(
    size: int, costs: Mapping[tuple[int, int], Cost], rng: Random
) -> dict[int, int]:
    """Each vertex's partner. Forbidden games, which can be most, are tried only if they must be."""
    allowed = {edge: cost for edge, cost in costs.items() if not cost.forbidden}
    partners = _solve(size, allowed, rng)
    return partners if len(partners) == size else _solve(size, costs, rng)


def _solve(size: int, costs: Mapping[tuple[int, int], Cost], rng: Random) -> dict[int, int]:
    """Fold each cost into one weight, whose lowest bits are a lot.

    The lot leaves ties to the seed, where they would otherwise be the library's to break.
    """
    most_edges = size // 2
    folded = dict.fromkeys(costs.values(), 0)
    for position, values in enumerate(zip(*folded, strict=True)):
        least = min(values)
        radix = most_edges * (max(values) - least) + 1
        folded = {cost: weight * radix + cost[position] - least for cost, weight in folded.items()}
    worst = max(folded.values(), default=0)
    room = MAX_WEIGHT_BITS - (worst + 1).bit_length() - most_edges.bit_length()
    lot_bits = max(0, min(_LOT_BITS, room))
    step = most_edges << lot_bits
    edges = [
        (low, high, (worst - folded[cost]) * step + rng.getrandbits(lot_bits))
        for (low, high), cost in costs.items()
    ]
    return best_matching(size, edges)

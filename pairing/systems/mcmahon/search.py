"""The cheapest round.

A small field is one weighted matching. A large one is cut at its large score groups, the hubs:
each stretch between two hubs is paired with a few of their members, and then each hub by itself.

That is accepted only with proof that nothing vital was lost. A game across a hub costs at least
as much as two games that end in it, so no round beats the sum of the stretches' optima against
hubs of strangers. If a stretch misses its optimum, or a hub has a fault inside, the hub is given
up and its stretches are joined.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from operator import attrgetter
from random import Random

from pairing.matching import MAX_WEIGHT_BITS, best_matching
from pairing.systems.mcmahon.costs import Cost, Costs, Pair
from pairing.systems.mcmahon.entrants import Entrant

WHOLE_FIELD = 64
SMALLEST_HUB = 12
_SPARE_FLOATERS = 6
_GAMES_AT_ONCE = 16
_NOTHING = Cost()

type _Price = Callable[[Entrant, Entrant], Sequence[int]]


def best_pairs(field: Sequence[Entrant], costs: Costs, chance: Random) -> list[Pair]:
    hubs = [score for score, group in costs.groups.items() if len(group) >= SMALLEST_HUB]
    if len(field) <= WHOLE_FIELD:
        hubs = []
    while True:
        attempt = _Attempt(field, costs, hubs, chance)
        if not attempt.failed:
            return attempt.pairs
        hubs = [score for score in hubs if score not in attempt.failed]


class _Attempt:
    """A round cut at these hubs. It stands if none of them has `failed`."""

    def __init__(
        self, field: Sequence[Entrant], costs: Costs, hubs: list[int], chance: Random
    ) -> None:
        self.field, self.costs, self.chance = field, costs, chance
        self.waiting = {score: costs.groups[score] for score in hubs}
        self.pairs: list[Pair] = []
        self.failed: set[int] = set()
        for upper, lower in pairwise([None, *hubs, None]):
            self._pair_stretch(upper, lower)
        for score in hubs:
            self._pair_hub(score)

    def _pair_stretch(self, upper: int | None, lower: int | None) -> None:
        above = sum(upper is not None and each.group >= upper for each in self.field)
        below = sum(lower is not None and each.group <= lower for each in self.field)
        inside = self.field[above : len(self.field) - below]
        if not inside and not above % 2:
            return
        # Two who go to the same hub would rather meet each other, unless they clash.
        most = self._most_clashes(inside) + 1 if self.waiting else 0
        ends = {hub: n % 2 for hub, n in ((upper, above), (lower, below)) if hub is not None}
        floaters = [
            each
            for hub, odd in ends.items()
            for each in self._floaters(hub, most + _SPARE_FLOATERS, odd, down=hub == upper)
        ]
        pairs = self._match([*inside, *floaters], self.costs.of, ends)
        self.pairs += pairs
        gone = {each.id for pair in pairs for each in pair}
        for hub in ends:
            self.waiting[hub] = [each for each in self.waiting[hub] if each.id not in gone]
        if ends and not self._is_optimum(pairs, inside, ends, most):
            self.failed.add(min(ends, key=lambda hub: len(self.costs.groups[hub])))

    def _most_clashes(self, entrants: Sequence[Entrant]) -> int:
        clashes = [0] * len(entrants)
        for (i, higher), (j, lower) in combinations(enumerate(entrants), 2):
            if self.costs.clash(higher, lower):
                clashes[i] += 1
                clashes[j] += 1
        return max(clashes, default=0)

    def _floaters(self, hub: int, count: int, odd: int, *, down: bool) -> list[Entrant]:
        """Those best suited to leave the hub, in a number that leaves the rest able to pair."""
        best = sorted(self.waiting[hub], key=lambda each: self.costs.floating(each, down))[:count]
        return best[: len(best) - (len(best) + odd) % 2]

    def _is_optimum(
        self, pairs: list[Pair], inside: Sequence[Entrant], ends: dict[int, int], most: int
    ) -> bool:
        cost = self._vital(pairs)
        # Without any clash, the best would be to pair neighbours.
        scores = [each.group for each in inside] + [hub for hub, odd in ends.items() if odd]
        line = [_stranger(score) for score in sorted(scores, reverse=True)]
        if cost == self._vital(zip(line[::2], line[1::2], strict=True)):
            return True
        counts = {hub: most + (most + odd) % 2 for hub, odd in ends.items()}
        strangers = [_stranger(hub) for hub, count in counts.items() for _ in range(count)]
        return cost == self._vital(self._match([*inside, *strangers], self.costs.vital_of, ends))

    def _vital(self, pairs: Iterable[Pair]) -> tuple[int, ...]:
        return self.costs.to_prove(self.costs.vital(pairs))

    def _pair_hub(self, hub: int) -> None:
        pairs = [
            pair
            for part in self._parts(self.waiting[hub])
            for pair in self._match(part, self.costs.of)
        ]
        self.pairs += pairs
        if any(self._vital(pairs)):
            self.failed.add(hub)

    def _parts(self, group: list[Entrant]) -> Iterator[list[Entrant]]:
        """The group in parts that are quick to match, each made of games that the seeding wants."""
        top, bottom = group[: len(group) // 2], group[len(group) // 2 :]
        if self.costs.seeding == "fold":
            bottom.reverse()
        elif self.costs.seeding == "random":
            self.chance.shuffle(bottom)
        count = max(len(top) // _GAMES_AT_ONCE, 1)
        for start, end in pairwise(len(top) * part // count for part in range(count + 1)):
            yield top[start:end] + bottom[start:end]

    def _match(
        self, entrants: list[Entrant], price: _Price, hubs: Container[int] = ()
    ) -> list[Pair]:
        """The cheapest way to pair them. Two members of one of `hubs` are left unpaired instead."""

        def stay(higher: Entrant, lower: Entrant) -> bool:
            return higher.group == lower.group and higher.group in hubs

        entrants.sort(key=attrgetter("place"))
        entrants.sort(key=attrgetter("group"), reverse=True)
        # The solver settles ties by the vertices' numbers, so these are what chance decides.
        vertices = self.chance.sample(range(len(entrants)), len(entrants))
        prices = [_NOTHING if stay(*two) else price(*two) for two in combinations(entrants, 2)]
        weights = _weights(prices, len(entrants) // 2)
        edges = [(*ends, w) for ends, w in zip(combinations(vertices, 2), weights, strict=True)]
        if self.costs.seeding == "random":
            self.chance.shuffle(edges)
        index = {vertex: number for number, vertex in enumerate(vertices)}
        matched = ((index[a], index[b]) for a, b in best_matching(len(entrants), edges).items())
        pairs = [(entrants[a], entrants[b]) for a, b in sorted(matched) if a < b]
        return [pair for pair in pairs if not stay(*pair)]


def _stranger(group: int) -> Entrant:
    """Someone who has met nobody, under an id that no player has."""
    return Entrant(-1, group)


def _weights(prices: Sequence[Sequence[int]], games: int) -> list[int]:
    """Each price as one number, heaviest for the cheapest.

    In a matching of many hundreds the last parts may not fit the solver, and are left out.
    """
    weights, span = [0] * len(prices), 1
    for part in zip(*prices, strict=False):
        worst = max(part)
        base = worst * games + 1
        span *= base
        if span.bit_length() > MAX_WEIGHT_BITS:
            break
        if worst:
            weights = [w * base + worst - cost for w, cost in zip(weights, part, strict=True)]
    return weights

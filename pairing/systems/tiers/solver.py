"""The cheapest round near a given one, found without matching the whole field.

The sound games inside a tier are nearly all alike, so they stay out of the matching, in a
*reserve*. A *stand-in* game takes their place: two imaginary players who may meet anybody that one
of the reserve may. Whatever could be gained by breaking up real games can be gained by breaking up
the stand-in, because a chain of swaps through two games of one tier splits into two chains through
one game each. So a best matching that leaves every stand-in whole is the best round of the whole
field. Until it does, real games are let in wherever a stand-in was broken up.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain
from random import Random

from pairing.systems.tiers.costs import Prices
from pairing.systems.tiers.entrants import Entrant, Pair, Plan
from pairing.systems.tiers.part import Part


@dataclass(eq=False)
class _Reserve:
    """Sound games that are level on points, most useful first."""

    pairs: list[Pair] = field(default_factory=list)
    let_in: int = 0

    def stand_ins(self) -> list[Pair]:
        """Each end has the best claim to the bye of all, and only the bans that its side shares.

        If the ends differ, two chains split only when they run the same way, so it takes two games.
        """
        byes = _fewest_byes(self.pairs[0])
        bans = [set.intersection(*(pair[end].kept_apart for pair in self.pairs)) for end in (0, 1)]
        return [
            (
                Entrant(a.id, a.points, byes, set(), bans[0]),
                Entrant(b.id, b.points, byes, set(), bans[1]),
            )
            for a, b in self.pairs[: 1 if bans[0] == bans[1] else 2]
        ]

    def bars(self, player: Entrant) -> bool:
        return all(map(player.is_barred_from, chain.from_iterable(self.pairs)))

    def release(self) -> list[Pair]:
        """Twice as many games each time, which keeps the number of solves logarithmic."""
        count = self.let_in + 1
        released, self.pairs = self.pairs[:count], self.pairs[count:]
        self.let_in += count
        return released


def cheapest_round(start: Plan, prices: Prices, rng: Random) -> Plan:
    """The round of least cost, of all that these players could play, colour wishes aside."""
    if not start.pairs:
        return start
    loose, reserves = _split(start.pairs, prices)
    while True:
        stand_ins = {pair: each for each in reserves if each.pairs for pair in each.stand_ins()}
        real = Plan(loose, start.bye)
        shut_out = {
            (player, end)
            for pair, reserve in stand_ins.items()
            for player in filter(reserve.bars, real.players())
            for end in pair
        }
        best = Part(real, list(stand_ins), shut_out, prices).solve(rng)
        opponents = best.opponents()
        broken = [each for (a, b), each in stand_ins.items() if opponents.get(a) is not b]
        if not broken:
            break
        for reserve in dict.fromkeys(broken):
            loose += reserve.release()
    imaginary = set(chain.from_iterable(stand_ins))
    matched = [pair for pair in best.pairs if pair[0] not in imaginary]
    return Plan(matched + [pair for reserve in reserves for pair in reserve.pairs], best.bye)


def _split(pairs: list[Pair], prices: Prices) -> tuple[list[Pair], list[_Reserve]]:
    """The games that must be matched anew, and the reserves, with the largest ban on one side."""
    bans = Counter(ban for pair in pairs for each in pair for ban in each.kept_apart)
    largest = max(bans, key=bans.__getitem__, default=None)
    loose = []
    reserves: dict[tuple[int, int], _Reserve] = defaultdict(_Reserve)
    for first, second in pairs:
        cost = prices.game(first, second)
        if first.points != second.points or cost.breaks_a_rule:
            loose.append((first, second))
        else:
            pair = (second, first) if largest in second.kept_apart else (first, second)
            reserves[first.points, cost.unpublished].pairs.append(pair)
    for reserve in reserves.values():
        reserve.pairs.sort(key=lambda pair: (_fewest_byes(pair), _restrictions(pair)))
    return loose, list(reserves.values())


def _fewest_byes(pair: Pair) -> int:
    return min(pair[0].byes, pair[1].byes)


def _restrictions(pair: Pair) -> int:
    return len(pair[0].kept_apart) + len(pair[1].kept_apart)

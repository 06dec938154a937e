"""The cheapest round near a given one, found without matching the whole field.

The sound games inside a tier are nearly all alike, so they stay out of the matching, in a
*reserve*. A *stand-in* game takes their place: two imaginary players who may meet anybody that one
of the reserve may. Whatever could be gained by breaking up real games can be gained by breaking up
the stand-in, because a chain of swaps through two games of one tier splits into two chains through
one game each. So a best matching that leaves every stand-in whole is the best round of the whole
field. Until it does, real games are let in wherever a stand-in was broken up.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations
from random import Random

from pairing.systems.tiers.costs import Cost, Prices, cheapest_matching
from pairing.systems.tiers.entrants import Entrant, Pair, Plan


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
        best = _Part(Plan(loose, start.bye), stand_ins, prices).solve(rng)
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


class _Part:
    """The loose players and the stand-ins, in rising order of points."""

    def __init__(self, loose: Plan, stand_ins: dict[Pair, _Reserve], prices: Prices) -> None:
        self.prices = prices
        self.has_bye = loose.bye is not None
        self.games = [*loose.pairs, *stand_ins]
        self.stand_in_partner = Plan(list(stand_ins), None).opponents()
        real = [*chain.from_iterable(loose.pairs), *filter(None, [loose.bye])]
        self.players = sorted([*real, *self.stand_in_partner], key=lambda each: each.points)
        self.shut_out = {
            (player, end)
            for pair, reserve in stand_ins.items()
            for player in real
            if player.kept_apart and reserve.bars(player)
            for end in pair
        }

    def solve(self, rng: Random) -> Plan:
        players, bye_seat = self.players, len(self.players)
        costs = {
            (low, high): self._cost(players[low], players[high]) for low, high in self._edges()
        }
        if self.has_bye:
            costs |= {(n, bye_seat): self.prices.bye(each) for n, each in enumerate(players)}
        partners = cheapest_matching(bye_seat + self.has_bye, costs, rng)
        pairs = [
            (player, players[partners[index]])
            for index, player in enumerate(players)
            if index < partners[index] < bye_seat
        ]
        return Plan(pairs, players[partners[bye_seat]] if self.has_bye else None)

    def _cost(self, first: Entrant, second: Entrant) -> Cost:
        cost = self.prices.game(first, second)
        partner = self.stand_in_partner
        if (first not in partner and second not in partner) or partner.get(first) is second:
            return cost
        shut_out = (first, second) in self.shut_out or (second, first) in self.shut_out
        return cost._replace(forbidden=cost.forbidden or shut_out, breaks_stand_in=1)

    def _edges(self) -> Iterable[tuple[int, int]]:
        """The games worth trying. Those at the start are all there, so a round always exists."""
        everyone = range(len(self.players))
        if not all(self.prices.game(*pair).unpublished for pair in self.games):
            return combinations(everyone, 2)  # Any gap is better than changing one more game.
        place = dict(zip(self.players, everyone, strict=True))
        edges = dict.fromkeys(
            (one, other) if one < other else (other, one)
            for one, reach in enumerate(self._reaches())
            for other in reach
            if other != one
        )
        return edges | {
            (min(both), max(both)): None for both in ((place[a], place[b]) for a, b in self.games)
        }

    def _reaches(self) -> Iterator[range]:
        """For each player, some places. No best round has a game out of both its players' reach.

        A game across a player is dearer than swapping with that player's game, unless the swap
        breaks a rule. So it passes no stand-in, and at most two players for each clash of either
        of its own, and the bye.
        """
        points = [each.points for each in self.players]
        stops = sorted({points[0], points[-1], *(each.points for each in self.stand_in_partner)})
        choosy = set(chain.from_iterable(self.shut_out))
        choosy.update(each for each in self.players if self._shares_a_ban_with_a_stand_in(each))
        for player, clashes in zip(self.players, _most_clashes(self.players), strict=True):
            if player in choosy:
                yield range(len(points))
                continue
            passed = 4 * clashes + 1
            low = max(_below(points, player.points, passed), _below(stops, player.points))
            high = min(_above(points, player.points, passed), _above(stops, player.points))
            yield range(bisect_left(points, low), bisect_right(points, high))

    def _shares_a_ban_with_a_stand_in(self, player: Entrant) -> bool:
        return bool(player.kept_apart) and any(map(player.is_barred_from, self.stand_in_partner))


def _most_clashes(players: Sequence[Entrant]) -> Iterator[int]:
    """For each player, at most how many of the others they may not meet."""
    ids = {each.id for each in players}
    bans = Counter(ban for each in players for ban in each.kept_apart)
    sides = Counter(each.must_have for each in players if each.must_have)
    for each in players:
        barred = sum(bans[ban] - 1 for ban in each.kept_apart)
        yield len(each.met & ids) + barred + (sides[each.must_have] if each.must_have else 0)


def _below(values: Sequence[int], value: int, passed: int = 0) -> int:
    return values[max(bisect_left(values, value) - 1 - passed, 0)]


def _above(values: Sequence[int], value: int, passed: int = 0) -> int:
    return values[min(bisect_right(values, value) + passed, len(values) - 1)]

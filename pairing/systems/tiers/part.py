"""One matching of some of the field, over only the games that could be in its best round."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from random import Random

from pairing.systems.tiers.costs import Cost, Prices, cheapest_matching
from pairing.systems.tiers.entrants import Entrant, Pair, Plan

type _Edge = tuple[int, int]


class Part:
    """Real players and stand-ins, in rising order of points.

    `shut_out` has each real player with each stand-in that they may not meet.
    """

    def __init__(
        self, real: Plan, stand_ins: list[Pair], shut_out: set[Pair], prices: Prices
    ) -> None:
        self.prices = prices
        self.shut_out = shut_out
        self.has_bye = real.bye is not None
        self.stand_in_partner = Plan(stand_ins, None).opponents()
        self.players = sorted([*real.players(), *self.stand_in_partner], key=lambda one: one.points)
        place = {player: index for index, player in enumerate(self.players)}
        self.games = [_edge(place[a], place[b]) for a, b in real.pairs + stand_ins]
        self.size = len(self.players) + self.has_bye

    def solve(self, rng: Random) -> Plan:
        """The starting games are always tried, so there always is a round."""
        published = {n for game in self.games if not self._cost(*game).unpublished for n in game}
        if published:
            partners = self._match_around(published, rng)
        else:
            reaches = enumerate(self._reaches())
            near = (_edge(one, other) for one, reach in reaches for other in reach if other != one)
            partners = cheapest_matching(self.size, self._costs(near), rng)
        players, bye_seat = self.players, len(self.players)
        pairs = [
            (player, players[partners[index]])
            for index, player in enumerate(players)
            if index < partners[index] < bye_seat
        ]
        return Plan(pairs, players[partners[bye_seat]] if self.has_bye else None)

    def _match_around(self, published: set[int], rng: Random) -> dict[int, int]:
        """A new game between players of two published games is seldom needed.

        One wildcard takes the place of them all: two more seats, which join any two such players
        at the least that a new game can cost. Only if it is used are the real ones tried.
        """
        everyone = range(len(self.players))
        stranded = (one for one in everyone if one not in published)
        costs = self._costs(_edge(one, n) for one in stranded for n in everyone if n != one)
        left, right = self.size, self.size + 1
        costs[left, right] = Cost()
        for one in sorted(published):
            costs[one, left], costs[one, right] = Cost(unpublished=1), Cost(breaks_stand_in=1)
        partners = cheapest_matching(self.size + 2, costs, rng)
        if partners[left] == right:
            return partners
        return cheapest_matching(self.size, self._costs(combinations(everyone, 2)), rng)

    def _costs(self, edges: Iterable[_Edge]) -> dict[_Edge, Cost]:
        costs = {edge: self._cost(*edge) for edge in dict.fromkeys(chain(self.games, edges))}
        if self.has_bye:
            bye_seat = len(self.players)
            costs |= {(n, bye_seat): self.prices.bye(each) for n, each in enumerate(self.players)}
        return costs

    def _cost(self, low: int, high: int) -> Cost:
        first, second = self.players[low], self.players[high]
        cost = self.prices.game(first, second)
        partner = self.stand_in_partner
        if (first not in partner and second not in partner) or partner.get(first) is second:
            return cost
        shut_out = (first, second) in self.shut_out or (second, first) in self.shut_out
        return cost._replace(forbidden=cost.forbidden or shut_out, breaks_stand_in=1)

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


def _edge(one: int, other: int) -> _Edge:
    return (one, other) if one < other else (other, one)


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

"""The general search: a bracket's best candidate, by maximum-weight matching.

An edge weighs what its pair saves on leaving both players unpaired. Digits below the criteria then
choose the candidate that articles 3 and 4 generate first. There are too many of those for one
weight, so they are settled a batch at a time.
"""

from collections.abc import Sequence, Set
from itertools import chain

from pairing.matching import MAX_WEIGHT_BITS, Edge, heaviest_matching
from pairing.systems.dutch.criteria import Candidate, Costs
from pairing.systems.dutch.entrants import Entrant
from pairing.systems.dutch.outlook import Horizon

type Wish = tuple[int, bool]
"""A vertex, and whether an earlier candidate has it as the leader of a pair or not."""


def solve(
    players: Sequence[Entrant], score: int, horizon: Horizon, leaders: Set[Entrant] | None = None
) -> Candidate | None:
    """The best candidate within the horizon, and of equals the first (3.8.1), if there is one.

    If `leaders` are given, nobody else may be the higher-ranked player of a pair.
    """
    ahead = len(horizon.groups[0]) if horizon.groups else 0
    may_lead = {a for a, player in enumerate(players) if leaders is None or player in leaders}

    def search(gives_bye: bool) -> Candidate | None:
        costs = Costs(players, score, ahead=ahead, gives_bye=gives_bye)
        return _first_of_the_best(_Graph(players, may_lead, costs, horizon))

    gives_bye = horizon.gives_bye(score) and horizon.needed == 1
    candidate = search(gives_bye)
    if candidate and gives_bye and len(candidate.downfloaters) > 1:  # C9 does not apply after all.
        return search(gives_bye=False)
    return candidate


def _first_of_the_best(graph: _Graph) -> Candidate | None:
    # 4.4.2: the set of players moved down that has the first BSN in which two sets differ.
    moved = range(graph.moved)
    graph.settle(moved, [(vertex, True) for vertex in moved])
    if not graph.is_complete():
        return None

    remainder = [vertex for vertex in range(graph.moved, graph.size) if vertex not in graph.fixed]
    pairs = sum(map(graph.leads, remainder))
    if pairs and len(remainder) > 2:
        # 4.3.2: the fewest players exchanged; the smallest difference of the sums of their BSNs;
        # the highest BSN leaving S1; the lowest BSN entering it.
        per_exchange = pairs * len(remainder)
        tolls = {
            vertex: bsn + per_exchange * (bsn >= pairs) for bsn, vertex in enumerate(remainder)
        }
        leaving = [(vertex, False) for vertex in reversed(remainder[:pairs])]
        entering = [(vertex, True) for vertex in remainder[pairs:-1]]
        graph.settle(remainder[:-1], leaving + entering, tolls, (pairs + 1) * per_exchange)
    return graph.candidate()


class _Graph:
    """The bracket's players in ranking order, then the lower players, the stand-ins and the bye."""

    def __init__(
        self, players: Sequence[Entrant], may_lead: Set[int], costs: Costs, horizon: Horizon
    ) -> None:
        self.size, self.may_lead = len(players), may_lead
        self.moved = sum(player.score > costs.score for player in players)
        self.vertices = [*players, *chain.from_iterable(horizon.groups)]
        self.next_end = self.size + (len(horizon.groups[0]) if horizon.groups else 0)
        self.count = len(self.vertices) + horizon.stand_ins + (horizon.bye is not None)
        self.required = range(0 if horizon.whole_field else len(self.vertices), self.count)
        self.premium = costs.ceiling  # For pairing a required vertex. It outweighs all criteria.
        self.premiums = [self.premium * (vertex in self.required) for vertex in range(self.count)]
        self.inside = self._edges_inside(costs)
        self.outside = self._edges_below(costs) + self._edges_out_of_sight(horizon)
        self.partners: dict[int, int] = {}
        self.fixed: dict[int, int] = {}

    def _edges_inside(self, costs: Costs) -> list[Edge]:
        players = self.vertices[: self.size]
        saved = [costs.of_downfloater(p) + self.premiums[a] for a, p in enumerate(players)]
        return [
            (a, b, saved[a] + saved[b] - costs.of_pair(players[a], players[b]))
            for a in self.may_lead
            for b in range(max(a + 1, self.moved), self.size)  # 3.3.3: no two moved down.
            if players[a].can_meet(players[b])
        ]

    def _edges_below(self, costs: Costs) -> list[Edge]:
        if self.next_end == self.size:
            return []
        vertices, premiums = self.vertices, self.premiums
        saved = [costs.of_floating_on(player) for player in vertices[: self.next_end]]
        return [
            (a, b, premiums[a] + premiums[b] + (saved[a] + saved[b] if b < self.next_end else 0))
            for b in range(self.size, len(vertices))
            for a in range(b)
            if vertices[b].can_meet(vertices[a])
        ]

    def _edges_out_of_sight(self, horizon: Horizon) -> list[Edge]:
        premiums, start = self.premiums, len(self.vertices)
        crowd = horizon.out_of_sight.crowd
        welcome = [a for a, player in enumerate(self.vertices) if not player.cliques & crowd]
        # Stand-ins are all alike, so the nth need only reach those who can be the nth to be taken.
        reach = len(welcome) - horizon.stand_ins + 1
        edges = [(a, start + n) for n in range(horizon.stand_ins) for a in welcome[n : n + reach]]
        if bye := horizon.bye:
            edges += [(a, self.count - 1) for a in range(start) if bye.can_meet(self.vertices[a])]
        return [(a, b, premiums[a] + premiums[b]) for a, b in edges]

    def leads(self, vertex: int) -> bool:
        return vertex < self.partners.get(vertex, -1) < self.size

    def is_complete(self) -> bool:
        return all(vertex in self.partners for vertex in self.required)

    def settle(
        self,
        group: Sequence[int],
        wishes: list[Wish],
        tolls: dict[int, int] | None = None,
        toll_limit: int = 1,
    ) -> None:
        """Decide who in the group leads a pair, and then whom each of them meets.

        The leaders' `tolls` are kept as low as possible, and then the wishes granted in order. The
        first transposition (4.2) then gives each leader in turn the first opponent possible.
        """
        waiting = group = [vertex for vertex in group if vertex in self.may_lead]
        wishes = [wish for wish in wishes if wish[0] in self.may_lead]
        while True:
            limit = toll_limit if wishes else 1
            weighed, seated = self._batch(len(wishes), len(waiting), limit)
            self._match(wishes[:weighed], waiting[:seated], tolls if wishes else None, limit)
            leaders = [vertex for vertex in group if self.leads(vertex)]
            if leaders == group[: len(leaders)]:  # No set of leaders comes earlier.
                weighed = len(wishes)
            decided, wishes = [vertex for vertex, _ in wishes[:weighed]], wishes[weighed:]
            done, waiting = waiting[:seated], waiting[seated:]
            if not wishes:
                waiting = list(filter(self.leads, waiting))
            if waiting or wishes or tolls is None:
                self._hold(decided, done)
            if not waiting and not wishes:
                return

    def _batch(self, wishes: int, leaders: int, toll_limit: int) -> tuple[int, int]:
        """How many wishes, and how many leaders' opponents, fit below the criteria."""
        room = MAX_WEIGHT_BITS - (4 * self.premium * toll_limit).bit_length()
        per_leader = self.size.bit_length()
        if room < per_leader:  # The criteria alone need the slower matching, which has no limit.
            return wishes, leaders
        return min(wishes, room), max(0, room - wishes) // per_leader

    def _match(
        self, wishes: list[Wish], leaders: list[int], tolls: dict[int, int] | None, toll_limit: int
    ) -> None:
        for_leading, per_place, unit = [0] * self.size, [0] * self.size, 1
        for vertex in reversed(leaders):
            per_place[vertex] = unit
            unit *= self.size
        for vertex, wanted in reversed(wishes):
            for_leading[vertex] = unit if wanted else -unit
            unit *= 2
        for vertex, toll in (tolls or {}).items():
            for_leading[vertex] -= toll * unit
        unit *= toll_limit
        edges = [(a, b, w * unit + for_leading[a] - per_place[a] * b) for a, b, w in self.inside]
        edges += [(a, b, weight * unit) for a, b, weight in self.outside]
        self.partners = heaviest_matching(self.count, edges) | self.fixed

    def _hold(self, decided: list[int], seated: list[int]) -> None:
        """Keep, from now on, whether the decided vertices lead, and the pairs of the seated."""
        for vertex in filter(self.leads, seated):
            self.fixed |= {vertex: self.partners[vertex], self.partners[vertex]: vertex}
        leading = set(filter(self.leads, decided))
        no_leader = self.fixed.keys() | set(decided) - leading
        no_follower = self.fixed.keys() | leading
        self.inside = [
            (a, b, weight + self.premium if a in leading else weight)
            for a, b, weight in self.inside
            if a not in no_leader and b not in no_follower
        ]
        self.outside = [edge for edge in self.outside if edge[0] not in no_follower]

    def candidate(self) -> Candidate:
        vertices, partners = self.vertices, self.partners
        pairs = [(vertices[a], vertices[partners[a]]) for a in range(self.size) if self.leads(a)]

        def left_by(end: int) -> list[Entrant]:
            return [vertices[a] for a in range(end) if partners.get(a, end) >= end]

        return Candidate(pairs, left_by(self.size), left_by(self.next_end))

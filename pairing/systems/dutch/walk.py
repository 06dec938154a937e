"""The short cut: follow the order of generation, guided by a lower bound on the cost.

Each step takes the earliest choice that leaves the bound within reach. So if some candidate that
starts with these steps meets the bound, it is the best, and no equal one comes before it. If the
walk sticks, the general search redoes its last steps. Without that proof there is no answer.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pairing.systems.dutch.bound import Bound
from pairing.systems.dutch.completion import largest_clique
from pairing.systems.dutch.criteria import Candidate, Costs
from pairing.systems.dutch.entrants import KEPT_APART, Entrant, Pair
from pairing.systems.dutch.outlook import Horizon
from pairing.systems.dutch.solver import solve

if TYPE_CHECKING:
    from pairing.systems.dutch.transport import Transport

# Below these sizes, a search of the whole bracket is about as quick. They never affect the result.
PAIRS_WORTH_KEEPING = 4
PLAYERS_WORTH_A_TRANSPORT = 100


class _Walk(NamedTuple):
    """The bound, the pairs made, and the leaders chosen in the bracket and in its remainder."""

    bound: int | None
    pairs: list[Pair]
    s1: list[Entrant]
    s1_of_remainder: list[Entrant]


def short_cut(players: Sequence[Entrant], score: int, horizon: Horizon) -> Candidate | None:
    """What `solve` would give, if that can be proved without searching the whole bracket."""
    floaters, may_float = _downfloaters(players, score, horizon)
    costs = Costs(players, score, gives_bye=floaters == 1 and horizon.gives_bye(score))
    walk = _Walker(costs, may_float).through(players, floaters)
    if walk.bound is None:
        return None
    for candidate in _endings(players, score, horizon, walk):
        if (
            len(candidate.downfloaters) == floaters
            and costs.of(candidate.pairs, candidate.downfloaters) == walk.bound
            and _is_best_for_next_bracket(candidate, score, horizon)
        ):
            return candidate
    return None


def _downfloaters(
    players: Sequence[Entrant], score: int, horizon: Horizon
) -> tuple[int, Sequence[Entrant]]:
    """How many must float down at the least (C6), and who they can then be."""
    moved = [player for player in players if player.score > score]
    clique, surplus = largest_clique(players)
    surplus_moved = 2 * len(moved) - len(players)
    floaters = max(horizon.needed, surplus, surplus_moved)
    may_float = moved if floaters == surplus_moved else players
    if floaters == surplus:
        may_float = [player for player in may_float if player.cliques & clique]
    if floaters == horizon.needed and (crowd := horizon.below.crowd):
        may_float = [player for player in may_float if not player.cliques & crowd]
    if floaters == 1 and horizon.bye and horizon.gives_bye(score):
        may_float = list(filter(horizon.bye.can_meet, may_float))
    return floaters, may_float


class _Walker:
    """Walks by counting and, where that misleads in a large bracket, again by a transport."""

    def __init__(self, costs: Costs, may_float: Sequence[Entrant]) -> None:
        self.costs, self.may_float = costs, may_float

    def through(self, players: Sequence[Entrant], floaters: int) -> _Walk:
        costs = self.costs
        moved = [player for player in players if player.score > costs.score]
        residents = players[len(moved) :]
        bound = Bound(players, costs, floaters, self.may_float)
        lead = players[0].score - costs.score  # Counting supposes that nobody floats up again.
        fresh = [each for each in residents if not costs.of_upfloat(each, lead)] if moved else []
        walk = _pair_moved_down(moved, fresh, bound)
        misled = len(walk.pairs) < len(walk.s1) and len(players) >= PLAYERS_WORTH_A_TRANSPORT
        if misled:
            walk = _pair_moved_down(moved, residents, self._transport(moved, residents, floaters))
        if walk.bound is None or len(walk.pairs) < len(walk.s1):
            return walk
        taken = {resident for _, resident in walk.pairs}
        remainder = [player for player in residents if player not in taken]
        if misled:
            bound = Bound(remainder, costs, floaters - len(moved) + len(walk.s1), self.may_float)
        s1, s2 = _first_exchange(remainder, bound)
        return walk._replace(
            pairs=walk.pairs + self._pair_halves(s1, s2, bound), s1_of_remainder=s1
        )

    def _pair_halves(self, s1: list[Entrant], s2: list[Entrant], bound: Bound) -> list[Pair]:
        promised = bound.left
        pairs = _transpose(s1, s2, bound)
        # Between two halves, counting is exact unless a forbidden group cuts across the colours.
        misled = bound.has_groups and len(s1) - len(pairs) >= PAIRS_WORTH_KEEPING
        if not misled or len(s1) + len(s2) < PLAYERS_WORTH_A_TRANSPORT:
            return pairs
        transport = self._transport(s1, s2, bound.floaters)
        return _transpose(s1, s2, transport) if transport.total == promised else []

    def _transport(
        self, leaders: Sequence[Entrant], others: Sequence[Entrant], floaters: int
    ) -> Transport:
        from pairing.systems.dutch.transport import Transport  # Few rounds need it.

        return Transport(leaders, others, self.costs, floaters, self.may_float)


def _pair_moved_down(
    moved: list[Entrant], residents: Sequence[Entrant], bound: Bound | Transport
) -> _Walk:
    if bound.total is None or not moved:
        return _Walk(bound.total, [], [], [])
    limbo = _last_to_float(moved, bound)  # 4.4.2
    s1 = [player for player in moved if player not in limbo]
    return _Walk(bound.total, _transpose(s1, residents, bound), s1, [])


def _first_exchange(remainder: list[Entrant], bound: Bound) -> tuple[list[Entrant], list[Entrant]]:
    """S1 and S2. No exchange (4.3.2) comes before the one of just those in S1 who have to float."""
    size = (len(remainder) - bound.floaters) // 2
    floating = _last_to_float(remainder, bound.fork())
    s1 = [player for player in remainder if player not in floating][:size]
    end = remainder.index(s1[-1]) + 1 if s1 else 0
    for player in floating.intersection(remainder[:end]):
        bound.try_float(player)
    return s1, remainder[end:]


def _last_to_float(players: Sequence[Entrant], bound: Bound | Transport) -> set[Entrant]:
    """Float the lowest-ranked of these players that the bound allows."""
    floating, refused = set(), set()
    for player in reversed(players):
        if not bound.floaters:
            break
        if bound.kind_of[player] in refused:
            continue
        if bound.try_float(player):
            floating.add(player)
        else:
            refused.add(bound.kind_of[player])
    return floating


def _transpose(
    s1: Sequence[Entrant], s2: Sequence[Entrant], bound: Bound | Transport
) -> list[Pair]:
    """4.2: give each leader the first opponent that the bound allows, until one finds nobody.

    Sets of opponents are bit masks, so that a refused kind or clique is passed over at once.
    """
    bound.must_pair(s1)
    kind_of = bound.kind_of
    members = [0] * len(bound.kinds)
    alike: dict[int, int] = {}
    for place, player in enumerate(s2):
        members[kind_of[player]] |= 1 << place
        if player.cliques:
            alike[player.cliques] = alike.get(player.cliques, 0) | 1 << place
    free = (1 << len(s2)) - 1
    suitable = [free] * len(bound.kinds)
    pairs: list[Pair] = []
    for leader in s1:
        kind = kind_of[leader]
        options = free & suitable[kind]
        while first := options & -options:
            other = s2[first.bit_length() - 1]
            if not leader.can_meet(other):
                options &= ~(alike[other.cliques] if leader.cliques & other.cliques else first)
            elif bound.try_pair(leader, other):
                break
            else:
                suitable[kind] &= ~members[kind_of[other]]
                options &= suitable[kind]
        else:
            break
        free ^= first
        pairs.append((leader, other))
    return pairs


def _endings(
    players: Sequence[Entrant], score: int, horizon: Horizon, walk: _Walk
) -> Iterator[Candidate]:
    """Candidates that keep ever fewer pairs of the walk, and the leaders that those rest on."""

    def unpaired(pairs: list[Pair]) -> list[Entrant]:
        paired = {player for pair in pairs for player in pair}
        return [player for player in players if player not in paired]

    leaders = walk.s1 + walk.s1_of_remainder
    residents = [player for player in players if player.score == score]
    if len(walk.pairs) == len(leaders) and not horizon.groups:
        yield Candidate(walk.pairs, unpaired(walk.pairs))
    undone = 2
    while (kept := len(walk.pairs) - undone) >= PAIRS_WORTH_KEEPING:
        may_lead = leaders if kept > len(walk.s1) else walk.s1 + residents
        if tail := solve(unpaired(walk.pairs[:kept]), score, horizon, set(may_lead)):
            yield tail._replace(pairs=walk.pairs[:kept] + tail.pairs)
        undone *= 2


def _is_best_for_next_bracket(candidate: Candidate, score: int, horizon: Horizon) -> bool:
    """C8: whether downfloaters on these scores could do no better even if they suited everyone."""
    if not horizon.groups or not candidate.downfloaters:
        return True
    ideal = [
        Entrant(0, 0, [], player.score, cliques=KEPT_APART) for player in candidate.downfloaters
    ]
    best = solve(ideal, score, horizon)
    scores = [player.score for player in candidate.onward]
    return best is not None and scores == [player.score for player in best.onward]

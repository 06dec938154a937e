"""The short cut: follow the order of generation, guided by a lower bound on the cost.

Each step takes the earliest choice that leaves the bound within reach. So if some candidate that
starts with these steps meets the bound, it is the best and no equal one comes before it. If the walk
sticks, the general search redoes its last steps. Without that proof there is no answer.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pairing.systems.dutch.bound import Bound
from pairing.systems.dutch.criteria import Candidate, Costs
from pairing.systems.dutch.entrants import KEPT_APART, Entrant, Pair, clique_sizes
from pairing.systems.dutch.outlook import Horizon
from pairing.systems.dutch.solver import solve

# Fewer pairs than this are not worth keeping: a search of the whole bracket is about as quick.
WORTH_KEEPING = 4


class _Walk(NamedTuple):
    """The pairs made, and the leaders chosen in the bracket and in its remainder."""

    pairs: list[Pair]
    s1: list[Entrant]
    s1_of_remainder: list[Entrant]


def short_cut(players: Sequence[Entrant], score: int, horizon: Horizon) -> Candidate | None:
    """What `solve` would give, if that can be proved without searching the whole bracket."""
    floaters, may_float = _downfloaters(players, score, horizon)
    gives_bye = floaters == 1 and horizon.gives_bye(score)
    if gives_bye and horizon.bye:
        may_float = list(filter(horizon.bye.can_meet, may_float))
    costs = Costs(players, score, gives_bye=gives_bye)
    bound = Bound(players, costs, floaters, may_float)
    if bound.total is None:
        return None
    walk = _walk(players, costs, bound)
    for candidate, leaders in _endings(players, score, horizon, walk):
        if (
            len(candidate.downfloaters) == floaters
            and costs.of(candidate.pairs, candidate.downfloaters) == bound.total
            and {leader for leader, _ in candidate.pairs}.issuperset(leaders)
            and _is_best_for_next_bracket(candidate, score, horizon)
        ):
            return candidate
    return None


def _downfloaters(
    players: Sequence[Entrant], score: int, horizon: Horizon
) -> tuple[int, Sequence[Entrant]]:
    """How many must float down at the least (C6), and who they can then be."""
    moved = [player for player in players if player.score > score]
    sizes = clique_sizes(players)
    largest = max(sizes, key=sizes.__getitem__, default=0)
    crowd = max(moved, [player for player in players if player.cliques & largest], key=len)
    surplus = 2 * len(crowd) - len(players)
    needed = horizon.needed
    return (surplus, crowd) if surplus >= needed else (needed, players)


def _walk(players: Sequence[Entrant], costs: Costs, bound: Bound) -> _Walk:
    moved = [player for player in players if player.score > costs.score]
    residents = players[len(moved) :]
    limbo = _last_to_float(moved, bound)  # 4.4.2
    s1 = [player for player in moved if player not in limbo]
    pairs: list[Pair] = []
    if s1:  # The bound counts on no resident floating up again.
        lead = s1[0].score - costs.score
        pairs = _transpose(s1, [p for p in residents if not costs.of_upfloat(p, lead)], bound)
    if len(pairs) < len(s1):
        return _Walk(pairs, s1, [])

    taken = {resident for _, resident in pairs}
    remainder = [player for player in residents if player not in taken]
    size = (len(remainder) - bound.floaters) // 2
    # 4.3: a player of S1 who has to float is exchanged for the first of S2.
    leaving = _last_to_float(remainder, bound.fork()).intersection(remainder[:size])
    for player in leaving:
        bound.try_float(player)
    remainder = [player for player in remainder if player not in leaving]
    pairs += _transpose(remainder[:size], remainder[size:], bound)
    return _Walk(pairs, s1, remainder[:size])


def _last_to_float(players: Sequence[Entrant], bound: Bound) -> set[Entrant]:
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


def _transpose(s1: Sequence[Entrant], s2: Sequence[Entrant], bound: Bound) -> list[Pair]:
    """4.2: give each leader the first opponent that the bound allows, until one finds nobody.

    Sets of opponents are bit masks, so that those of a refused kind are passed over at once.
    """
    bound.must_pair(s1)
    kind_of = bound.kind_of
    members = [0] * len(bound.kinds)
    for place, player in enumerate(s2):
        members[kind_of[player]] |= 1 << place
    free = (1 << len(s2)) - 1
    suitable = [free] * len(bound.kinds)
    pairs: list[Pair] = []
    for leader in s1:
        kind = kind_of[leader]
        options = free & suitable[kind]
        while first := options & -options:
            other = s2[first.bit_length() - 1]
            if not leader.can_meet(other):
                options ^= first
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
) -> Iterator[tuple[Candidate, list[Entrant]]]:
    """Candidates that keep ever less of the walk, each with the leaders that its steps rest on."""

    def unpaired(pairs: list[Pair]) -> list[Entrant]:
        paired = {player for pair in pairs for player in pair}
        return [player for player in players if player not in paired]

    leaders = walk.s1 + walk.s1_of_remainder
    if len(walk.pairs) == len(leaders) and not horizon.groups:
        yield Candidate(walk.pairs, unpaired(walk.pairs)), leaders
    undone = 2
    while (kept := len(walk.pairs) - undone) >= WORTH_KEEPING:
        if tail := solve(unpaired(walk.pairs[:kept]), score, horizon):
            candidate = tail._replace(pairs=walk.pairs[:kept] + tail.pairs)
            yield candidate, leaders if kept > len(walk.s1) else walk.s1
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

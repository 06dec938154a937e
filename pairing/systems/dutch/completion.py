"""How many of a set of players can be paired at all, which is all that C4 asks."""

from collections.abc import Sequence
from itertools import chain, combinations, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from pairing.matching import best_matching
from pairing.systems.dutch.entrants import Entrant, Pair, by_rank, clique_sizes


class Cover(NamedTuple):
    """As many legal pairs as some players allow, good or bad, and who is left over.

    `crowd` is a clique that is known to outnumber the other players by as many as are left over.
    """

    pairs: list[Pair]
    left: list[Entrant]
    crowd: int = 0


def largest_clique(players: Sequence[Entrant]) -> tuple[int, int]:
    """Its bit, and by how many it outnumbers the other players. That many must stay unpaired."""
    sizes = clique_sizes(players)
    clique = max(sizes, key=sizes.__getitem__, default=0)
    return clique, 2 * sizes.get(clique, 0) - len(players)


def extend(cover: Cover, newcomers: Sequence[Entrant]) -> Cover:
    """The cover of these players as well.

    Nearly any pairs will do, so they are made blindly. The matching library then reopens ever more
    of them, until counting shows that no fewer players can be left over, or it has seen them all.
    """
    pairs, left, _ = _pair_blindly(cover.left, newcomers)
    pairs, left, _ = _mend(cover.pairs + pairs, left)
    reopened = 8
    while len(left) > 1:
        everyone = [*left, *chain.from_iterable(pairs)]
        clique, surplus = largest_clique(everyone)
        if len(left) == surplus:
            return Cover(pairs, left, clique)
        hopeful = (one for one in left if any(_fit(one, other) for other in reversed(everyone)))
        if len(list(islice(hopeful, 2))) < 2:
            break
        settled = pairs[:-reopened]
        repaired, left, _ = _pair_exactly([*left, *chain.from_iterable(pairs[-reopened:])])
        pairs = settled + repaired
        if not settled:
            break
        reopened *= 4
    return Cover(pairs, left)


def _fit(one: Entrant, other: Entrant) -> bool:
    """Whether two can meet, of whom either may be the bye."""
    return one is not other and (
        one.can_meet(other) if one.rank < other.rank else other.can_meet(one)
    )


def _pair_blindly(waiting: Sequence[Entrant], newcomers: Sequence[Entrant]) -> Cover:
    """Seat those who are waiting, then fold the rest in half. The hardest to place go first."""
    by_cliques = attrgetter("cliques")
    ordered = sorted(newcomers, key=by_cliques, reverse=True)
    queues = {cliques: list(players) for cliques, players in groupby(ordered, by_cliques)}
    pairs, left = [], []
    for player in sorted(waiting, key=by_cliques, reverse=True):
        open_queues = (queue for cliques, queue in queues.items() if not cliques & player.cliques)
        if partner := next(filter(player.can_meet, chain.from_iterable(open_queues)), None):
            queues[partner.cliques].remove(partner)
            pairs.append((player, partner))
        else:
            left.append(player)
    free = list(chain.from_iterable(queues.values()))
    half = len(free) // 2
    for player, other in zip(free[:half], reversed(free), strict=False):
        if player.can_meet(other):
            pairs.append((player, other))
        else:
            left += player, other
    return Cover(pairs, sorted(left + free[half : len(free) - half], key=by_rank))


def _mend(pairs: list[Pair], left: list[Entrant]) -> Cover:
    """Pair those left over two at a time, with each other or by splitting a pair, in one pass."""
    unseen = len(pairs)
    while len(left) > 1:
        one, other = left[-2:]
        if _fit(one, other):
            pairs.append((one, other))
            del left[-2:]
        elif unseen:
            unseen -= 1
            for first, second in (pairs[unseen], pairs[unseen][::-1]):
                if _fit(one, first) and _fit(other, second):
                    pairs[unseen] = one, first
                    pairs.append((other, second))
                    del left[-2:]
                    break
        else:
            break
    return Cover(pairs, left)


def _pair_exactly(players: list[Entrant]) -> Cover:
    players.sort(key=by_rank)
    edges = [
        (a, b, 1)
        for (a, player), (b, other) in combinations(enumerate(players), 2)
        if player.can_meet(other)
    ]
    partners = best_matching(len(players), edges)
    return Cover(
        [(players[a], players[b]) for a, b in sorted(partners.items()) if a < b],
        [player for index, player in enumerate(players) if index not in partners],
    )

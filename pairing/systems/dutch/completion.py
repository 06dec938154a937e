"""How many of a set of players can be paired at all, which is all that C4 asks."""

from collections.abc import Sequence
from itertools import chain, combinations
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
    pairs = cover.pairs + pairs
    reopened = 2
    while len(left) > 1:
        if reopened > 2 or len(left) > 8:  # Counting takes longer than one small matching.
            everyone = [*left, *chain.from_iterable(pairs)]
            clique, surplus = largest_clique(everyone)
            if len(left) == surplus:
                return Cover(pairs, sorted(left, key=by_rank), clique)
            if len(left) <= _hopeless(left, everyone) + 1:
                break
        settled = pairs[:-reopened]
        repaired, left, _ = _pair_exactly([*left, *chain.from_iterable(pairs[-reopened:])])
        pairs = settled + repaired
        if not settled:
            break
        reopened *= 4
    return Cover(pairs, sorted(left, key=by_rank))


def _hopeless(left: list[Entrant], everyone: list[Entrant]) -> int:
    """How many of those left over can meet nobody at all."""
    return sum(
        not any(player.can_meet(other) for other in everyone if other is not player)
        for player in left
    )


def _pair_blindly(waiting: Sequence[Entrant], newcomers: Sequence[Entrant]) -> Cover:
    """Seat those who are waiting. Fold the rest in half, which splits up each clique."""
    free = sorted(newcomers, key=attrgetter("cliques"), reverse=True)
    seated, unseated = [], []
    for player in waiting:
        if partner := next(filter(player.can_meet, free), None):
            free.remove(partner)
            seated.append((player, partner))
        else:
            unseated.append(player)
    pairs = []
    for shift in range(min(3, len(free) // 2)):
        half = len(free) // 2
        top, bottom = free[:half], free[half + shift :] + free[half : half + shift]
        free, rest = [], bottom[half:]
        for player, other in zip(top, bottom, strict=False):
            if player.can_meet(other):
                pairs.append((player, other))
            else:
                free.append(player)
                rest.append(other)
        free += rest
    return Cover(pairs + seated, unseated + free)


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

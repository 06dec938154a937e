"""The best round near a draw that has clashes, found without matching the whole field.

The sound games inside a tier are nearly all alike, so they stay out of the matching. For each
tier one *stand-in* game takes their place: two imaginary players who may meet anybody. Whatever
could be gained by breaking up real games can be gained by breaking up the stand-in, because a
chain of swaps through two games of one tier splits into two chains through one game each.
So a best matching that leaves every stand-in whole is the best round of the whole field.
Until it does, real games are let in wherever a stand-in was broken up.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pairing.errors import NoLegalRoundError
from pairing.matching import MAX_WEIGHT_BITS, best_matching
from pairing.systems.tiers.entrants import Entrant, Pair, Plan

_LOT_BITS = 32


class _Cost(NamedTuple):
    """What a game or the bye costs. Each total counts for more than all those after it."""

    forbidden: int = 0
    rematch: int = 0
    bye_rank: int = 0
    squared_gap: int = 0
    changed: int = 0
    breaks_stand_in: int = 0


type _Costs = dict[tuple[int, int], _Cost]


def repair_round(drawn: Plan, rng: Random) -> Plan:
    """The round of least cost, of all that these players could play."""
    loose, reserves = _split(drawn.pairs)
    let_in: Counter[int] = Counter()
    while True:
        stand_ins = {points: _stand_in(pairs) for points, pairs in reserves.items() if pairs}
        best = _match(Plan([*loose, *stand_ins.values()], drawn.bye), stand_ins, rng)
        whole = {frozenset(pair) for pair in best.pairs}
        broken = [points for points, pair in stand_ins.items() if frozenset(pair) not in whole]
        if not broken:
            break
        for points in broken:
            count = let_in[points] + 1  # Doubling keeps the number of solves logarithmic.
            loose += reserves[points][:count]
            del reserves[points][:count]
            let_in[points] += count
    if any(first.is_barred_from(second) for first, second in best.pairs):
        raise NoLegalRoundError(
            "Every way to pair this round puts together two players who must be kept apart. "
            "Lift one of those rules and pair again."
        )
    imaginary = {each for pair in stand_ins.values() for each in pair}
    matched = [pair for pair in best.pairs if pair[0] not in imaginary]
    return Plan(matched + [pair for pairs in reserves.values() for pair in pairs], best.bye)


def _split(pairs: list[Pair]) -> tuple[list[Pair], dict[int, list[Pair]]]:
    """The games that must be matched anew, and each tier's sound games, most useful first."""
    loose = []
    reserves = defaultdict(list)
    for first, second in pairs:
        if first.points != second.points or first.clashes_with(second):
            loose.append((first, second))
        else:
            reserves[first.points].append((first, second))
    for reserve in reserves.values():
        reserve.sort(key=lambda pair: (_fewest_byes(pair), _restrictions(pair)))
    return loose, reserves


def _fewest_byes(pair: Pair) -> int:
    return min(pair[0].byes, pair[1].byes)


def _restrictions(pair: Pair) -> int:
    return len(pair[0].kept_apart) + len(pair[1].kept_apart)


def _stand_in(reserve: list[Pair]) -> Pair:
    """Two players with no past games and as good a claim to the bye as any in the reserve."""
    blank = replace(reserve[0][0], byes=_fewest_byes(reserve[0]), met=set(), kept_apart=set())
    return blank, replace(blank)


def _match(drawn: Plan, stand_ins: dict[int, Pair], rng: Random) -> Plan:
    """The round of least cost among just these players."""
    players = [each for pair in drawn.pairs for each in pair]
    if drawn.bye:
        players.append(drawn.bye)
    players.sort(key=lambda each: each.points)
    costs = _game_costs(players, drawn, stand_ins)
    bye_seat = len(players)
    if drawn.bye:
        costs |= _bye_costs(players, bye_seat)
    partners = _cheapest_matching(bye_seat + bool(drawn.bye), costs, rng)
    pairs = [
        (player, players[partners[index]])
        for index, player in enumerate(players)
        if index < partners[index] < bye_seat
    ]
    return Plan(pairs, players[partners[bye_seat]] if drawn.bye else None)


def _game_costs(players: list[Entrant], drawn: Plan, stand_ins: dict[int, Pair]) -> _Costs:
    """The cost of each game worth trying. Drawn games are all there, so a round always exists."""
    drawn_against = drawn.opponents()
    imaginary = {each for pair in stand_ins.values() for each in pair}
    costs = {}
    for low, high in _within_reach(players, sorted(stand_ins)):
        first, second = players[low], players[high]
        changed = drawn_against.get(first) is not second
        forbidden = first.is_barred_from(second)
        if not (forbidden and changed):
            costs[low, high] = _Cost(
                forbidden=forbidden,
                rematch=first.has_met(second),
                squared_gap=(second.points - first.points) ** 2,
                changed=changed,
                breaks_stand_in=changed and (first in imaginary or second in imaginary),
            )
    return costs


def _within_reach(players: list[Entrant], stops: list[int]) -> Iterator[tuple[int, int]]:
    """Pairs of places in `players`, who are in rising order, with no stop between their points.

    No best round has a game across a tier with a stand-in: meeting its two players is cheaper.
    """
    tiers_passed = [bisect_left(stops, each.points) for each in players]
    for low, player in enumerate(players):
        end = bisect_left(tiers_passed, bisect_left(stops, player.points + 1) + 1)
        for high in range(low + 1, end):
            yield low, high


def _bye_costs(players: list[Entrant], bye_seat: int) -> _Costs:
    claims = sorted({each.bye_rank for each in players})
    return {
        (index, bye_seat): _Cost(bye_rank=bisect_left(claims, player.bye_rank))
        for index, player in enumerate(players)
    }


def _cheapest_matching(size: int, costs: _Costs, rng: Random) -> dict[int, int]:
    """Fold each cost into one weight, whose lowest bits are a lot.

    The lot leaves ties to the seed, where they would otherwise be the library's to break.
    """
    most_edges = size // 2
    folded = dict.fromkeys(costs.values(), 0)
    for position, values in enumerate(zip(*folded, strict=True)):
        radix = most_edges * max(values) + 1
        folded = {cost: weight * radix + cost[position] for cost, weight in folded.items()}
    worst = max(folded.values())
    room = MAX_WEIGHT_BITS - (worst + 1).bit_length() - most_edges.bit_length()
    lot_bits = max(0, min(_LOT_BITS, room))
    step = most_edges << lot_bits
    edges = [
        (low, high, (worst - folded[cost]) * step + rng.getrandbits(lot_bits))
        for (low, high), cost in costs.items()
    ]
    return best_matching(size, edges)

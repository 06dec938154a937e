"""The random draw: the bye, then each tier in turn."""

from itertools import groupby, permutations, starmap
from random import Random
from typing import NamedTuple

from pairing.systems.tiers.entrants import Entrant, Pair, Plan

MAX_TRIES = 100


class Tier(NamedTuple):
    """How one tier was drawn."""

    pairs: list[Pair]
    pulled_up: Entrant | None
    tries: int


class Draw(NamedTuple):
    """The tiers from the top down, and who was left out of them."""

    tiers: list[Tier]
    bye: Entrant | None

    def plan(self) -> Plan:
        return Plan([pair for tier in self.tiers for pair in tier.pairs], self.bye)


def draw_round(entrants: list[Entrant], rng: Random) -> Draw:
    """Pair by chance alone, which may leave rematches and forbidden games."""
    bye = _draw_bye(entrants, rng) if len(entrants) % 2 else None
    playing = sorted((each for each in entrants if each is not bye), key=lambda each: -each.points)
    groups = [list(group) for _, group in groupby(playing, key=lambda each: each.points)]
    tiers = []
    for index, members in enumerate(groups):
        pulled_up = None
        if len(members) % 2:
            below = groups[index + 1]
            pulled_up = below.pop(rng.randrange(len(below)))
            members.append(pulled_up)
        if members:
            pairs, tries = _draw_pairs(members, rng)
            tiers.append(Tier(pairs, pulled_up, tries))
    return Draw(tiers, bye)


def _draw_bye(entrants: list[Entrant], rng: Random) -> Entrant:
    first_claim = min(each.bye_rank for each in entrants)
    return rng.choice([each for each in entrants if each.bye_rank == first_claim])


def _draw_pairs(members: list[Entrant], rng: Random) -> tuple[list[Pair], int]:
    """The first try without a rematch, or else the last, and how many tries there were.

    A forbidden game that no swap can remove ends the tries, since the round must be repaired.
    """
    restricted = any(each.kept_apart for each in members)
    tries = 0
    while True:
        tries += 1
        rng.shuffle(members)
        pairs = list(zip(members[::2], members[1::2], strict=True))
        stuck = restricted and not _swap_out_forbidden(pairs)
        if stuck or tries == MAX_TRIES or not any(starmap(Entrant.has_met, pairs)):
            return pairs, tries


def _swap_out_forbidden(pairs: list[Pair]) -> bool:
    """Whether every forbidden game could swap opponents with another game.

    Chance alone would hardly ever keep the clubs of a large tier apart.
    """
    for index, (first, second) in enumerate(pairs):
        if first.is_barred_from(second):
            _swap(pairs, index)
    return not any(starmap(Entrant.is_barred_from, pairs))


def _swap(pairs: list[Pair], index: int) -> None:
    first, second = pairs[index]
    for other in range(index - len(pairs) + 1, index):
        for third, fourth in permutations(pairs[other]):
            if not (first.is_barred_from(third) or second.is_barred_from(fourth)):
                pairs[index], pairs[other] = (first, third), (second, fourth)
                return

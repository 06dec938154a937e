"""The random draw: the bye, then each tier in turn."""

from itertools import groupby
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
    """The first try without a clash, or else the last, and how many tries there were."""
    tries = 0
    while True:
        tries += 1
        rng.shuffle(members)
        pairs = list(zip(members[::2], members[1::2], strict=True))
        if tries == MAX_TRIES or not any(first.clashes_with(second) for first, second in pairs):
            return pairs, tries

"""A round is paired bracket by bracket, from the highest score down (1.9)."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pairing.systems.dutch.criteria import Candidate
from pairing.systems.dutch.entrants import Entrant, Field
from pairing.systems.dutch.outlook import Outlook, outlooks
from pairing.systems.dutch.solver import solve
from pairing.systems.dutch.walk import short_cut


class PairedBracket(NamedTuple):
    """A bracket's players in ranking order, what lay below it, and the candidate that won."""

    players: list[Entrant]
    outlook: Outlook
    chosen: Candidate


def pair_brackets(field: Field, *, short_cuts: bool = True) -> Iterator[PairedBracket]:
    """Every bracket in turn. Whoever the last one leaves over gets the bye."""
    groups = [list(group) for _, group in groupby(field.entrants, attrgetter("score"))]
    moved_down: list[Entrant] = []
    for residents, outlook in zip(groups, outlooks(groups), strict=True):
        players = moved_down + residents
        chosen = best_candidate(players, outlook, short_cuts=short_cuts)
        yield PairedBracket(players, outlook, chosen)
        moved_down = chosen.downfloaters


def best_candidate(
    players: Sequence[Entrant], outlook: Outlook, *, short_cuts: bool = True
) -> Candidate:
    """Pair one bracket, looking no further down than it takes to be sure.

    Its players and the lower groups must have a complete pairing, which C4 keeps true.
    """
    score = outlook.score
    if len(players) < 2:
        return Candidate([], list(players))
    for horizon in outlook.horizons() if short_cuts else [outlook.horizon(len(outlook.groups))]:
        candidate = short_cut(players, score, horizon) if short_cuts else None
        candidate = candidate or solve(players, score, horizon)
        if candidate and outlook.confirms(candidate, horizon):
            return candidate
    raise AssertionError("The bracket before this one broke C4.")

"""The quality criteria C6 to C21 (2.4), stated once for every way of searching.

A candidate's cost is one integer with a digit for each criterion, the most important first, so
that the cheaper of two candidates is the better one. A criterion that compares lists of scores has
a digit for each score, the highest first.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from pairing.colours import OPPOSITE, Preference, Strength, claim
from pairing.systems.dutch.entrants import Entrant, Float, Pair

C6, C7, C8, C9, C10, C11, C12, C13, C14, C15, C16, C17, C18, C19, C20, C21 = range(6, 22)

type Digit = int | tuple[int, int]
"""A criterion that counts, or one that lists, with a score's lead over the bracket's score."""


class Candidate(NamedTuple):
    """One way to pair a bracket (3.3), with the pairs in the order of their leaders.

    `onward` would be left by the next bracket in its turn, if the search looked that far.
    """

    pairs: list[Pair]
    downfloaters: list[Entrant]
    onward: Sequence[Entrant] = ()


@cache
def colour_faults(one: Preference, other: Preference) -> tuple[int, ...]:
    """The criteria that count against a game between players with these preferences."""
    if one.side is None or one.side is not other.side:
        return ()
    unwanted = OPPOSITE[one.side]
    # Between equal claims, 5.2.3 spares a player who has just had the unwanted colour twice.
    denied = min(one, other, key=lambda due: (claim(due), due.repeated is unwanted))
    faults = {
        C10: abs(denied.difference) > 1,
        C11: denied.repeated is unwanted,
        C12: True,
        C13: denied.strength is Strength.STRONG,
    }
    return tuple(criterion for criterion, broken in faults.items() if broken)


class Costs:
    """What each pair and each downfloater costs among these players of one bracket.

    `ahead` is the size of the next scoregroup, if C8 is to be weighed. `gives_bye` says that the
    bracket's only downfloater gets the bye, which brings in C9. Every cost is below `ceiling`.
    """

    def __init__(
        self, players: Sequence[Entrant], score: int, *, ahead: int = 0, gives_bye: bool = False
    ) -> None:
        self.score = score
        self.gives_bye = gives_bye
        self.weights: dict[Digit, int] = {}
        self.ceiling = 1
        for digit, limit in reversed(self._limits(players, ahead)):
            self.weights[digit] = self.ceiling
            self.ceiling *= limit + 1

    def _limits(self, players: Sequence[Entrant], ahead: int) -> list[tuple[Digit, int]]:
        """Each digit in order of priority, with the most that it can reach."""
        leads = [player.score - self.score for player in players if player.score > self.score]
        moved, size, pairs = len(leads), len(players), len(players) // 2
        by_lead = Counter(leads).items() if leads else ()
        top_pairs = pairs if players and players[0].topscorer else 0

        def listed(criterion: int) -> list[tuple[Digit, int]]:
            return [((criterion, lead), count) for lead, count in by_lead]

        return [
            (C6, size),
            *listed(C7),
            *([(C8, size + ahead), *listed(C8), ((C8, 0), size - moved)] if ahead else []),
            (C9, sum(player.unplayed for player in players) if self.gives_bye else 0),
            *((C10, top_pairs), (C11, top_pairs), (C12, pairs), (C13, pairs)),
            *((C14, size - moved), (C15, moved), (C16, size - moved), (C17, moved)),
            *(listed(C18) + listed(C19) + listed(C20) + listed(C21) if leads else []),
        ]

    def of_downfloater(self, player: Entrant) -> int:
        """C6, C7, C9 and the repeated downfloats: C14 and C16 for residents, else C18 and C20."""
        weights, lead = self.weights, player.score - self.score
        cost = weights[C6] + (weights[C7, lead] if lead else 0)
        if self.gives_bye:
            cost += weights[C9] * player.unplayed
        if player.last_float is Float.DOWN:
            cost += weights[(C18, lead) if lead else C14]
        if player.earlier_float is Float.DOWN:
            cost += weights[(C20, lead) if lead else C16]
        return cost

    def of_floating_on(self, player: Entrant) -> int:
        """C8, for a player whom the next bracket leaves unpaired."""
        return self.weights[C8] + self.weights.get((C8, player.score - self.score), 0)

    def of_colours(self, one: Preference, other: Preference) -> int:
        """C10 to C13."""
        if one.side is not other.side:
            return 0
        return sum(map(self.weights.__getitem__, colour_faults(one, other)))

    def of_upfloat(self, resident: Entrant, lead: int) -> int:
        """C15, C17, C19 and C21, for a resident who meets a player moved down."""
        weights, cost = self.weights, 0
        if resident.last_float is Float.UP:
            cost += weights[C15] + weights[C19, lead]
        if resident.earlier_float is Float.UP:
            cost += weights[C17] + weights[C21, lead]
        return cost

    def of_pair(self, leader: Entrant, resident: Entrant) -> int:
        cost = self.of_colours(leader.due, resident.due)
        if lead := leader.score - self.score:
            cost += self.of_upfloat(resident, lead)
        return cost

    def of(self, pairs: Iterable[Pair], downfloaters: Iterable[Entrant]) -> int:
        """The cost of a whole candidate, but for C8."""
        floating = sum(map(self.of_downfloater, downfloaters))
        return floating + sum(self.of_pair(leader, resident) for leader, resident in pairs)

    def digits(self, cost: int) -> dict[Digit, int]:
        """Take a cost apart again."""
        digits = {}
        for digit, weight in reversed(self.weights.items()):
            digits[digit], cost = divmod(cost, weight)
        return digits

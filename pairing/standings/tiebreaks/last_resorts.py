"""Tie-breaks that always separate: the pairing number (C.07 Article 7.8) and lots (4.2)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from pairing.standings.criterion import Criterion, Family
from pairing.standings.measure import Given, Group, Placing
from pairing.standings.numbers import Ratio
from pairing.standings.working import NOT_NEEDED, Method, Working
from pairing.state import PlayerId


class PairingNumber(Given):
    lowest_first = True
    subject = "The pairing number"

    def value(self, player: PlayerId) -> Ratio:
        return self.event.numbers[player], 1


class Lots(Placing):
    @cached_property
    def tickets(self) -> dict[PlayerId, str]:
        """Each comes from the seed and the player's id alone, so no later entry redraws it."""
        from hashlib import sha256  # Slow to import, and few lists end in lots.

        seed = self.event.settings.lots_seed
        return {p: sha256(f"{seed}:{p}".encode()).hexdigest() for p in self.event.turns}

    def parts(self, group: Group) -> Sequence[Group]:
        return [[player] for player in sorted(group, key=self.tickets.__getitem__)]

    def working(self, player: PlayerId, group: Group) -> Working:
        if len(group) == 1:
            return NOT_NEEDED
        place = self.places(group)[player]
        formula = f"The lots give place {place} among the {len(group)} tied players."
        return Working(Fraction(place), (), Method.PLACE, formula)


CRITERIA = (
    Criterion(
        "TPN",
        "Pairing number",
        "TPN",
        "Your place in the initial order, and lower is better.",
        Family.LAST_RESORT,
        PairingNumber,
    ),
    Criterion(
        "lots",
        "Drawing of lots",
        "Lots",
        "A random order that is drawn once for the event and never changes.",
        Family.LAST_RESORT,
        Lots,
    ),
)

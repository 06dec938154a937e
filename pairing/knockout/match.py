"""One game of a bracket, as it stands."""

from enum import StrEnum
from typing import NamedTuple

from pairing.state import PlayerId


class Section(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    THIRD_PLACE = "third_place"


class Slot(NamedTuple):
    """One side of a match. Without a player, `text` is "Bye" or says who will come."""

    player: PlayerId | None = None
    seed: int | None = None
    text: str = ""


class Match(NamedTuple):
    """`key` never changes. A skipped match, a bye or an unneeded reset, has no winner."""

    key: str
    section: Section
    title: str
    slots: tuple[Slot, Slot]
    winner: PlayerId | None = None
    skipped: bool = False

    @property
    def players(self) -> tuple[PlayerId, ...]:
        """Those who are known so far."""
        return tuple(slot.player for slot in self.slots if slot.player is not None)

    @property
    def loser(self) -> PlayerId | None:
        if self.winner is None:
            return None
        first, second = self.players
        return second if first == self.winner else first

    @property
    def is_ready(self) -> bool:
        return not self.skipped and self.winner is None and len(self.players) == 2

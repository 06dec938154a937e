"""Single and double elimination: who qualifies, who meets whom, and the final places."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pairing.errors import PairingError
from pairing.knockout.bracket import Bracket
from pairing.knockout.layout import Cell, Column, Panel
from pairing.knockout.match import Match, Section, Slot
from pairing.knockout.tree import double_tree, single_tree
from pairing.standings.table import Row
from pairing.state import PlayerId

__all__ = [
    "MAX_SEEDS",
    "Bracket",
    "Cell",
    "Column",
    "Knockout",
    "Match",
    "Panel",
    "Section",
    "Slot",
    "qualifiers",
]

MAX_SEEDS = 256


@dataclass(frozen=True, slots=True)
class Knockout:
    """The shape of a bracket.

    `third_place` applies to single elimination. `reset` applies to double elimination: the grand
    final is played again if it gave the winners' champion a first loss.
    """

    double: bool = False
    third_place: bool = False
    reset: bool = False

    def bracket(self, seeds: Sequence[PlayerId], winners: Mapping[str, PlayerId]) -> Bracket:
        """The bracket of these players, top seed first, given who won under each match's key."""
        if not 2 <= len(seeds) <= MAX_SEEDS:
            raise PairingError(f"A bracket takes 2 to {MAX_SEEDS} players, not {len(seeds)}.")
        if len(set(seeds)) < len(seeds):
            raise PairingError("A player is seeded twice.")
        tree = (
            double_tree(len(seeds), reset=self.reset)
            if self.double
            else single_tree(len(seeds), third_place=self.third_place)
        )
        return Bracket(tree, seeds, winners)


def qualifiers(
    rows: Iterable[Row], *, top: int | None = None, most_losses: int | None = None
) -> list[PlayerId]:
    """The seeds of a cut, in the order of the standings. Withdrawn players are passed over."""
    return [
        row.player.id
        for row in rows
        if not row.player.withdrawn and (most_losses is None or row.losses <= most_losses)
    ][:top]

"""What random tiers needs to know about each player."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

from pairing.errors import NoLegalRoundError
from pairing.history import opponents_met
from pairing.state import PlayerId, Side, State
from pairing.systems.records import Records


@dataclass(slots=True, eq=False)
class Entrant:
    """A player to be paired. `kept_apart` numbers the forbidden groups that they are in.

    Where games have sides, `due` is the one that the player should get and `must_have` the one
    that they may not be refused.
    """

    id: PlayerId
    points: int
    byes: int
    met: set[PlayerId]
    kept_apart: set[int]
    due: Side | None = None
    must_have: Side | None = None

    @property
    def bye_rank(self) -> tuple[int, int]:
        """The least of these has the first claim to the bye."""
        return self.byes, self.points

    def has_met(self, other: Self) -> bool:
        """Both are asked, so that a copy with an empty `met` is new to everybody."""
        return other.id in self.met and self.id in other.met

    def is_barred_from(self, other: Self) -> bool:
        return not self.kept_apart.isdisjoint(other.kept_apart)

    def needs_side_of(self, other: Self) -> bool:
        return self.must_have is not None and self.must_have is other.must_have

    def clashes_with(self, other: Self) -> bool:
        return self.has_met(other) or self.is_barred_from(other)


type Pair = tuple[Entrant, Entrant]


class Plan(NamedTuple):
    """A whole round, in no particular order."""

    pairs: list[Pair]
    bye: Entrant | None

    def players(self) -> list[Entrant]:
        playing = [each for pair in self.pairs for each in pair]
        return [*playing, self.bye] if self.bye else playing

    def opponents(self) -> dict[Entrant, Entrant]:
        return dict(self.pairs) | {second: first for first, second in self.pairs}


def entrants_of(state: State, records: Records) -> list[Entrant]:
    """Those who are to be paired in the next round."""
    kept_apart = defaultdict(set)
    for number, group in enumerate(state.forbidden):
        if group.holds_in(state.next_round):
            for member in group.players:
                kept_apart[member].add(number)
    return [
        Entrant(
            player.id,
            records.points[player.id],
            records.byes(player.id),
            opponents_met(records.history[player.id]),
            kept_apart[player.id],
        )
        for player in state.present()
    ]


def refuse_crowded_groups(entrants: list[Entrant]) -> None:
    """Name the plainest reason for there being no round, which a search would be slow to find."""
    sizes = Counter(group for each in entrants for group in each.kept_apart)
    largest = max(sizes.values(), default=0)
    if largest > (len(entrants) + 1) // 2:
        raise NoLegalRoundError(
            f"{largest} of the {len(entrants)} players must be kept apart from each other, "
            "which leaves too few opponents for them. Lift that rule and pair again."
        )

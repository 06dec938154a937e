"""The Dutch system behind the protocol that every system shares."""

from dataclasses import dataclass

from pairing.state import PlayerId, State
from pairing.systems.dutch.boards import Boards
from pairing.systems.dutch.engine import pair_brackets
from pairing.systems.dutch.entrants import field_of
from pairing.systems.protocol import Pairing, Step


@dataclass(frozen=True, slots=True)
class Dutch:
    """FIDE's Dutch system. It leaves nothing to chance, so the seed has no effect."""

    def pair(self, state: State, seed: int = 0) -> Pairing:
        """The one round that the rules give. Raises `NoLegalRoundError` if they allow none."""
        chosen = [bracket.chosen for bracket in pair_brackets(field_of(state))]
        pairs = [pair for candidate in chosen for pair in candidate.pairs]
        bye = chosen[-1].downfloaters[0].id if chosen and chosen[-1].downfloaters else None
        reasons: dict[PlayerId, tuple[str, ...]] = {}
        for leader, other in pairs:
            if leader.score != other.score:
                reasons |= {leader.id: ("floated down",), other.id: ("floated up",)}
        return Pairing(Boards(state).games(pairs), bye, reasons)

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        """Why this player has that opponent and colour, or the bye."""
        from pairing.systems.dutch.explanation import explain  # Pairing does not need it.

        return explain(state, player)

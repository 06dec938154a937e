"""From pairs to games: who has White (5.2), and the order of the boards."""

from collections.abc import Iterable
from functools import cached_property

from pairing.colours import OPPOSITE, Allocation, allocate
from pairing.state import Game, Outcome, PlayerId, Side, State
from pairing.systems.dutch.entrants import Entrant, Pair


class Boards:
    """Seats the pairs of the next round."""

    def __init__(self, state: State) -> None:
        self.state = state

    def games(self, pairs: Iterable[Pair]) -> tuple[Game, ...]:
        """C.04.2, 3.6: by the leader's score, then the sum of scores, then the leader's number."""
        ordered = sorted(pairs, key=lambda pair: (-pair[0].score, -pair[1].score, pair[0].number))
        return tuple(
            Game(leader.id, other.id)
            if self.colour(leader, other).side is Side.FIRST
            else Game(other.id, leader.id)
            for leader, other in ordered
        )

    def colour(self, leader: Entrant, other: Entrant) -> Allocation:
        """The colour of the higher-ranked player."""
        if allocation := allocate(leader.colours, other.colours):
            return allocation
        initial = self.state.top_side
        return Allocation(initial if self.places[leader.id] % 2 else OPPOSITE[initial], "5.2.5")

    @cached_property
    def places(self) -> dict[PlayerId, int]:
        """The pairing numbers for 5.2.5, which skip those who have yet to be in any pairing."""
        arrived = {player.id for player in self.state.present()}
        for round_ in self.state.rounds:
            if len(arrived) == len(self.state.players):
                break
            arrived.update(game.first for game in round_.games)
            arrived.update(game.second for game in round_.games)
            arrived.update(id_ for id_, bye in round_.byes.items() if bye is Outcome.ALLOCATED_BYE)
        in_order = (player.id for player in self.state.players if player.id in arrived)
        return {player: place for place, player in enumerate(in_order, 1)}

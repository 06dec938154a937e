"""The simplest pairing there is, for trying out everything around a real system."""

from dataclasses import dataclass
from itertools import batched

from pairing.state import Game, PlayerId, State
from pairing.systems.protocol import Pairing, Step
from pairing.systems.records import Records


@dataclass(frozen=True, slots=True)
class Adjacent:
    """Neighbours in a score group meet, and the last of an odd group floats down to the next.

    It takes no account of rematches, earlier byes, forbidden pairs or the seed.
    """

    def pair(self, state: State, seed: int = 0) -> Pairing:
        records = Records(state)
        points = records.points
        line = _lined_up(state, points)
        bye = line.pop() if len(line) % 2 else None
        games = tuple(Game(first, second) for first, second in batched(line, 2, strict=True))
        reasons: dict[PlayerId, tuple[str, ...]] = {
            game.first: (f"paired down from {records.record_text(game.first)}",)
            for game in games
            if points[game.first] != points[game.second]
        }
        if bye is not None:
            reasons[bye] = ("bye: last in the order",)
        return Pairing(games, bye, reasons)

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        records = Records(state)
        line = _lined_up(state, records.points)
        if player not in line:
            return [Step("Not paired", "Withdrawn, or sitting this round out.")]
        place = line.index(player)
        order = Step(
            "Order",
            f"Number {place + 1} of {len(line)}, on {records.points_text(player)}.",
            "Players line up by points, then in their initial order.",
        )
        neighbour = place ^ 1
        if neighbour == len(line):
            return [order, Step("Bye", "Left over.", "The last of an odd field has the bye.")]
        rule = "The first meets the second, the third meets the fourth, and so on."
        return [order, Step("Opponent", f"Meets number {neighbour + 1}.", rule)]


def _lined_up(state: State, points: dict[PlayerId, int]) -> list[PlayerId]:
    # In one line, the last of an odd group is already next to the first of the group below.
    return sorted((player.id for player in state.present()), key=lambda player: -points[player])

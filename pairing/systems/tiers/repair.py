"""The best round near a draw that has clashes."""

from random import Random

from pairing.errors import NoLegalRoundError
from pairing.systems.tiers.costs import Cost, game_cost
from pairing.systems.tiers.entrants import Entrant, Plan
from pairing.systems.tiers.solver import cheapest_round


class DrawPrices:
    """The bye goes to the lowest record, and of equal rounds the one nearest the draw is best."""

    def __init__(self, drawn: Plan) -> None:
        self._drawn_against = {one.id: other.id for one, other in drawn.opponents().items()}

    def game(self, first: Entrant, second: Entrant) -> Cost:
        return game_cost(first, second, changed=self._drawn_against.get(first.id) != second.id)

    def bye(self, player: Entrant) -> Cost:
        return Cost(earlier_byes=player.byes, unpublished=1, bye_points=player.points)


def repair_round(drawn: Plan, rng: Random) -> Plan:
    """The round of least cost, of all that keep the forbidden pairs apart."""
    best = cheapest_round(drawn, DrawPrices(drawn), rng)
    if any(first.is_barred_from(second) for first, second in best.pairs):
        raise NoLegalRoundError(
            "Every way to pair this round puts together two players who must be kept apart. "
            "Lift one of those rules and pair again."
        )
    return best

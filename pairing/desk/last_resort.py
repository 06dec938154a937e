"""A round for when the event's system finds no legal one."""

from random import Random

from pairing.desk.field import Field, first_try
from pairing.desk.findings import as_reasons, pairing_findings
from pairing.state import State
from pairing.systems.protocol import Pairing, System
from pairing.systems.tiers.repair import DrawPrices
from pairing.systems.tiers.solver import cheapest_round


def pair_with_fewest_rematches(
    state: State, seed: int = 0, *, sides: bool, system: System | None = None
) -> Pairing:
    """The round that breaks the rules least. There always is one.

    It has the fewest forbidden games, then the fewest rematches, then no second bye, then the
    fewest broken colour rules, then the bye for the lowest score, then the closest scores.
    """
    rng = Random(seed)
    field = Field(state, (player.id for player in state.present()), sides=sides, system=system)
    start = first_try(rng.sample(list(field.entrants.values()), len(field.entrants)))
    best = cheapest_round(start, DrawPrices(start), rng)
    games, bye = field.games(best.pairs), best.bye.id if best.bye else None
    return Pairing(games, bye, as_reasons(pairing_findings(field, games, bye)))

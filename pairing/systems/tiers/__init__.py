"""Random tiers, the Swiss system of tabletop events."""

from dataclasses import dataclass
from random import Random

from pairing.state import Game, PlayerId, State
from pairing.systems.protocol import Pairing, Step
from pairing.systems.records import Records
from pairing.systems.tiers.account import Account
from pairing.systems.tiers.draw import draw_round
from pairing.systems.tiers.entrants import Entrant, entrants_of, refuse_crowded_groups
from pairing.systems.tiers.repair import repair_round


@dataclass(frozen=True, slots=True)
class RandomTiers:
    """Players on equal points meet at random.

    Without `repair_rematches`, a tier's last try stands unless the round has a forbidden game.
    """

    repair_rematches: bool = True

    def pair(self, state: State, seed: int = 0) -> Pairing:
        account = self._work_out(state, seed)
        pairs, bye = account.plan
        pairs = [(b, a) if b.points > a.points else (a, b) for a, b in pairs]
        pairs.sort(key=lambda pair: (-pair[0].points, -pair[1].points))
        games = tuple(Game(first.id, second.id) for first, second in pairs)
        return Pairing(games, bye.id if bye else None, account.reasons())

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        return self._work_out(state, seed).steps(player)

    def _work_out(self, state: State, seed: int) -> Account:
        rng = Random(seed)
        records = Records(state)
        entrants = entrants_of(state, records)
        refuse_crowded_groups(entrants)
        draw = draw_round(entrants, rng)
        drawn = draw.plan()
        is_fault = Entrant.clashes_with if self.repair_rematches else Entrant.is_barred_from
        repaired = (
            repair_round(drawn, rng) if any(is_fault(*pair) for pair in drawn.pairs) else None
        )
        return Account(state, records, entrants, draw, repaired)

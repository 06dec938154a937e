"""The smallest change to a published round after drops, no-shows and late arrivals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pairing.desk.field import Field, first_try, seated
from pairing.desk.findings import Finding, Kind, as_reasons, pairing_findings
from pairing.errors import NoLegalRoundError
from pairing.state import Game, PlayerId, State
from pairing.systems.protocol import System
from pairing.systems.tiers.costs import Cost, game_cost
from pairing.systems.tiers.entrants import Entrant, Plan
from pairing.systems.tiers.solver import cheapest_round

_FAULTS = {
    Kind.KEPT_APART: "a game between players who must be kept apart",
    Kind.REMATCH: "a rematch",
    Kind.SECOND_BYE: "a second bye",
    Kind.COLOUR_RULE: "a game between two players who must have the same colour",
}


@dataclass(frozen=True, slots=True)
class Repair:
    """The difference from the published round. `kept` and `removed` are its games, in its order.

    `reasons` has notes for exactly those who play on with another opponent, or newly have the bye.
    `findings` are about the added games and a new bye.
    """

    kept: tuple[Game, ...]
    removed: tuple[Game, ...]
    added: tuple[Game, ...]
    bye: PlayerId | None
    reasons: Mapping[PlayerId, tuple[str, ...]]
    findings: tuple[Finding, ...]


def repair(
    state: State,
    games: Sequence[Game],
    bye: PlayerId | None,
    *,
    present: Iterable[PlayerId],
    locked: Iterable[Game] = (),
    sides: bool,
    allow_rematches: bool = False,
    system: System | None = None,
) -> Repair:
    """The legal round for those present that changes the fewest games, then has the closest scores.

    `state` is the event before this round. Locked games stay, whoever has left. What was published
    counts as legal, since the organiser has accepted it. If every repair breaks a rule, this raises
    `NoLegalRoundError`, or with `allow_rematches` gives the one that breaks them least.
    """
    here = set(present)
    settled = set(seated(locked))
    field = Field(state, here | settled, sides=sides, system=system)
    free = {id_: each for id_, each in field.entrants.items() if id_ not in settled}
    if bye in free:
        free[bye].byes = 0
    standing = [game for game in games if game.first in free and game.second in free]
    best = _best_plan(free, standing, bye)
    opponent = {one.id: other.id for one, other in best.opponents().items()}
    kept = tuple(g for g in games if g.first in settled or opponent.get(g.first) == g.second)
    staying = set(seated(kept))
    removed = tuple(game for game in games if game.first not in staying)
    added = field.games(pair for pair in best.pairs if pair[0].id not in staying)
    resting = best.bye.id if best.bye else None
    new_bye = None if resting == bye else resting
    findings = pairing_findings(field, added, new_bye)
    if not allow_rematches:
        _refuse_faults(findings)
    notes, causes = as_reasons(findings), _causes(removed, bye, here)
    reasons = {
        player: (causes.get(player, "joined the round late"), *notes.get(player, ()))
        for player in seated(added, new_bye)
    }
    return Repair(kept, removed, added, resting, reasons, tuple(findings))


class _RepairPrices:
    """A published game is cheaper than any other. The bye is an opponent on the lowest score."""

    def __init__(self, standing: Iterable[Game], bye: PlayerId | None, lowest: int) -> None:
        self._opponent = {game.first: game.second for game in standing}
        self._opponent |= {second: first for first, second in self._opponent.items()}
        self._bye = bye
        self._lowest = lowest

    def game(self, first: Entrant, second: Entrant) -> Cost:
        if self._opponent.get(first.id) == second.id:
            return Cost(squared_gap=(first.points - second.points) ** 2)
        return game_cost(first, second)

    def bye(self, player: Entrant) -> Cost:
        gap = player.points - self._lowest
        return Cost(earlier_byes=player.byes, squared_gap=gap**2, changed=player.id != self._bye)

    def is_legal(self, plan: Plan) -> bool:
        if plan.bye and self.bye(plan.bye).breaks_a_rule:
            return False
        return not any(self.game(*pair).breaks_a_rule for pair in plan.pairs)


def _best_plan(free: dict[PlayerId, Entrant], standing: list[Game], bye: PlayerId | None) -> Plan:
    """Pair the stranded players among themselves, and open other games only if that fails."""
    rng = Random(0)  # A preview and the repair that follows it must agree.
    prices = _RepairPrices(standing, bye, min((each.points for each in free.values()), default=0))
    paired = set(seated(standing))
    stranded = first_try(each for each in free.values() if each.id not in paired)
    alone = cheapest_round(stranded, prices, rng)
    whole = Plan(alone.pairs + [(free[g.first], free[g.second]) for g in standing], alone.bye)
    return whole if prices.is_legal(alone) else cheapest_round(whole, prices, rng)


def _refuse_faults(findings: Iterable[Finding]) -> None:
    kinds = {finding.kind for finding in findings}
    if faults := [fault for kind, fault in _FAULTS.items() if kind in kinds]:
        raise NoLegalRoundError(
            f"No repair of this round keeps every rule. The best has {' and '.join(faults)}."
        )


def _causes(
    removed: Iterable[Game], bye: PlayerId | None, present: set[PlayerId]
) -> dict[PlayerId, str]:
    causes = {} if bye is None else {bye: "had the bye, and now has an opponent"}
    for game in removed:
        for player, opponent in ((game.first, game.second), (game.second, game.first)):
            causes[player] = (
                "re-paired so that everyone could have a legal game"
                if opponent in present
                else "re-paired because the opponent is not playing"
            )
    return causes

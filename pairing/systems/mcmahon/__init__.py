"""McMahon pairing, for Go. A plain Swiss is the same with equal starts."""

from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from pairing.errors import NoLegalRoundError
from pairing.go.rules import GoRules
from pairing.state import PlayerId, State
from pairing.systems.mcmahon import account
from pairing.systems.mcmahon.costs import Costs, Pair
from pairing.systems.mcmahon.entrants import Entrant, by_claim_to_the_bye, entrants_of
from pairing.systems.mcmahon.games import game_of
from pairing.systems.mcmahon.search import best_pairs
from pairing.systems.protocol import Pairing, Step

# Each try pairs the whole field.
_BYES_TRIED = 12


class _Draw(NamedTuple):
    faults: tuple[int, int]  # Forbidden pairs, and rematches.
    costs: Costs
    pairs: list[Pair]
    bye: Entrant | None
    is_bye_forced: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class McMahon(GoRules):
    """Players on the same score meet, having started on a score that follows from their rank."""

    def pair(self, state: State, seed: int = 0) -> Pairing:
        """Raises `NoLegalRoundError` only if a forbidden pair cannot be kept apart."""
        _, costs, pairs, bye, is_bye_forced = self._draw(state, seed)
        chance = Random(f"{seed} colours {state.next_round}")
        games = tuple(game_of(pair, self, chance) for pair in pairs)
        reasons = {
            entrant.id: notes
            for pair in pairs
            for entrant, other in (pair, pair[::-1])
            if (notes := account.notes(entrant, other, costs))
        }
        if bye:
            reasons[bye.id] = (account.bye_note(bye, is_bye_forced),)
        return Pairing(games, bye.id if bye else None, reasons)

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        _, costs, pairs, bye, is_bye_forced = self._draw(state, seed)
        if bye and bye.id == player:
            return account.bye_steps(bye, is_bye_forced)
        for pair in pairs:
            for entrant, other in (pair, pair[::-1]):
                if entrant.id == player:
                    return account.game_steps(entrant, other, costs)
        return [Step("Not paired", "Withdrawn, or sitting this round out.")]

    def _draw(self, state: State, seed: int) -> _Draw:
        """The bye passes to an equal to save a rematch, and further only for a forbidden pair."""
        field = entrants_of(state, self)
        seeding = self.early_seeding if state.next_round <= self.early_rounds else self.seeding

        def without(bye: Entrant | None) -> _Draw:
            playing = [entrant for entrant in field if entrant is not bye]
            costs = Costs(playing, self, seeding)
            pairs = best_pairs(playing, costs, Random(f"{seed} draw {state.next_round}"))
            pairs.sort(key=lambda pair: pair[0].place)
            return _Draw(costs.vital(pairs)[:2], costs, pairs, bye)

        first, *rest = by_claim_to_the_bye(field) if len(field) % 2 else [[None]]
        draws = []
        for bye in first[:_BYES_TRIED]:
            draws.append(without(bye))
            if not any(draws[-1].faults):
                break
        best = min(draws, key=lambda draw: draw.faults)
        if not best.faults[0]:
            return best
        # Another bye can part one forbidden pair at most. If any does, so does one of those two.
        if best.bye and best.faults[0] == 1:
            clash = next(pair for pair in best.pairs if best.costs.vital([pair])[0])
            for bye in [*islice(chain(*rest), _BYES_TRIED), *clash]:
                if not (draw := without(bye)).faults[0]:
                    return draw._replace(is_bye_forced=True)
        raise NoLegalRoundError("No round keeps all the forbidden pairs apart.")

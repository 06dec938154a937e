"""McMahon pairing, for Go. A plain Swiss is the same with equal starts."""

from dataclasses import dataclass
from random import Random

from pairing.errors import NoLegalRoundError
from pairing.go.rules import GoRules
from pairing.state import PlayerId, State
from pairing.systems.mcmahon import account
from pairing.systems.mcmahon.costs import Costs, Pair
from pairing.systems.mcmahon.entrants import Entrant, bye_candidates, entrants_of
from pairing.systems.mcmahon.games import game_of
from pairing.systems.mcmahon.search import best_pairs
from pairing.systems.protocol import Pairing, Step

# Each try pairs the whole field.
_BYES_TRIED = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class McMahon(GoRules):
    """Players on the same score meet, having started on a score that follows from their rank."""

    def pair(self, state: State, seed: int = 0) -> Pairing:
        """Raises `NoLegalRoundError` only if a forbidden pair cannot be kept apart."""
        costs, pairs, bye = self._draw(state, seed)
        chance = Random(f"{seed} colours {state.next_round}")
        games = tuple(game_of(pair, self, chance) for pair in pairs)
        reasons = {
            entrant.id: notes
            for pair in pairs
            for entrant, other in (pair, pair[::-1])
            if (notes := account.notes(entrant, other, costs))
        }
        if bye:
            reasons[bye.id] = (account.bye_note(bye),)
        return Pairing(games, bye.id if bye else None, reasons)

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        costs, pairs, bye = self._draw(state, seed)
        if bye and bye.id == player:
            return account.bye_steps(bye)
        for pair in pairs:
            for entrant, other in (pair, pair[::-1]):
                if entrant.id == player:
                    return account.game_steps(entrant, other, costs)
        return [Step("Not paired", "Withdrawn, or sitting this round out.")]

    def _draw(self, state: State, seed: int) -> tuple[Costs, list[Pair], Entrant | None]:
        """The bye passes to another with an equal claim only if that saves a rematch."""
        field = entrants_of(state, self)
        seeding = self.early_seeding if state.next_round <= self.early_rounds else self.seeding
        byes: list[Entrant | None] = [*bye_candidates(field)] if len(field) % 2 else [None]
        draws = []
        for bye in byes[:_BYES_TRIED]:
            playing = [entrant for entrant in field if entrant is not bye]
            costs = Costs(playing, self, seeding)
            pairs = best_pairs(playing, costs, Random(f"{seed} draw {state.next_round}"))
            faults = costs.vital(pairs)[:2]
            draws.append((faults, costs, pairs, bye))
            if not any(faults):
                break
        (forbidden, _), costs, pairs, bye = min(draws, key=lambda draw: draw[0])
        if forbidden:
            raise NoLegalRoundError("No round keeps all the forbidden pairs apart.")
        return costs, sorted(pairs, key=lambda pair: pair[0].place), bye

"""What happened in a round of random tiers, in short notes and in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pairing.history import opponents_met
from pairing.state import PlayerId, State
from pairing.systems.protocol import Step
from pairing.systems.records import Records
from pairing.systems.tiers.draw import MAX_TRIES, Draw
from pairing.systems.tiers.entrants import Entrant, Plan

_TIER_RULE = "Everyone on equal points is in one tier, and tiers are paired from the top down."
_PULL_RULE = "A tier with an odd number of players takes one at random from the tier below."
_DRAW_RULE = f"A tier is paired at random, up to {MAX_TRIES} times, until it has no rematch."
_BYE_RULE = "The bye goes, among those with the fewest byes, to the lowest record."
_REPAIR_RULE = (
    "The repair keeps forbidden pairs apart and takes the fewest rematches, then the best claim "
    "to the bye, then the smallest gaps in points, then the fewest games changed."
)


@dataclass(frozen=True)
class Account:
    """The round as it was drawn, and as it was repaired if it had to be."""

    state: State
    records: Records
    entrants: list[Entrant]
    draw: Draw
    repaired: Plan | None

    @cached_property
    def plan(self) -> Plan:
        return self.repaired or self.draw.plan()

    def reasons(self) -> dict[PlayerId, tuple[str, ...]]:
        """A few words for everyone whose round is out of the ordinary."""
        notes = {each.id: tuple(self._notes(each)) for each in self.entrants}
        return {player: words for player, words in notes.items() if words}

    def steps(self, player: PlayerId) -> list[Step]:
        """One player's part in the round."""
        entrant = next((each for each in self.entrants if each.id == player), None)
        if entrant is None:
            return [Step("Not paired", "Withdrawn, or sitting this round out.")]
        size = sum(each.points == entrant.points for each in self.entrants)
        company = "alone in that tier" if size == 1 else f"one of {size} in that tier"
        steps = [Step("Tier", f"On {self._standing(entrant)}, {company}.", _TIER_RULE)]
        steps += self._draw_steps(entrant)
        if self._was_moved(entrant):
            steps.append(self._repair_step(entrant))
        steps.append(
            self._bye_step(entrant) if entrant is self.plan.bye else self._game_step(entrant)
        )
        return steps

    @cached_property
    def _opponents(self) -> dict[Entrant, Entrant]:
        return self.plan.opponents()

    @cached_property
    def _drawn_against(self) -> dict[Entrant, Entrant]:
        return self.draw.plan().opponents()

    @cached_property
    def _avoided(self) -> str:
        """What the repair was for."""
        drawn = self.draw.plan().pairs
        if not any(first.is_barred_from(second) for first, second in drawn):
            return "a rematch"
        if not any(first.has_met(second) for first, second in drawn):
            return "a forbidden game"
        return "a rematch or a forbidden game"

    def _was_moved(self, entrant: Entrant) -> bool:
        return self._opponents.get(entrant) is not self._drawn_against.get(entrant)

    def _notes(self, entrant: Entrant) -> Iterator[str]:
        if entrant is self.plan.bye:
            yield self._bye_note(entrant)
            return
        opponent = self._opponents[entrant]
        if entrant.points != opponent.points:
            way = "up" if entrant.points < opponent.points else "down"
            yield f"paired {way} from {self.records.record_text(entrant.id)}"
        if entrant.has_met(opponent):
            yield f"rematch of round {self._last_meeting(entrant, opponent)}"
        elif self.repaired and self._was_moved(entrant):
            yield f"re-paired because the draw had {self._avoided}"

    def _bye_note(self, entrant: Entrant) -> str:
        if self._has_first_claim(entrant):
            return "bye: lowest record among those with the fewest byes"
        return f"bye: moved here to avoid {self._avoided}"

    def _has_first_claim(self, entrant: Entrant) -> bool:
        return entrant.bye_rank == min(each.bye_rank for each in self.entrants)

    def _draw_steps(self, entrant: Entrant) -> Iterator[Step]:
        if entrant is self.draw.bye:
            equals = sum(each.bye_rank == entrant.bye_rank for each in self.entrants)
            how = "Alone in having" if equals == 1 else f"Drawn by lot from the {equals} who had"
            yield Step("Draw", f"{how} the first claim to the bye.", _BYE_RULE)
            return
        tier = next(t for t in self.draw.tiers if any(entrant in pair for pair in t.pairs))
        if entrant is tier.pulled_up:
            yield Step("Paired up", "Drawn to fill the odd tier above.", _PULL_RULE)
        elif tier.pulled_up is self._drawn_against[entrant]:
            yield Step("Paired down", "Drawn against the player who was pulled up.", _PULL_RULE)
        text = f"Drawn against {self._name(self._drawn_against[entrant])} on try {tier.tries}."
        if any(first.is_barred_from(second) for first, second in tier.pairs):
            text += " That try left a forbidden game in this tier."
        elif any(first.has_met(second) for first, second in tier.pairs):
            text += " Every try for this tier had a rematch."
        yield Step("Draw", text, _DRAW_RULE)

    def _repair_step(self, entrant: Entrant) -> Step:
        drawn = self._drawn_against.get(entrant)
        if drawn and entrant.is_barred_from(drawn):
            text = "Those two must be kept apart, so the repair changed it."
        elif drawn and entrant.has_met(drawn):
            text = "That would have been a rematch, and the repair changed it."
        else:
            text = f"The draw had {self._avoided} elsewhere, and the best repair changed this too."
        return Step("Repair", text, _REPAIR_RULE)

    def _bye_step(self, entrant: Entrant) -> Step:
        if self._has_first_claim(entrant):
            text = "Has the bye: nobody has had fewer, and none with as few has fewer points."
        else:
            text = (
                "Has the bye, because giving it to anyone with a better claim would mean "
                "more rematches or a forbidden game."
            )
        return Step("Bye", text, _BYE_RULE)

    def _game_step(self, entrant: Entrant) -> Step:
        opponent = self._opponents[entrant]
        text = f"Meets {self._name(opponent)}, who is on {self._standing(opponent)}."
        if entrant.has_met(opponent):
            text += f" They met in round {self._last_meeting(entrant, opponent)}, but "
            if self.repaired:
                text += "no way to pair this round has fewer rematches."
            else:
                text += "this event keeps the last try."
        return Step("Opponent", text)

    def _last_meeting(self, entrant: Entrant, opponent: Entrant) -> int:
        turns = enumerate(self.records.history[entrant.id], 1)
        return max(number for number, turn in turns if opponent.id in opponents_met([turn]))

    def _standing(self, entrant: Entrant) -> str:
        record = self.records.record_text(entrant.id)
        return f"{self.records.points_text(entrant.id)} ({record})"

    def _name(self, entrant: Entrant) -> str:
        players = enumerate(self.state.players, 1)
        return next(each.name or f"Player {n}" for n, each in players if each.id == entrant.id)

"""What every pairing system takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pairing.state import Game, Outcome, PlayerId, Round, State


@dataclass(frozen=True, slots=True)
class Pairing:
    """A new round: its games, top game first, and who is left over.

    `reasons` are short notes, such as "paired up from 1-1", under the player they are about.
    `bye_outcome` is what the round counts as for the player left over.
    """

    games: tuple[Game, ...]
    bye: PlayerId | None = None
    reasons: Mapping[PlayerId, tuple[str, ...]] = field(default_factory=dict)
    bye_outcome: Outcome = Outcome.ALLOCATED_BYE

    def as_round(self, state: State) -> Round:
        """The round that this pairing of `state` starts, with the byes booked for it."""
        byes = dict(state.booked_byes.get(state.next_round, {}))
        if self.bye is not None:
            byes[self.bye] = self.bye_outcome
        return Round(self.games, byes)


class Step(NamedTuple):
    """One part of an explanation: a heading, plain sentences, and the rule behind them."""

    topic: str
    text: str
    rule: str = ""


class System(Protocol):
    """A way to pair. Its options are the fields of a frozen dataclass, each a JSON scalar."""

    def pair(self, state: State, seed: int = 0) -> Pairing:
        """Pair the next round. The same state and seed always give the same round."""

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        """Why `pair` gives this player that game, or the bye."""

"""The arbiter's checklist: what the rules know of each player before a round."""

from fractions import Fraction
from typing import NamedTuple

from pairing.colours import Colours, Strength
from pairing.state import PlayerId, Side, State
from pairing.systems.dutch.entrants import Float, field_of


class ChecklistRow(NamedTuple):
    """One player who is to be paired.

    `number` is the pairing number, and `score` includes the round's virtual points. `colours` and
    `opponents` cover the games really played, oldest first.
    """

    player: PlayerId
    number: int
    score: Fraction
    colours: Colours
    preference: Side | None
    strength: Strength
    may_get_bye: bool
    last_float: Float | None
    earlier_float: Float | None
    opponents: tuple[PlayerId, ...]


def checklist(state: State) -> list[ChecklistRow]:
    """Everyone who is to be paired in the next round, in ranking order."""
    field = field_of(state)
    return [
        ChecklistRow(
            entrant.id,
            entrant.number,
            field.points(entrant.score),
            entrant.colours,
            entrant.due.side,
            entrant.due.strength,
            entrant.may_get_bye,
            entrant.last_float,
            entrant.earlier_float,
            tuple(state.players[number - 1].id for number in entrant.opponents),
        )
        for entrant in field.entrants
    ]

"""The arbiter's two tables: the crosstable and the checklist."""

from collections.abc import Sequence
from typing import NamedTuple

from pairing.colours import COLOUR_NAMES
from pairing.history import Turn, history_of
from pairing.standings import show
from pairing.state import Side, State
from pairing.systems.dutch import checklist
from pairing.systems.dutch.arbiter import ChecklistRow
from tourney.models import Event
from tourney.queries.standings import Line, current_state
from tourney.wording import CROSSTABLE_MARKS, OUTCOME_LABELS


class Cell(NamedTuple):
    """One round of a crosstable: its short form, such as “14w1”, and the same in words."""

    text: str
    meaning: str


def crosstable(event: Event, lines: Sequence[Line]) -> list[tuple[Line, list[Cell]]]:
    state = current_state(event)
    history = history_of(state)
    numbers = _numbers(state)
    sides = dict(zip(Side, event.preset.sides or ("", ""), strict=True))

    def cell(turn: Turn) -> Cell:
        mark, label = CROSSTABLE_MARKS[turn.outcome], OUTCOME_LABELS[turn.outcome]
        if turn.opponent is None or turn.side is None:
            return Cell(mark, label)
        number, side = numbers[turn.opponent], sides[turn.side]
        return Cell(
            f"{number}{side[:1].lower() or ' '}{mark}",
            f"{label}{side and f' with {side}'} against {state.players[number - 1].name}",
        )

    return [(line, [cell(turn) for turn in history[line.player.entry]]) for line in lines]


class CheckedPlayer(NamedTuple):
    row: ChecklistRow
    name: str
    score: str
    colours: str
    due: str
    opponents: list[int]


def arbiters_checklist(event: Event) -> list[CheckedPlayer]:
    state = current_state(event)
    numbers = _numbers(state)
    return [
        CheckedPlayer(
            row,
            state.players[row.number - 1].name,
            show(row.score),
            "".join(COLOUR_NAMES[side][0] for side in row.colours),
            f"{COLOUR_NAMES[row.preference]}, {row.strength.name.lower()}"
            if row.preference
            else "",
            [numbers[opponent] for opponent in row.opponents],
        )
        for row in checklist(state)
    ]


def _numbers(state: State) -> dict[int, int]:
    return {player.id: number for number, player in enumerate(state.players, 1)}

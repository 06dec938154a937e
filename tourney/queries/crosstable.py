"""The arbiter's two tables: the crosstable and the checklist."""

from collections.abc import Sequence
from typing import NamedTuple

from pairing.colours import COLOUR_NAMES
from pairing.go.wall_list import wall_list
from pairing.history import Turn, history_of
from pairing.standings import Standings, show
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


class CrossRow(NamedTuple):
    """`number` is what other rows' cells call this player."""

    line: Line
    number: int
    cells: list[Cell]


def wall_rows(standings: Standings, lines: Sequence[Line]) -> list[CrossRow]:
    """Go's wall list, whose cells name opponents by their line."""
    wall = {each.row.player.id: each for each in wall_list(standings)}
    return [
        CrossRow(
            line,
            wall[line.player.entry].number,
            [
                Cell(each.text, OUTCOME_LABELS[each.outcome])
                for each in wall[line.player.entry].cells
            ],
        )
        for line in lines
    ]


def crosstable(event: Event, lines: Sequence[Line], rounds: int | None) -> list[CrossRow]:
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

    return [
        CrossRow(
            line, line.row.number, [cell(turn) for turn in history[line.player.entry][:rounds]]
        )
        for line in lines
    ]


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

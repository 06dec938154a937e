"""`-l`: the arbiter's checklist, in the columns of bbpPairings."""

from argparse import Namespace
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path

from pairing.cli.files import write
from pairing.colours import Strength
from pairing.formats.trf.layout import in_four_columns
from pairing.history import Turn, history_of
from pairing.state import PLAYED, Round, Side, State
from pairing.systems.dutch import ChecklistRow, Float, checklist

_COLOURS = {Side.FIRST: "W", Side.SECOND: "B"}
_FLOATS = {Float.DOWN: "D", Float.UP: "U", None: ""}


def write_checklist(text: str, options: Namespace) -> None:
    """To the file that `-l` names, or else beside the event with the extension .list."""
    event = options.output or options.file
    write(text.encode(), options.checklist or str(Path(event).with_suffix(".list")), keep=event)


def tables(state: State, rounds: Mapping[int, Round]) -> str:
    """A table for each of these past rounds, by number."""
    return "".join(f"Round #{n}\n{table(state.before(n), paired)}" for n, paired in rounds.items())


def table(state: State, paired: Round) -> str:
    """A row for each player in the next round, which is `paired`, in scoregroups."""
    history = history_of(state)
    current = {game.first: f"({game.second}W)" for game in paired.games}
    current |= {game.second: f"({game.first}B)" for game in paired.games}
    heading = ["ID", "Pts", "-" * state.next_round, "Pref", "C2", "C14", "C16", "Cur", ""]
    heading += [f"R{number}" for number in range(1, state.next_round)]
    groups = [[heading]] + [
        [_cells(row, current.get(row.player, "(bye)"), history[row.player]) for row in rows]
        for _, rows in groupby(checklist(state), key=lambda row: row.score)
    ]
    columns = zip(*(cells for group in groups for cells in group), strict=True)
    widths = [max(map(len, column)) for column in columns]
    lines = []
    for group in groups:
        lines += ["", *(_aligned(cells, widths) for cells in group)]
    return "\n".join(lines) + "\n\n\n"


def _aligned(cells: Iterable[str], widths: Iterable[int]) -> str:
    return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths, strict=True))


def _cells(row: ChecklistRow, current: str, turns: Iterable[Turn]) -> list[str]:
    return [
        str(row.player),
        in_four_columns(row.score).strip(),
        "".join(_COLOURS[side] for side in row.colours),
        _preference(row),
        "Y" if row.may_get_bye else "N",
        _FLOATS[row.last_float],
        _FLOATS[row.earlier_float],
        current,
        "",
        *(str(turn.opponent) if turn.outcome in PLAYED else "" for turn in turns),
    ]


def _preference(row: ChecklistRow) -> str:
    if row.preference is None:
        return "A "
    colour = _COLOURS[row.preference]
    spellings = {Strength.ABSOLUTE: f"{colour} ", Strength.STRONG: f"({colour})"}
    return spellings.get(row.strength, f"{colour.lower()} ")

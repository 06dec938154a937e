"""Rows of text, from whichever kind of file, and how many of them are accepted."""

from collections.abc import Iterable
from typing import NamedTuple

from pairing.errors import TooLargeError
from tourney.text import one_line

MAX_ROWS = 20_000
MAX_COLUMNS = 100


class Line(NamedTuple):
    """A row that is not empty. `number` is the one that a spreadsheet shows beside it."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def lines_of(rows: Iterable[list[str]]) -> list[Line]:
    """The rows that hold anything, each without its empty cells at the end."""
    lines = []
    for number, row in enumerate(rows, 1):
        if any(row):
            while not row[-1]:
                row.pop()
            check_position(number, len(row))
            cells = [one_line(cell) for cell in row]
            if filled := max((column for column, cell in enumerate(cells, 1) if cell), default=0):
                lines.append(Line(number, tuple(cells[:filled])))
    return lines


def check_position(row: int, column: int) -> None:
    if row > MAX_ROWS:
        raise TooLargeError(f"The list has more than {MAX_ROWS:,} rows.")
    if column > MAX_COLUMNS:
        raise TooLargeError(f"Row {row} has more than {MAX_COLUMNS} columns.")

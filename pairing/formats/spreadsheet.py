"""A standings table as CSV or as an Excel workbook. Text never becomes a formula."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence

from pairing.standings import Row, Standings, Value, plain

type Cell = str | float | None

_HEADINGS = ("rank", "number", "name", "points", "wins", "draws", "losses")
_FORMULA_STARTS = ("=", "+", "-", "@")


def standings_csv(
    standings: Standings, headings: Sequence[str] | None = None, rows: Iterable[Row] | None = None
) -> str:
    """The table as CSV.

    `headings` replace the tie-breaks' ids, and `rows` are a selection, such as one category.
    """
    file = io.StringIO()
    lines = _cells(standings, headings, rows, text=_inert, value=plain)
    csv.writer(file, lineterminator="\n").writerows(lines)
    return file.getvalue()


def standings_xlsx(
    standings: Standings, headings: Sequence[str] | None = None, rows: Iterable[Row] | None = None
) -> bytes:
    """The same table as a workbook."""
    # Slow to import, and only a download needs it.
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Standings")
        for y, line in enumerate(_cells(standings, headings, rows, text=str, value=_number)):
            for x, cell in enumerate(line):
                if isinstance(cell, str):
                    sheet.write_string(y, x, cell)
                elif cell is not None:
                    sheet.write_number(y, x, cell)
        sheet.set_row(0, cell_format=book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def _cells(
    standings: Standings,
    headings: Sequence[str] | None,
    rows: Iterable[Row] | None,
    text: Callable[[str], Cell],
    value: Callable[[Value], Cell],
) -> Iterator[Sequence[Cell]]:
    yield *_HEADINGS, *map(text, headings or [tiebreak.id for tiebreak in standings.tiebreaks])
    for row in standings if rows is None else rows:
        who = row.rank, row.number, text(row.player.name)
        yield *who, value(row.score), row.wins, row.draws, row.losses, *map(value, row.tiebreaks)


def _number(value: Value) -> float | None:
    return None if value is None else float(value)


def _inert(text: str) -> str:
    """CSV has no types, so a leading apostrophe is what makes a spreadsheet take this as text."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text

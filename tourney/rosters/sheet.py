"""From the bytes of a file to its headings and rows."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats.text import decode
from tourney import limits
from tourney.rosters.columns import SAMPLE, Field, by_cells, by_headings, fits, guess_mapping
from tourney.rosters.grid import MAX_COLUMNS, Line, lines_of
from tourney.rosters.workbook import read_workbook

MAX_BYTES = 5_000_000

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;|,"
_OPENING_LENGTH = 20_000
_SUMS = {"total", "totals", "grand total", "average"}
_NO_PLAYER = re.compile(r"sep=|# |```|.*:$", re.IGNORECASE)
_LIKE_A_TITLE = re.compile(
    r" (19|20)[0-9]{2}\b|: "
    r"|\b(open|cup|championships?|tournament|league|list|roster|entries|entrants|sign-ups)\b",
    re.IGNORECASE,
)
_NAMES = {Field.NAME, Field.FIRST_NAME, Field.LAST_NAME}


class Sheet(NamedTuple):
    """The rows below the header, and a guess at the column of each field, counted from 0.

    There is a heading for every column, empty where the file has none. `header` is the row that
    they came from. Without one, the `doubtful` rows on top may be a title or may be players.
    """

    headings: tuple[str, ...]
    rows: tuple[Line, ...]
    mapping: Mapping[Field, int]
    header: Line | None = None
    doubtful: tuple[Line, ...] = ()


def read_sheet(data: bytes, encoding: str | None = None) -> Sheet:
    """Read CSV, xlsx or pasted rows. Of a workbook, this takes the first sheet that has names."""
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"The file is larger than {MAX_BYTES // 10**6} MB.")
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise FileFormatError("The workbook is an old .xls, or has a password. Save it as CSV.")
    grids = read_workbook(data) if data.startswith(_ZIP) else [_text_lines(_text(data, encoding))]
    best = None
    for sheet in (_sheet(lines) for lines in grids if lines):
        if sheet.rows and _NAMES & by_headings(sheet.headings).keys():
            return sheet
        if sheet.rows and best is None:
            best = sheet
    if best is None:
        raise FileFormatError("There are no players in this list.")
    return best


def _text(data: bytes, encoding: str | None) -> str:
    try:
        return (data.decode(encoding) if encoding else decode(data)).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise FileFormatError(f"The file is not text in {encoding}.") from error


def _text_lines(text: str) -> list[Line]:
    try:
        return lines_of(_split(text, _separator(text)))
    except csv.Error as error:
        raise FileFormatError("A cell is far too long. Look for an unclosed quote.") from error


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """An unclosed quote would swallow the rows below it unnoticed, were it not for the end mark."""
    end = "\0"
    lines = StringIO(f"{text.replace(end, '')}\n{end}", newline=None)
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        if row == [end]:
            return
        if row and row[-1].endswith(end):
            raise FileFormatError(
                f"The quote before “{row[-1].partition('\n')[0][:30]}” is never closed."
            )
        yield row


def _separator(text: str) -> str:
    """The one that shows the most headings or, failing that, the most addresses and numbers.

    If nothing else speaks for it, a comma and a space are part of a name, as in "Last, First".
    """
    opening = StringIO(text.lstrip()[:_OPENING_LENGTH], newline=None)
    start = list(islice(filter(str.strip, opening), SAMPLE))

    def evidence(separator: str) -> tuple[int, int, bool]:
        rows = (line.replace('"', "").split(separator, MAX_COLUMNS)[:MAX_COLUMNS] for line in start)
        lines = lines_of(rows)
        headings = max((len(by_headings(line.cells)) for line in lines), default=0)
        is_used = any(len(line.cells) > 1 for line in lines)
        is_in_names = separator == "," and any(", " in line for line in start)
        return (
            headings,
            len(by_cells(lines).keys() - _NAMES) * is_used,
            is_used and not is_in_names,
        )

    return max(_SEPARATORS, key=evidence)


def _sheet(lines: list[Line]) -> Sheet:
    header = _header(lines[:SAMPLE])
    headings = header.cells if header else ()
    doubtful, below = (
        ((), [line for line in lines if line.number > header.number])
        if header
        else _without_title(lines)
    )
    known = by_headings(headings)
    rows = tuple(line for line in below if not _repeats(line, known))
    if rows and next(filter(None, rows[-1].cells)).lower().rstrip(":") in _SUMS:
        rows = rows[:-1]
    if len(rows) > limits.PLAYERS:
        raise TooLargeError(f"The list has more than {limits.PLAYERS:,} players.")
    width = max((len(line.cells) for line in rows), default=0)
    padded = headings + ("",) * (width - len(headings))
    return Sheet(padded, rows, guess_mapping(headings, rows), header, doubtful)


def _without_title(lines: list[Line]) -> tuple[tuple[Line, ...], list[Line]]:
    """Of a list with no header: the top rows that may be a title, and the rest.

    Those that surely are one are dropped: a remark, or a lone cell set apart from a full table.
    """
    lines = list(dropwhile(lambda line: _NO_PLAYER.match(line.cell(0)), lines))
    lone = list(takewhile(lambda line: len(line.cells) == 1, lines))
    table = lines[len(lone) :]
    if lone and len(table) > len(lone) and all(len(line.cells) > 1 for line in table):
        return () if _is_set_apart(lone[-1], table) else tuple(lone), table
    titles = tuple(takewhile(lambda line: _LIKE_A_TITLE.search(line.cell(0)), lone))
    if not titles and lone and len(lines) > 2 and _is_set_apart(lone[0], lines[1:]):
        titles = (lone[0],)
    return (titles, lines[len(titles) :]) if len(titles) < len(lines) else ((), lines)


def _is_set_apart(top: Line, rest: Sequence[Line]) -> bool:
    """Whether the only empty rows are between the two."""
    is_unbroken = rest[-1].number - rest[0].number == len(rest) - 1
    return is_unbroken and rest[0].number > top.number + 1


def _header(lines: Sequence[Line]) -> Line | None:
    """The row with the most known headings. Else, the first full row if it is unlike the rest."""
    best = max(lines, key=lambda line: len(by_headings(line.cells)))
    known = by_headings(best.cells).keys()
    # Lower down, one known word is more likely somebody's name or club.
    is_on_top = all(
        len(line.cells) < max(len(best.cells), 2) for line in lines[: lines.index(best)]
    )
    if len(known) > 1 or (known & _NAMES and is_on_top and best in lines[:4]):
        return best
    first = next((line for line in lines if len(line.cells) > 1), lines[0])
    below = by_cells(lines[lines.index(first) + 1 :])
    cells = {field: first.cell(column) for field, column in below.items() if field not in _NAMES}
    is_unlike = all(_is_a_word(cell) and not fits(field, cell) for field, cell in cells.items())
    return first if cells and is_unlike else None


def _is_a_word(cell: str) -> bool:
    return cell[:1].isalpha() and not any(char.isdigit() or char in "@." for char in cell)


def _repeats(line: Line, known: Mapping[Field, int]) -> bool:
    """Whether this is the header again, as at the top of each printed page."""
    return bool(known) and all(
        field in by_headings([line.cell(column)]) for field, column in known.items()
    )

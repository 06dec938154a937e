"""The rows of an Excel workbook.

Calamine unpacks a whole sheet into one rectangle of cells, so a small file could ask it for any
amount of memory. It is given only parts that have been measured first.
"""

import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from string import ascii_uppercase, digits
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from pairing.errors import FileFormatError, TooLargeError
from tourney.rosters.grid import Line, check_position, lines_of

MAX_UNPACKED_BYTES = 20_000_000
MAX_PARTS = 1_000
SHEETS_SEARCHED = 10

_NEEDED_PART = re.compile(r"\[Content_Types\]\.xml|_rels/\.rels|xl/.*\.(xml|rels)", re.IGNORECASE)
_UNREADABLE = "The file is damaged, or is not an Excel workbook. Save it as .xlsx or CSV."
_TOO_LARGE = f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB."
# `RuntimeError` is how zipfile reports a password or an unknown kind of compression.
_DAMAGE = (
    BadZipFile,
    CalamineError,
    EOFError,
    LookupError,
    OSError,
    ParseError,
    RuntimeError,
    ValueError,
    zlib.error,
)


def read_workbook(data: bytes) -> Iterator[list[Line]]:
    """The lines of each visible sheet in turn."""
    try:
        parts = _unpacked(data)
        _measure(parts)
        with CalamineWorkbook.from_filelike(_packed(parts)) as book:
            for sheet in book.sheets_metadata[:SHEETS_SEARCHED]:
                if (sheet.typ, sheet.visible) == (
                    SheetTypeEnum.WorkSheet,
                    SheetVisibleEnum.Visible,
                ):
                    cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    rows = cells.to_python(skip_empty_area=False)
                    yield lines_of([_text(cell) for cell in row] for row in rows)
    except _DAMAGE as error:
        raise FileFormatError(_UNREADABLE) from error


def _unpacked(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        needed = [part for part in archive.infolist() if _NEEDED_PART.fullmatch(part.filename)]
        if len(needed) > MAX_PARTS:
            raise TooLargeError(f"The workbook has more than {MAX_PARTS:,} parts.")
        if sum(part.file_size for part in needed) > MAX_UNPACKED_BYTES:
            raise TooLargeError(_TOO_LARGE)
        # Asking for the stated size stops a part that understates it.
        return {part.filename: archive.open(part).read(part.file_size) for part in needed}


def _packed(parts: dict[str, bytes]) -> BytesIO:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            # Calamine would set aside room for as many shared texts as this claims.
            archive.writestr(name, content.replace(b"uniqueCount", b"claimedCount"))
    file.seek(0)
    return file


def _measure(parts: dict[str, bytes]) -> None:
    """Refuse a far-off cell, or shared texts that come to too much once every cell has its own."""
    if any(b"<!DOCTYPE" in content for content in parts.values()):
        raise FileFormatError(_UNREADABLE)
    lengths = [
        sum(map(len, text.itertext()))
        for name, content in parts.items()
        if name.lower().endswith("sharedstrings.xml")
        for text in _elements(content, "si")
    ]
    total = 0
    for content in parts.values():
        for cell in _filled_cells(content) if b"sheetData" in content else ():
            if cell.get("t") == "s":
                total += lengths[int(cell.findtext("{*}v") or 0)]
    if total > MAX_UNPACKED_BYTES:
        raise TooLargeError(_TOO_LARGE)


def _filled_cells(sheet: bytes) -> Iterator[Element]:
    """A row or a cell that does not state its position follows the one before."""
    number = 0
    for row in _elements(sheet, "row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            line, column = number, column + 1
            if name := cell.get("r", "").upper():
                letters = name.rstrip(digits)
                line, column = int(name.removeprefix(letters)), _column_number(letters)
            if len(cell):
                check_position(line, column)
                yield cell


def _column_number(letters: str) -> int:
    places = enumerate(reversed(letters[-4:]))
    return sum((ascii_uppercase.index(letter) + 1) * 26**place for place, letter in places)


def _elements(xml: bytes, tag: str) -> Iterator[Element]:
    for _, element in iterparse(BytesIO(xml)):
        if element.tag.rpartition("}")[2] == tag:
            yield element
            element.clear()


def _text(cell: object) -> str:
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)

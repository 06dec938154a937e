"""Bytes to text and text to dates, for every format."""

import re
from contextlib import suppress
from datetime import date

from charset_normalizer import from_bytes

from pairing.errors import FileFormatError

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise FileFormatError("The file is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def unambiguous_date(text: str) -> date | None:
    """The day that the text names, unless it could be two, as 08/04/2018 and 10.09.13 can."""
    numbers = re.findall(r"[0-9]+", text)
    named = [month for month, name in enumerate(_MONTHS, 1) if name in text.lower()]
    match [len(number) for number in numbers], named:
        case [4, 1 | 2, 1 | 2], []:
            year, month, day = map(int, numbers)
            readings = {(month, day)}
        case [1 | 2, 1 | 2, 4], []:
            first, second, year = map(int, numbers)
            # Nobody who writes dots puts the month first.
            readings = {(second, first)} if "." in text else {(second, first), (first, second)}
        case [1 | 2, 4] | [4, 1 | 2], [month]:
            day, year = map(int, sorted(numbers, key=len))
            readings = {(month, day)}
        case _:
            return None
    days = []
    for month, day in readings:
        with suppress(ValueError):
            days.append(date(year, month, day))
    return days[0] if len(days) == 1 else None

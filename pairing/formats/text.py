"""Bytes to text, text to lines and to dates, for every format."""

import re
import unicodedata
from contextlib import suppress
from datetime import date

from charset_normalizer import from_bytes

from pairing.errors import FileFormatError

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    # Of the encodings that fit, the one in which bytes combine. The library's own choice goes by
    # which reading looks most like prose, and so garbles short lists of names.
    fitting = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    match = max(fitting, key=lambda each: each.multi_byte_usage, default=None)
    if match is None:
        raise FileFormatError("The file is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def lines_of(text: str) -> list[str]:
    """`splitlines` would also break at characters that can be part of a name."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def on_one_line(text: str) -> str:
    """The text with a space for each line break or other control character."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", text).strip()


def in_ascii(text: str) -> str:
    """The text on one line and without accents. What has no such spelling becomes “?”."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_in_ascii, unicodedata.normalize("NFKD", on_one_line(text))))


def _in_ascii(character: str) -> str:
    if character.isascii():
        return character
    if unicodedata.combining(character):
        return ""
    if character.casefold().isascii():
        return character.casefold()
    # Letters such as Ø and Ł do not decompose, but their names give the plain letter.
    name = unicodedata.name(character, "")
    if letter := re.match(r"LATIN (CAPITAL|SMALL) \w+ (?:DOTLESS )?(\w\w?)\b", name):
        return letter[2].title() if letter[1] == "CAPITAL" else letter[2].lower()
    return {"’": "'", "–": "-"}.get(character, "?")


def american_date(text: str) -> date | None:
    """The day that the text names, where 4/5/2025 is in April."""
    if match := re.fullmatch(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})", text):
        with suppress(ValueError):
            return date(int(match[3]), int(match[1]), int(match[2]))
    return unambiguous_date(text)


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

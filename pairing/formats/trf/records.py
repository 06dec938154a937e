"""A file as numbered lines, found by their tags, and the values that a line can hold."""

import re
from collections.abc import Container
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats.text import decode, lines_of
from pairing.formats.trf.layout import MAX_BYTES, MAX_ROUNDS, OPEN_END
from pairing.state import PlayerId

MAX_LINES = 200_000
_DECIMAL = re.compile(r"[-+]?([0-9]{1,6}\.?[0-9]{0,6}|\.[0-9]{1,6})")


@lru_cache  # A file has a few spellings on thousands of lines.
def _decimal(text: str) -> Fraction | None:
    number = text.replace(",", ".")
    return Fraction(number) if _DECIMAL.fullmatch(number) else None


class Record(NamedTuple):
    """One line. Each method reads a piece of it, or says what is wrong with that piece."""

    line: int
    text: str

    @property
    def tag(self) -> str:
        return self.text[:3].upper()

    @property
    def value(self) -> str:
        return self.text[3:].strip()

    def error(self, cause: str) -> FileFormatError:
        return FileFormatError(cause, self.line)

    def unexpected(self, piece: str, what: str) -> FileFormatError:
        found = f"“{piece.strip()[:40]}”" if piece.strip() else "nothing"
        return self.error(f"Record {self.tag} has {found} where {what} should be.")

    def whole(self, piece: str, what: str) -> int:
        piece = piece.strip()
        if not piece.isdecimal() or len(piece) > 9:
            raise self.unexpected(piece, what)
        return int(piece)

    def points(self, piece: str) -> Fraction:
        points = _decimal(piece.strip()[:20])
        if points is None:
            raise self.unexpected(piece, "a number of points")
        return points

    def round(self, piece: str) -> int:
        number = self.whole(piece, "a round number")
        if number > MAX_ROUNDS:
            raise TooLargeError(f"An event can have at most {MAX_ROUNDS} rounds.", self.line)
        if number == 0:
            raise self.unexpected(piece, "a round number")
        return number

    def rounds(self, first: str, last: str) -> tuple[int, int | None]:
        """A range of rounds, which may have no end."""
        start = self.round(first)
        end = self.whole(last, "a round number")
        if end < start:
            raise self.error(f"Round {end} comes before round {start}.")
        return start, None if end == OPEN_END else end

    def player(self, piece: str, known: Container[PlayerId]) -> PlayerId:
        number = self.whole(piece, "a starting rank")
        if number not in known:
            raise self.error(f"Record {self.tag} names player {number}, who is not in the file.")
        return number

    def players(self, piece: str, known: Container[PlayerId]) -> list[PlayerId]:
        """A list of starting ranks. Some programs fill it up with zeros."""
        words = dict.fromkeys(piece.split())
        return [self.player(word, known) for word in words if word.strip("0")]


class Records:
    """The lines of a file that hold more than a tag."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise TooLargeError(f"A TRF file can have at most {MAX_BYTES // 10**6} MB.")
        lines = lines_of(decode(data))
        if len(lines) > MAX_LINES:
            raise TooLargeError(f"A TRF file can have at most {MAX_LINES:,} lines.")
        self._by_tag: dict[str, list[Record]] = {}
        for number, text in enumerate(lines, 1):
            record = Record(number, text)
            if not text.startswith("001") and text.lstrip(' \t"').startswith("001 "):
                raise record.error("A player's line must start with 001, in column 1.")
            if record.value:
                self._by_tag.setdefault(record.tag, []).append(record)

    def tagged(self, *tags: str) -> list[Record]:
        """The records with any of these tags, tag by tag."""
        return [record for tag in tags for record in self._by_tag.get(tag, ())]

    def value(self, tag: str) -> str:
        """What the first record with this tag says, if there is one."""
        return next((record.value for record in self.tagged(tag)), "")

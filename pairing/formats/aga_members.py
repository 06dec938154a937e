"""The American Go Association's member lists: TDListA, TDListB and TDListN."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from pairing.errors import FileFormatError, PairingError, TooLargeError
from pairing.formats.export import joined_name
from pairing.formats.limits import check_size
from pairing.formats.text import american_date, decode, lines_of, on_one_line
from pairing.go.ranks import from_aga
from pairing.state import Player

MAX_BYTES = 20_000_000
MAX_LINES = 300_000
_LONGEST_LINE = 500
_FIELDS = 7
_NUMBER = re.compile(r"[0-9]{1,9}(\.0+)?")  # A spreadsheet may add the decimals.
_RATING = re.compile(r"[-+−]?[0-9]{1,3}([.,][0-9]{0,20})?")
_IN_COLUMNS = re.compile(
    r"(.*?\S) +([0-9]+) +([A-Za-z]\S*) +(-?[0-9.]+)(?: +([0-9/-]+))?(?: +(\S+))?(?: +(\S.*))?"
)


class Member(NamedTuple):
    """One row. `rank` and `rating` are as `Player` has them, and empty for the unrated."""

    number: str
    name: str
    kind: str = ""
    rank: str = ""
    rating: int | None = None
    expires: date | None = None
    chapter: str = ""
    state: str = ""

    def fill(self, player: Player) -> Player:
        """The player with this member's details. What the list lacks is left as it was."""
        return player._replace(
            name=self.name or player.name,
            member_id=self.number,
            rank=self.rank or player.rank,
            rating=self.rating if self.rank else player.rating,
            club=self.chapter or player.club,
        )


class MemberList:
    """Members to look up. `warnings` name the lines that could not be read."""

    def __init__(self, members: Iterable[Member], warnings: Iterable[str] = ()) -> None:
        self.members = tuple(members)
        self.warnings = tuple(warnings)
        self._by_number = {member.number: member for member in self.members}

    def find(self, query: str) -> list[Member]:
        """The member with that number, or those with that name, or else with a name like it.

        Case, accents and the order of the words do not matter, and a word may be cut short.
        """
        number = query.strip().upper().removeprefix("USA")
        if number.isdecimal():
            member = self._by_number.get(number.lstrip("0"))
            return [member] if member else []
        wanted = _words(query)
        if not wanted or wanted in self._by_name:
            return list(self._by_name[wanted]) if wanted else []
        return [
            member
            for words, members in self._by_name.items()
            if all(any(word.startswith(part) for word in words) for part in wanted)
            for member in members
        ]

    @cached_property
    def _by_name(self) -> dict[tuple[str, ...], list[Member]]:
        by_name: dict[tuple[str, ...], list[Member]] = {}
        for member in self.members:
            by_name.setdefault(_words(member.name), []).append(member)
        return by_name


def _words(name: str) -> tuple[str, ...]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple(sorted(re.findall(r"\w+", plain)))


def read(data: bytes) -> MemberList:
    """The members in a list. A line that is no member is passed over, with a warning."""
    check_size(len(data), MAX_BYTES, "A member list")
    lines = lines_of(decode(data))
    if len(lines) > MAX_LINES:
        raise TooLargeError(f"A member list can have at most {MAX_LINES:,} lines.")
    members, warnings = [], []
    for number, row in enumerate(_rows([line[:_LONGEST_LINE] for line in lines]), 1):
        try:
            if any(row):
                members.append(_member(row))
        except PairingError as error:
            warnings.append(f"Line {number} is left out: {error}")
    if not members:
        raise FileFormatError("This is not an AGA member list: no line has a name and a number.")
    return MemberList(members, warnings)


def _rows(lines: Sequence[str]) -> Iterator[list[str]]:
    """The lines in fields, divided in the way that finds member numbers near the top."""
    for separator in "\t;,":
        top = (_fields(line, separator) for line in lines[:100])
        if any(len(row) > 2 and _NUMBER.fullmatch(row[1]) for row in top):
            return (_fields(line, separator) for line in lines)
    return map(_columns, lines)


def _fields(line: str, separator: str) -> list[str]:
    return [on_one_line(field) for field in next(csv.reader([line], delimiter=separator), [])]


def _columns(line: str) -> list[str]:
    text = " ".join(on_one_line(line).split())
    match = _IN_COLUMNS.fullmatch(text)
    return list(match.groups("")) if match else [text]


def _member(row: list[str]) -> Member:
    name, number, kind, rating, expires, chapter, state = (row + [""] * _FIELDS)[:_FIELDS]
    if not _NUMBER.fullmatch(number):
        raise PairingError("It has no member number after the name.")
    if not name or not (kind or "," in name):  # Such as a spreadsheet's row of totals.
        raise PairingError("It names no member.")
    if rating and not _RATING.fullmatch(rating):
        raise PairingError(f"“{rating[:40]}” is not a rating.")
    last, _, first = (" ".join(part.split()) for part in name.partition(","))
    return Member(
        str(int(Decimal(number))),
        joined_name(last, first),
        kind,
        *from_aga(Decimal(rating.replace(",", ".").replace("−", "-") or 0)),
        american_date(expires),
        "" if chapter.lower() == "none" else chapter,
        state,
    )

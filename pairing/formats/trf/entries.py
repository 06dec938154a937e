"""Record 001: a player, the points claimed for them, and a cell for each round."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats.trf.layout import (
    BYE_CODES,
    CELL_WIDTH,
    FIRST_CELL,
    MAX_ROUNDS,
    RATED_CODES,
    TEXT_FIELDS,
    UNPLAYED_CODES,
    UNRATED_CODES,
)
from pairing.formats.trf.records import Record, Records
from pairing.state import Outcome, Player, PlayerId

_GAME_CODES = (
    RATED_CODES | UNRATED_CODES | UNPLAYED_CODES | {"X": Outcome.PENDING, "?": Outcome.PENDING}
)
# Before 2016 a bye was written as a result with no opponent. PENDING: its value is still unknown.
_NO_GAME_CODES = BYE_CODES | {
    "+": Outcome.ALLOCATED_BYE,
    **dict.fromkeys("1W", Outcome.FULL_BYE),
    **dict.fromkeys("=D", Outcome.HALF_BYE),
    **dict.fromkeys("0L", Outcome.ZERO_BYE),
    " ": Outcome.PENDING,
}
_OLD_TITLES = {
    prefix + letter: prefix.upper() + title
    for prefix in ("", "w")
    for letter, title in {"g": "GM", "m": "IM", "f": "FM", "c": "CM"}.items()
}

# The blanks between the fields are what shows that a line has slipped sideways.
_GAPS = (3, 8, 13, 47, 52, 56, 68, 79, 84, 89, 90)
_FIELDS = re.compile(r"001 (.{4}) (.)(.{3}) (.{33}) (.{4}) (.{3}) (.{11}) (.{10}) (.{4}) .{4}  ")
_CELL = re.compile(r"([ 0-9]{4}) [wbWB -] [ -~]  ")
_DECIMAL_POINT = 82


class Entry(NamedTuple):
    """One line of the player section. The last four fields have an item for each round.

    An opponent of 0 is none. `colours` and `codes` are the cells' letters, in upper case.
    """

    record: Record
    player: Player
    stated_points: str
    opponents: list[PlayerId]
    outcomes: list[Outcome]
    colours: str
    codes: str

    def is_empty(self, index: int) -> bool:
        """Whether that round's cell holds nothing at all."""
        return not self.opponents[index] and self.colours[index] == self.codes[index] == " "

    def describe(self) -> str:
        name = self.player.name
        return f"player {self.player.id} ({name})" if name else f"player {self.player.id}"


def read_entries(records: Records) -> dict[PlayerId, Entry]:
    """Every player by starting rank, in the file's order, all with the same number of cells."""
    lines = [(record, _tidied(record.text)) for record in records.tagged("001")]
    if not lines:
        raise FileFormatError("The file has no players: no line starts with 001.")
    longest, text = max(lines, key=lambda pair: len(pair[1]))
    width = FIRST_CELL + len(range(FIRST_CELL, len(text), CELL_WIDTH)) * CELL_WIDTH
    if width > FIRST_CELL + MAX_ROUNDS * CELL_WIDTH:
        raise TooLargeError(f"An event can have at most {MAX_ROUNDS} rounds.", longest.line)
    entries: dict[PlayerId, Entry] = {}
    for record, text in lines:
        entry = _entry(record, text.ljust(width))
        earlier = entries.setdefault(entry.player.id, entry)
        if earlier is not entry:
            raise record.error(
                f"Starting rank {entry.player.id} is already used on line {earlier.record.line}."
            )
    return entries


def _tidied(text: str) -> str:
    return _aligned(text).replace("\N{NO-BREAK SPACE}", " ").rstrip()


def _aligned(text: str) -> str:
    """The line with its columns counted in characters, where its writer counted UTF-8 bytes."""
    if text.isascii() or text.startswith(".", _DECIMAL_POINT):
        return text
    encoded = text.encode()
    if not encoded.startswith(b".", _DECIMAL_POINT):
        return text
    end = TEXT_FIELDS["name"].stop
    return (encoded[:end].decode(errors="ignore")).ljust(end) + encoded[end:].decode(
        errors="ignore"
    )


def _entry(record: Record, text: str) -> Entry:
    fields = _FIELDS.match(text)
    if fields is None:
        column = next(index for index in _GAPS if text[index] != " ")
        raise record.error(
            f"Column {column + 1} should be blank but holds {text[column]!r}: "
            "the fields of this player are not in their columns."
        )
    rank, sex, title, name, rating, federation, member_id, born, points = map(
        str.strip, fields.groups()
    )
    number = record.whole(rank, "a starting rank")
    if number == 0:
        raise record.error("Starting ranks begin at 1.")
    player = Player(
        number,
        name,
        (record.whole(rating, "a rating") or None) if rating else None,
        _OLD_TITLES.get(title, title),
        federation,
        member_id if member_id.strip("0") else "",
        sex.lower().replace("f", "w"),
        born if born.strip("0./- ") else "",
    )
    return Entry(record, player, points, *_cells(record, text[FIRST_CELL:]))


def _cells(record: Record, text: str) -> tuple[list[PlayerId], list[Outcome], str, str]:
    codes = text[7::CELL_WIDTH].upper()
    try:
        opponents = list(map(_opponent, _CELL.findall(text)))
        # Only if every cell is sound are there as many opponents as codes.
        outcomes = [
            _GAME_CODES[code] if opponent else _NO_GAME_CODES[code]
            for opponent, code in zip(opponents, codes, strict=True)
        ]
    except KeyError, ValueError:
        raise next(_cell_errors(record, text)) from None
    return opponents, outcomes, text[5::CELL_WIDTH].upper(), codes


@cache
def _opponent(columns: str) -> PlayerId:
    return int(columns.strip() or 0)


def _cell_errors(record: Record, text: str) -> Iterator[FileFormatError]:
    for number, at in enumerate(range(0, len(text), CELL_WIDTH), 1):
        cell = text[at : at + CELL_WIDTH]
        code = cell[7].upper()
        if not _CELL.fullmatch(cell) or " " in cell[:4].strip():
            column = FIRST_CELL + at + 1
            fault = f"is not an opponent, a colour and a result in columns {column}-{column + 7}"
        elif code not in _GAME_CODES | _NO_GAME_CODES:
            fault = "has an unknown result"
        elif _opponent(cell[:4]) and code not in _GAME_CODES:
            fault = "is a bye with an opponent"
        elif not _opponent(cell[:4]) and code not in _NO_GAME_CODES:
            fault = "is a game with no opponent"
        else:
            continue
        yield record.error(f"Round {number}, “{cell.strip()}”, {fault}.")

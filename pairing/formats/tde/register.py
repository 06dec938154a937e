"""A whole register: its directives applied, and its players with their flags."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pairing.errors import FileFormatError, FileFormatErrors, PairingError, TooLargeError
from pairing.formats.limits import MAX_PLAYERS, MAX_ROUNDS, check_count, check_size
from pairing.formats.tde.directives import Header, whole, words_of
from pairing.formats.tde.lines import Directive, Line, PlayerLine, normal_id, parse_line
from pairing.formats.text import decode, lines_of
from pairing.go.ranks import from_aga
from pairing.state import Player

REGISTER = "register.tde"
MAX_BYTES = 3_000_000
MAX_LINES = 50_000
MAX_ERRORS = 1000

# The flags that take effect. START is Tourney's own.
KNOWN_FLAG = re.compile(r"DROP[0-9]*|BYE|START=.*")
_LIST = re.compile(r"DROP_([0-9]+)|DROP_ALL|BYE_CANDIDATES")


class Entry(NamedTuple):
    """A player, and the rounds that they are to miss."""

    player: Player
    drops: frozenset[int] = frozenset()


class Report:
    """Everything that is wrong, or worth a warning, in the files read so far."""

    def __init__(self) -> None:
        self.errors: list[FileFormatError] = []
        self.warnings: list[str] = []

    @contextmanager
    def at(self, file: str, line: int | None = None) -> Iterator[None]:
        """Record an error at this place, and carry on after the block."""
        try:
            yield
        except PairingError as error:
            self.errors.append(FileFormatError(str(error), line, file))
            if len(self.errors) == MAX_ERRORS:
                last = FileFormatError("There are too many errors to read on.", line, file)
                raise FileFormatErrors([*self.errors, last]) from None


def text_lines(data: bytes, name: str) -> list[str]:
    check_size(len(data), MAX_BYTES, name)
    try:
        lines = lines_of(decode(data).rstrip())
    except FileFormatError as error:
        raise FileFormatError(error.cause, file=name) from None
    if len(lines) > MAX_LINES:
        raise TooLargeError(f"{name} can have at most {MAX_LINES:,} lines.")
    return lines


def listed_flag(directive: Directive) -> str | None:
    """The flag that a directive such as `DROP_3 ids` gives to each of its players."""
    match = _LIST.fullmatch(directive.key)
    if match is None:
        return None
    return "BYE" if directive.key == "BYE_CANDIDATES" else f"DROP{match[1] or ''}"


class Register:
    """`lines` are by number, without those in error, and `entries` by id."""

    def __init__(self, texts: Sequence[str], name: str, report: Report) -> None:
        self.header = Header()
        self.lines: dict[int, Line] = {}
        self.entries: dict[str, Entry] = {}
        self._numbers: dict[str, int] = {}
        self._listed: dict[str, list[str]] = defaultdict(list)
        for number, text in enumerate(texts, 1):
            with report.at(name, number):
                self.lines[number] = self._take(parse_line(text), number)
            check_count(len(self._numbers), MAX_PLAYERS, "players")
        for number, line in self.lines.items():
            if isinstance(line, PlayerLine):
                with report.at(name, number):
                    flags = [*line.flags, *self._listed.pop(line.id, ())]
                    self.entries[line.id] = _entry(len(self.entries) + 1, line, flags)
                if not re.search("[0-9]", line.id):
                    report.warnings.append(f"{name}, line {number}: {line.id} is taken as an id.")
        report.warnings += [
            f"{name}: A directive lists {id_}, who is not registered." for id_ in self._listed
        ]

    def _take(self, line: Line, number: int) -> Line:
        if isinstance(line, PlayerLine):
            if (earlier := self._numbers.setdefault(line.id, number)) != number:
                raise PairingError(f"The id {line.id} is already used on line {earlier}.")
        elif isinstance(line, Directive) and (flag := listed_flag(line)):
            _drops([flag])
            for word in words_of(line.value):
                self._listed[normal_id(word)].append(flag)
        elif isinstance(line, Directive):
            self.header.apply(line)
        return line


def _entry(number: int, line: PlayerLine, flags: Sequence[str]) -> Entry:
    strength = line.strength
    rank, rating = (strength, None) if isinstance(strength, str) else from_aga(strength)
    starts = [flag.removeprefix("START=") for flag in flags if flag.startswith("START=")]
    if starts and not re.fullmatch("-?[0-9]{1,3}", starts[-1]):
        raise PairingError(f"START needs a whole number, not “{starts[-1][:40]}”.")
    player = Player(
        number,
        line.name,
        rating,
        member_id=re.sub("^USA(?=[0-9]+$)", "", line.id),
        withdrawn="DROP" in flags,
        rank=rank,
        club=line.club,
        start_score=int(starts[-1]) if starts else None,
        bye_volunteer="BYE" in flags,
    )
    return Entry(player, _drops(flags))


def _drops(flags: Sequence[str]) -> frozenset[int]:
    numbers = (flag[4:] for flag in flags if re.fullmatch("DROP[0-9]+", flag))
    return frozenset(whole(number, "DROP", MAX_ROUNDS) for number in numbers)

"""One line of a register: a directive, a comment or a player."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from pairing.errors import FileFormatError, PairingError
from pairing.formats.export import joined_name
from pairing.formats.text import lines_of
from pairing.go.ranks import from_aga, looks_like_rank, parse_rank

MAX_LINE = 10_000

_DIRECTIVE = re.compile(r"##\s*(\w[\w-]*)\s*[=:]?\s*(.*)", re.DOTALL)
_TOKEN = re.compile(r'(?<==)\s*"[^"]*"|#.*|[,=]|[^\s#,=]+', re.DOTALL)
_RATING = re.compile(r"[-+−]?[0-9]{1,3}(\.[0-9]{0,20})?")
_DROP_IN_COMMENT = re.compile(r"\b(DROP[0-9]+)\b,?\s*", re.IGNORECASE)
_EFFECTIVE_FLAG = re.compile(r"DROP[0-9]*|BYE", re.IGNORECASE)
_DETACHED_FLAG = re.compile(rf"=\s+({_EFFECTIVE_FLAG.pattern})\b", re.IGNORECASE)
_UNITS = ("k", "d", "p", "kyu", "dan", "pro")


class Directive(NamedTuple):
    """`## KEY value`, with the key in capitals."""

    key: str
    value: str = ""


class Comment(NamedTuple):
    """The text after `#`. A blank line is a comment with no text."""

    text: str = ""


class PlayerLine(NamedTuple):
    """A player. `strength` is a rank, such as "3d", or an AGA rating, of which 0 means unrated.

    `flags` are words and `KEY=value` pairs, with the keys, DROP and BYE in capitals.
    """

    id: str
    last_name: str
    first_name: str
    strength: str | Decimal
    flags: tuple[str, ...] = ()
    club: str = ""
    comment: str = ""

    @property
    def name(self) -> str:
        return joined_name(self.last_name, self.first_name)

    def __str__(self) -> str:
        flags = [f"CLUB={self.club}"] * bool(self.club) + list(self.flags)
        words = [re.sub(r"=(.*[\s#,=].*)", r'="\1"', flag, count=1) for flag in flags]
        comment = [f"# {self.comment}"] * bool(self.comment)
        # An empty value would swallow the flag after it.
        words.sort(key=lambda word: word.endswith("="))
        return " ".join([self.id, self.name, str(self.strength), *words, *comment])


type Line = Directive | Comment | PlayerLine


def parse_line(text: str, number: int | None = None, file: str = "") -> Line:
    """What the line says. Its number and its file's name go into any `FileFormatError`."""
    if len(text) > MAX_LINE:
        raise FileFormatError(f"A line can have at most {MAX_LINE:,} characters.", number, file)
    text = text.removeprefix("\ufeff").strip()
    if directive := _DIRECTIVE.fullmatch(text):
        return Directive(directive[1].upper(), directive[2])
    if not text or text.startswith("#"):
        return Comment(text[1:].strip())
    try:
        return _player(text)
    except PairingError as error:
        raise FileFormatError(str(error), number, file) from None


def normal_id(text: str) -> str:
    """The one spelling of an id: usa001, 1 and USA1 are all USA1."""
    if not re.fullmatch(r"\w{1,40}", text, re.ASCII):
        raise PairingError(f"“{text[:40]}” is not an id, which has only letters, digits and _.")
    text = f"USA{text}" if text[0].isdigit() else text.upper()
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", text)


def is_strength(word: str) -> bool:
    """Whether the word would end a name."""
    with suppress(PairingError):
        return _strength(word) is not None
    return False


def looks_like_register(text: str) -> bool:
    """Whether the top of a file has a directive, or more players than anything else."""
    players = others = 0
    for line in lines_of(text)[:100]:
        try:
            parsed = parse_line(line)
        except FileFormatError:
            others += 1
            continue
        if isinstance(parsed, Directive) and parsed.key in ("TOURNEY", "ROUNDS", "RULES"):
            return True
        players += isinstance(parsed, PlayerLine)
    return players > others


def _player(text: str) -> PlayerLine:
    first, *tokens = _TOKEN.findall(text)
    comment = tokens.pop()[1:] if tokens and tokens[-1].startswith("#") else ""
    id_ = normal_id(first)
    end, strength, after = _find_strength(tokens)
    last_name, _, first_name = " ".join(tokens[:end]).replace(" ,", ",").partition(",")
    if not re.search("[0-9]", id_) and (first.istitle() or "," not in tokens[:end]):
        raise PairingError(f"The line starts with “{first}”, but needs an id before the name.")
    if not last_name:
        raise PairingError("The line needs an id and then a last name.")
    if "=" in tokens[:end]:
        raise PairingError("A flag such as CLUB=x belongs after the rank.")
    flags = _flags(tokens[after:], text) + [f.upper() for f in _DROP_IN_COMMENT.findall(comment)]
    clubs = [flag.removeprefix("CLUB=") for flag in flags if flag.startswith("CLUB=")]
    return PlayerLine(
        id_,
        last_name,
        first_name.strip(" ,"),
        strength,
        tuple(flag for flag in dict.fromkeys(flags) if not flag.startswith("CLUB=")),
        clubs[-1] if clubs else "",
        _DROP_IN_COMMENT.sub("", comment).strip(),
    )


def _strength(word: str) -> str | Decimal | None:
    """The rank or the rating, if the word has the shape of one. One out of range is an error."""
    if looks_like_rank(word):
        return parse_rank(word)
    if _RATING.fullmatch(word):
        rating = Decimal(word.replace("−", "-"))
        from_aga(rating)
        return rating
    return None


def _find_strength(tokens: list[str]) -> tuple[int, str | Decimal, int]:
    """The first rank or rating, between the index where it starts and the one after it."""
    faults = []
    for index, word in enumerate(tokens):
        if word == "=":
            break
        if word[0].isalpha():
            continue
        unit = "".join(tokens[index + 1 : index + 2])
        two_words = unit.lower() in _UNITS and tokens[index + 2 : index + 3] != ["="]
        try:
            strength = _strength(f"{word} {unit}" if two_words else word)
        except PairingError as error:
            faults.append(error)
            continue
        if strength is not None:
            return index, strength, index + 1 + two_words
    raise (
        faults[-1]
        if faults
        else PairingError(
            "The name must be followed by a rank, such as 4k, or a rating, such as -4.5, "
            "and only then by any flags."
        )
    )


def _flags(tokens: list[str], text: str) -> list[str]:
    flags = []
    words = [*reversed(tokens)]
    detached = {flag.upper() for flag in _DETACHED_FLAG.findall(text.partition("#")[0])}
    while words:
        word = words.pop()
        if word == "=":
            raise PairingError("An equals sign needs the name of a flag before it.")
        if words[-1:] == ["="]:
            words.pop()
            value = words.pop().strip() if words and words[-1] not in (",", "=") else ""
            if value.upper() in detached:
                raise PairingError(f"It is unclear if {value} is a flag or the value of {word}.")
            flags.append(f"{word.upper()}={value.strip('"').strip()}")
        elif looks_like_rank(word) or _RATING.fullmatch(word):
            raise PairingError(f"The line has a second rank or rating, “{word}”.")
        elif word != ",":
            flags.append(word.upper() if _EFFECTIVE_FLAG.fullmatch(word) else word)
    return flags

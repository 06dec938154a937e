"""An XML file as the elements that matter, each with its line and its attributes."""

import re
from collections.abc import Mapping
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from pairing.errors import FileFormatError, PairingError, TooLargeError
from pairing.formats.limits import check_size
from pairing.formats.text import decode
from pairing.go.ranks import parse_rank

MAX_BYTES = 30_000_000
MAX_ELEMENTS = 300_000
MAX_DEPTH = 20
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")


class Element(NamedTuple):
    """Each method reads an attribute, or says what is wrong with it. An empty one is not given."""

    tag: str
    attributes: Mapping[str, str]
    line: int | None = None

    def error(self, cause: str) -> FileFormatError:
        return FileFormatError(cause, self.line)

    def unexpected(self, name: str, what: str) -> FileFormatError:
        return self.error(f"{self.tag} has “{self.text(name)[:40]}” as its {name}, not {what}.")

    def text(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def whole(self, name: str, default: int | None = None, within: range | None = None) -> int:
        text = self.text(name)
        if not text and default is not None:
            return default
        if not _WHOLE.fullmatch(text):
            raise self.unexpected(name, "a whole number")
        if within and int(text) not in within:
            raise self.unexpected(name, f"a number from {within[0]} to {within[-1]}")
        return int(text)

    def choice[T](self, name: str, values: Mapping[str, T], default: T) -> T:
        text = self.text(name).upper()
        if text and text not in values:
            raise self.unexpected(name, f"one of {', '.join(values)}")
        return values.get(text, default)

    def flag(self, name: str, *, default: bool) -> bool:
        return self.choice(name, {"TRUE": True, "FALSE": False}, default)

    def rank(self, name: str, default: str) -> str:
        try:
            return parse_rank(self.text(name)) if self.text(name) else default
        except PairingError:
            raise self.unexpected(name, "a rank") from None


class Document:
    """The elements by tag, apart from the settings for teams."""

    def __init__(self, data: bytes) -> None:
        check_size(len(data), MAX_BYTES, "An OpenGotha file")
        self._by_tag: dict[str, list[Element]] = {}
        self._open: list[str] = []
        self._count = 0
        self._parser = parser = expat.ParserCreate()
        # Entities can be declared only inside a document type.
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        text = decode(data)
        self._lines_before = text.count("\n", 0, len(text) - len(text.lstrip()))
        try:
            parser.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            cause = f"This is not sound XML: {expat.ErrorString(error.code)}."
            raise FileFormatError(cause, self._lines_before + error.lineno) from None

    def all(self, tag: str) -> list[Element]:
        return self._by_tag.get(tag, [])

    def one(self, tag: str) -> Element:
        """The first with that tag, or else an empty one."""
        return next(iter(self.all(tag)), Element(tag, {}))

    def _refuse_doctype(self, *_: object) -> NoReturn:
        raise FileFormatError("An OpenGotha file has no DOCTYPE or entities, and this one does.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag != "Tournament":
            raise FileFormatError(f"This is not an OpenGotha file: it starts with <{tag[:40]}>.")
        self._open.append(tag)
        self._count += 1
        if len(self._open) > MAX_DEPTH or self._count > MAX_ELEMENTS:
            raise TooLargeError(
                f"An OpenGotha file can have at most {MAX_ELEMENTS:,} elements, {MAX_DEPTH} deep."
            )
        if "TeamTournamentParameterSet" not in self._open:
            line = self._lines_before + self._parser.CurrentLineNumber
            self._by_tag.setdefault(tag, []).append(Element(tag, attributes, line))

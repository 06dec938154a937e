"""Failures that the user can put right. Each message says what happened, in plain words."""

from collections.abc import Iterable, Sequence


class PairingError(Exception):
    """The base of every error that this package raises on purpose."""


class NoLegalRoundError(PairingError):
    """The rules allow no round at all."""


class UnknownNameError(PairingError):
    """A registry has nothing under this name."""

    def __init__(self, kind: str, name: str, known: Iterable[str]) -> None:
        from difflib import get_close_matches  # Slow to import, and only a mistake needs it.

        spelling = {candidate.casefold(): candidate for candidate in known}
        (nearest,) = get_close_matches(name.casefold(), spelling, n=1, cutoff=0)
        super().__init__(f"There is no {kind} called “{name}”. Did you mean “{spelling[nearest]}”?")


class FileFormatError(PairingError):
    """A file cannot be read, or an event cannot be written in that format."""

    def __init__(self, cause: str, line: int | None = None, file: str = "") -> None:
        place = f"{file}, line" if file else "Line"
        place = file if line is None else f"{place} {line}"
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.line = line
        self.file = file


class FileFormatErrors(FileFormatError):  # noqa: N818 (it is several)
    """Everything that is wrong with a file, one error to a line of the message."""

    def __init__(self, errors: Sequence[FileFormatError]) -> None:
        super().__init__(errors[0].cause, errors[0].line, errors[0].file)
        self.errors = tuple(errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class TooLargeError(FileFormatError):
    """A file or an event is past a limit of its format."""

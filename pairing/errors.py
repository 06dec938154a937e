"""Failures that the user can put right. Each message says what happened, in plain words."""

from collections.abc import Iterable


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

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"Line {line}: {cause}")
        self.cause = cause
        self.line = line


class TooLargeError(FileFormatError):
    """A file or an event is past a limit of its format."""

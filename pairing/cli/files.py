"""Reading the event that the options name, and writing the answer."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import replace

from pairing import formats
from pairing.errors import PairingError
from pairing.formats.event_file import EventFile
from pairing.state import State
from pairing.systems import scorer_for, system_named
from pairing.systems.protocol import System


def read_bytes(path: str) -> bytes:
    """Enough of the file to tell whether it is too large."""
    with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        return file.read(formats.MAX_BYTES + 1)


class _Folder(Mapping[str, bytes]):
    """The files in a folder, which are listed and read only if a format asks for them."""

    def __init__(self, path: str) -> None:
        self._path = path or os.curdir

    def __getitem__(self, name: str) -> bytes:
        return read_bytes(f"{self._path}{os.sep}{name}")

    def __iter__(self) -> Iterator[str]:
        return (entry.name for entry in os.scandir(self._path) if entry.is_file())

    def __len__(self) -> int:
        return sum(1 for _ in self)


def read_event(options: Namespace) -> EventFile:
    folder, name = os.path.split(options.file)
    file = formats.read_event(name, read_bytes(options.file), _Folder(folder))
    for warning in file.warnings:
        warn(warning)
    return with_chosen_system(file, options)


def with_chosen_system(file: EventFile, options: Namespace) -> EventFile:
    """The event under the system that the options name, or else its own, or else Dutch."""
    name: str = options.system[0] if options.system else file.system or "dutch"
    settings = options.system[1] if options.system else {}
    own_settings = file.system_options if name == file.system else {}
    if name == "mcmahon" and file.game != "go":
        settings = {"max_handicap": 0}  # TRF could not hold one.
    scorer = file.scorer if name == file.system else scorer_for(name)
    return replace(file, system=name, system_options={**own_settings, **settings}, scorer=scorer)


def system_of(file: EventFile) -> System:
    return system_named(file.system or "dutch", **file.system_options)


def accelerated(state: State, options: Namespace) -> State:
    if not options.baku:
        return state
    from pairing.acceleration import baku

    return baku(state)


def write(data: bytes, path: str = "", *, keep: str | None = None) -> None:
    """Write to the file or, with no path, to standard output; but never over `keep`."""
    if path and keep and os.path.realpath(path) == os.path.realpath(keep):
        raise PairingError(f"Writing to {path} would destroy the input. Name another file.")
    # Output that failed would stay in the buffer of `sys.stdout`, to fail again on exit.
    with open(path or sys.stdout.fileno(), "wb", closefd=bool(path)) as file:
        file.write(data)


def warn(message: str) -> None:
    print(f"tourney-pair: warning: {message}", file=sys.stderr)

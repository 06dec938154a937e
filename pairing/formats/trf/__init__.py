"""FIDE's Tournament Report File: TRF16 and TRF-26, with the JaVaFo and bbpPairings extensions."""

from pairing.formats.event_file import EventFile
from pairing.formats.trf.layout import MAX_BYTES, MAX_PLAYERS, MAX_ROUNDS
from pairing.formats.trf.reader import read

__all__ = ["MAX_BYTES", "MAX_PLAYERS", "MAX_ROUNDS", "read", "write"]


def write(file: EventFile) -> bytes:
    """The file in UTF-8. Players are numbered by their place in `state.players`."""
    from pairing.formats.trf.writer import lines_of  # Most calls of the command only read.

    return "".join(f"{line}\r\n" for line in lines_of(file)).encode()

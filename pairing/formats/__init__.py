"""File formats: bytes to an event, and back. A reader is imported only when it is needed."""

import re
from collections.abc import Mapping
from typing import Literal

from pairing.formats.event_file import EventFile

MAX_BYTES = 30_000_000
"""No reader takes more."""

_HEAD = 200_000


def read_event(name: str, data: bytes, siblings: Mapping[str, bytes] | None = None) -> EventFile:
    """The event in a TRF file, an AGA register or an OpenGotha file.

    `siblings` are the files beside it, by name, of which a register reads its round files.
    """
    match format_of(name, data):
        case "tde":
            from pairing.formats import tde

            return tde.read(data, siblings, name)
        case "opengotha":
            from pairing.formats import opengotha

            return opengotha.read(data)
        case "trf":
            from pairing.formats import trf

            return trf.read(data)


def format_of(name: str, data: bytes) -> Literal["trf", "tde", "opengotha"]:
    """What the content shows the file to be, or else its name. The last resort is TRF."""
    # Without its zero bytes and its byte-order mark, UTF-16 shows its ASCII like the rest.
    head = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    if head.lstrip().startswith(b"<"):
        return "opengotha"
    # A register may have a player 001, but no starting rank follows it.
    if re.search(rb"[\r\n]001 [ 0-9]{4} ", b"\n" + head):
        return "trf"
    if name.lower().endswith(".tde"):
        return "tde"
    from pairing.formats.tde.lines import looks_like_register

    return "tde" if looks_like_register(head.decode("latin-1")) else "trf"

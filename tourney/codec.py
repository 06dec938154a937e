"""Values of the `pairing` package as JSON, and back."""

import zlib
from fractions import Fraction
from typing import Any

import msgspec

from pairing.state import State
from tourney import limits


def to_json(value: object) -> Any:
    """What a JSONField can store."""
    return msgspec.to_builtins(value, enc_hook=str, str_keys=True)


def from_json[T](stored: object, kind: type[T]) -> T:
    return msgspec.convert(stored, kind, dec_hook=_fraction, str_keys=True)


def pack_state(state: State) -> bytes:
    return zlib.compress(msgspec.json.encode(state, enc_hook=str), level=1)


def unpack_state(packed: bytes) -> State:
    # An imported file brings its own, which may be made to unpack without end.
    text = zlib.decompressobj().decompress(packed, limits.UNPACKED_STATE_BYTES)
    return msgspec.json.decode(text, type=State, dec_hook=_fraction)


def _fraction(kind: type, text: str) -> Fraction:
    """Fractions are the only values that msgspec does not know. They are written as “1/2”."""
    return Fraction(text)

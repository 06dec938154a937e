"""FIDE's Tournament Report File: TRF16 and TRF-26, with the JaVaFo and bbpPairings extensions."""

from pairing.formats.trf.layout import MAX_BYTES, MAX_PLAYERS, MAX_ROUNDS
from pairing.formats.trf.reader import read
from pairing.formats.trf.writer import write

__all__ = ["MAX_BYTES", "MAX_PLAYERS", "MAX_ROUNDS", "read", "write"]

"""The American Go Association's register.tde, and the round files 1.tde, 2.tde and so on."""

from pairing.formats.tde.lines import Comment, Directive, Line, PlayerLine, normal_id, parse_line
from pairing.formats.tde.reader import read
from pairing.formats.tde.register import MAX_BYTES, REGISTER
from pairing.formats.tde.rounds import round_number
from pairing.formats.tde.writer import write, write_register, write_round

__all__ = [
    "MAX_BYTES",
    "REGISTER",
    "Comment",
    "Directive",
    "Line",
    "PlayerLine",
    "normal_id",
    "parse_line",
    "read",
    "round_number",
    "write",
    "write_register",
    "write_round",
]

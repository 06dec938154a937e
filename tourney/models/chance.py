"""Random defaults."""

import secrets

from pairing.state import Side

CODE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"  # No look-alikes, and no vowels to spell words.
CODE_LENGTH = 10  # docs/safety.md works out how long guessing one would take.


def new_token() -> str:
    """The secret in a private link."""
    return secrets.token_urlsafe(16)


def new_code() -> str:
    """A personal code that is short enough to type from a card."""
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_stamp() -> str:
    """A version mark. It is random, not counted, so that a restored database reuses none."""
    return secrets.token_hex(6)


def new_seed() -> int:
    return secrets.randbits(31)


def drawn_side() -> str:
    """The side of the first player in round 1, which is drawn by lot (FIDE C.04.3, 5.1)."""
    return secrets.choice(list(Side)).value

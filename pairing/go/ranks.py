"""Go ranks, and the two kinds of rating that stand for them.

A rank is text such as "12k", "3d" or "2p". Its level is a whole number: 1k is -1 and 1d is 0.
`Player.rating` is on the European scale, with 1d centred on 2100 and 100 points to a rank.
"""

import re
from decimal import Decimal
from functools import lru_cache

from pairing.errors import PairingError
from pairing.state import Player

WEAKEST, STRONGEST = -30, 8
_HIGHEST_GRADE = {"k": 99, "d": 19, "p": 9}
_RANK = re.compile(r"([0-9]{1,3}) ?(k|d|p|kyu|dan|pro)", re.IGNORECASE | re.ASCII)
_FOOT_OF_1D = 2050


def looks_like_rank(text: str) -> bool:
    return _RANK.fullmatch(text) is not None


def parse_rank(text: str) -> str:
    """The rank that someone typed, as in "3D" or "4 kyu", in its usual spelling."""
    match = _RANK.fullmatch(text.strip())
    if match is None:
        raise PairingError(f"“{text[:40]}” is not a rank, such as 12k, 3d or 1p.")
    grade, letter = int(match[1]), match[2][0].lower()
    if not 1 <= grade <= _HIGHEST_GRADE[letter]:
        raise PairingError(
            f"The rank {match[0]} is not between 1{letter} and {_HIGHEST_GRADE[letter]}{letter}."
        )
    return f"{grade}{letter}"


@lru_cache(maxsize=512)
def level(rank: str) -> int:
    """The rank as a number. Professionals count as 7d, 8d or 9d, three grades to each."""
    rank = parse_rank(rank)
    grade = int(rank[:-1])
    return {"k": -grade, "d": grade - 1, "p": 6 + (grade - 1) // 3}[rank[-1]]


def rank_at(number: int) -> str:
    """The amateur rank of that level."""
    return f"{-number}k" if number < 0 else f"{number + 1}d"


RANKS = (
    *(f"{grade}p" for grade in range(9, 0, -1)),
    *map(rank_at, range(STRONGEST, WEAKEST - 1, -1)),
)
"""The ranks to offer, strongest first."""


def rank_of_rating(rating: int) -> str:
    return rank_at(min(max((rating - _FOOT_OF_1D) // 100, WEAKEST), STRONGEST))


def rating_of_rank(rank: str) -> int:
    """The middle of the rank."""
    return _FOOT_OF_1D + 50 + 100 * level(rank)


def rank_of(player: Player) -> str:
    """The rank entered, or else the rating's, or else nothing."""
    return player.rank or ("" if player.rating is None else rank_of_rating(player.rating))


def level_of(player: Player) -> int:
    """A player of unknown strength counts as a beginner."""
    rank = rank_of(player)
    return level(rank) if rank else WEAKEST


def strength_of(player: Player) -> int:
    """The rating, or else the middle of the rank."""
    return rating_of_rank(rank_at(level_of(player))) if player.rating is None else player.rating


def is_aga_rating(value: Decimal) -> bool:
    return 1 <= value < 20 or -100 < value <= -1


def from_aga(value: Decimal) -> tuple[str, int | None]:
    """The rank and the rating for an AGA rating, of which 0 means unrated."""
    if not value:
        return "", None
    if not is_aga_rating(value):
        raise PairingError(
            f"The rating {value} is out of range: dan ratings run from 1 to below 20, "
            "and kyu ratings from -1 to above -100."
        )
    rank = f"{abs(int(value))}{'d' if value > 0 else 'k'}"
    return rank, int(100 * value) + _aga_zero(is_dan=value > 0)


def aga_rating(player: Player) -> Decimal | None:
    """The player's rating on the AGA's scale, if there is one and it agrees with the rank."""
    if player.rating is None:
        return None
    value = Decimal(player.rating - _aga_zero(is_dan=level_of(player) >= 0)) / 100
    return value if is_aga_rating(value) and from_aga(value)[0] == rank_of(player) else None


def _aga_zero(*, is_dan: bool) -> int:
    """The AGA's scale has nothing between -1 and 1."""
    return _FOOT_OF_1D + (-100 if is_dan else 100)

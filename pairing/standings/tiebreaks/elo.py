"""The two conversion tables of FIDE's Rating Regulations, Article 8.1."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

# fmt: off
_DIFFERENCE_FROM_50_PERCENT = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
_WIDEST_LEAD_FROM_50_PERCENT = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
WIDEST_DIFFERENCE = _DIFFERENCE_FROM_50_PERCENT[-1]


def rating_difference(percent: int) -> int:
    """How far above the opposition a score of this many per cent performs (8.1.1)."""
    difference = _DIFFERENCE_FROM_50_PERCENT[abs(percent - 50)]
    return difference if percent >= 50 else -difference


@cache
def expected_percent(lead: int) -> int:
    """What a player who is rated this much higher expects from one game (8.1.2)."""
    edge = bisect_left(_WIDEST_LEAD_FROM_50_PERCENT, abs(lead))
    return 50 + edge if lead >= 0 else 50 - edge


def lowest_rating_expecting(hundredths: int, opponents: Sequence[int]) -> int:
    """The lowest rating that expects at least this score from these opponents."""
    ratings = range(min(opponents) - WIDEST_DIFFERENCE, max(opponents) + WIDEST_DIFFERENCE)

    def expected(rating: int) -> int:
        return sum([expected_percent(rating - opponent) for opponent in opponents])

    return ratings[bisect_left(ratings, hundredths, key=expected)]

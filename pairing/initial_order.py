"""The order of the entry list, which gives the pairing numbers (FIDE C.04.2, article 2)."""

from collections.abc import Sequence

from pairing.state import Player

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
LAST_ROUND_BEFORE_NUMBERS_FREEZE = 3  # 2.3


def place_for(newcomer: Player, others: Sequence[Player]) -> int:
    """The newcomer's pairing number: just after the last of those who rank as high (2.4)."""
    key = _rank_key(newcomer)
    above = (number for number, other in enumerate(others, 1) if _rank_key(other) <= key)
    return max(above, default=0) + 1


def _rank_key(player: Player) -> tuple[int, int, str]:
    """Rating, then title, then name (2.2)."""
    title = TITLES.index(player.title) if player.title in TITLES else len(TITLES)
    return -(player.rating or 0), title, player.name

"""The order of the entry list, which gives the pairing numbers (FIDE C.04.2, article 2)."""

from collections.abc import Iterable, Sequence

from pairing.state import Player

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
LAST_ROUND_BEFORE_NUMBERS_FREEZE = 3  # 2.3
_UNRATED = 10_000  # After every rating, even a Go rating below zero.


def place_for(newcomer: Player, others: Sequence[Player]) -> int:
    """The newcomer's pairing number."""
    return slotted_in(others, [newcomer]).index(newcomer) + 1


def slotted_in(entered: Sequence[Player], newcomers: Iterable[Player]) -> list[Player]:
    """Each newcomer comes just after the last of those who rank as high (2.4).

    Those already entered keep their order, even where it is not the order of ranking.
    """
    waiting = sorted(newcomers, key=_rank_key)
    from_the_end = []
    for player in reversed(entered):
        while waiting and _rank_key(player) <= _rank_key(waiting[-1]):
            from_the_end.append(waiting.pop())
        from_the_end.append(player)
    return waiting + from_the_end[::-1]


def _rank_key(player: Player) -> tuple[int, int, str]:
    """Rating, then title, then name (2.2)."""
    title = TITLES.index(player.title) if player.title in TITLES else len(TITLES)
    return -player.rating if player.rating else _UNRATED, title, player.name

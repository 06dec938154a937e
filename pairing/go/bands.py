"""Prize bands: each is its strongest and its weakest rank, both included."""

from collections.abc import Iterable, Sequence

from pairing.go.ranks import STRONGEST, WEAKEST, level, level_of, rank_at
from pairing.go.rules import rank_counts
from pairing.standings import Row, Standings
from pairing.state import Player

type Band = tuple[str, str]


def band_between(one: str, other: str) -> Band:
    return (one, other) if level(one) >= level(other) else (other, one)


def band_label(band: Band) -> str:
    return "–".join(dict.fromkeys(band))


def bands_down_to(levels: Iterable[int]) -> tuple[Band, ...]:
    """A band that ends at each of these levels, and one more for the rest."""
    feet = sorted(set(levels), reverse=True)
    heads = [max(STRONGEST, *feet[:1], WEAKEST), *(foot - 1 for foot in feet)]
    return tuple(
        (rank_at(head), rank_at(foot))
        for head, foot in zip(heads, [*feet, WEAKEST], strict=True)
        if head >= foot
    )


def even_bands(players: Sequence[Player], count: int) -> tuple[Band, ...]:
    """Up to that many bands of about equal size, divided between whole ranks."""
    above = rank_counts(players)
    feet = list(above)[:-1]

    def foot_after(bands: int) -> int:
        return min(feet, key=lambda foot: abs(above[foot] * count - bands * len(players)))

    return bands_down_to(map(foot_after, range(1, count)) if feet else ())


def band_rows(table: Standings, band: Band) -> list[Row]:
    """The rows of the players in the band, ranked among themselves."""
    strongest, weakest = map(level, band)
    rows = [
        row for row in table if _usual(weakest) <= _usual(level_of(row.player)) <= _usual(strongest)
    ]
    places: dict[int, int] = {}
    return [row._replace(rank=places.setdefault(row.rank, n)) for n, row in enumerate(rows, 1)]


def _usual(number: int) -> int:
    """A band that reaches 9d or 30k takes in whoever is beyond."""
    return min(max(number, WEAKEST), STRONGEST)

"""The settings of a Go event, and what follows from them alone: start scores and handicaps."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from itertools import pairwise
from typing import Any, Literal, Self, get_args

from pairing.errors import PairingError, UnknownNameError
from pairing.go.ranks import level, level_of, parse_rank, rank_at
from pairing.state import Player

Seeding = Literal["fold", "slide", "random"]
Floater = Literal["top", "middle", "bottom"]

HANDICAP_KOMI = 0.5
MAX_STONES = 9
MAX_KOMI = 361
_MAX_WHOLE_NUMBER = 200
_HIGHEST = {"max_handicap": MAX_STONES}

# How many players at or above the bar suit an event of 3 rounds, of 4, and so on.
_TOP_GROUP_SIZES = ((4, 8), (5, 10), (6, 12), (7, 15), (8, 18), (9, 22), (10, 26))
_WIDEST_EVEN_GAP = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class GoRules:
    """How a Go event is scored and paired. An option that ends in `_halves` is in half points."""

    swiss: bool = False
    bar: str = "4d"
    floor: str = "20k"
    zero: str = "30k"

    absence_halves: int = 1
    bye_halves: int = 2
    absence_win_halves: int = 0
    bye_win_halves: int = 2
    rounding: Literal["unplayed", "total", "none"] = "unplayed"
    unplayed_as_half: bool = False

    early_rounds: int = 2
    early_seeding: Seeding = "random"
    seeding: Seeding = "slide"
    float_down_from: Floater = "middle"
    float_up_from: Floater = "middle"
    keep_apart: Literal["below-top", "everyone", "nobody"] = "below-top"
    top_rank: str = "1d"
    club_gap: int = 0
    country_gap: int = 0

    komi: float = 7.5
    max_handicap: int = MAX_STONES
    handicap_reduction: int = 1
    handicap_by: Literal["score", "rank"] = "score"
    no_handicap_from: str = "1d"
    even_at_bar: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            _check(field.name, field.type, getattr(self, field.name))
        if not self.swiss and level(self.floor) > level(self.bar):
            raise PairingError(f"The floor, {self.floor}, is above the bar, {self.bar}.")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        for name in options.keys() - known:
            raise UnknownNameError("McMahon option", name[:40], known)
        return cls(**options)

    def options(self) -> dict[str, Any]:
        return asdict(self)

    def start_score(self, player: Player) -> int:
        """The score that was fixed for the player, or else the one that their rank gives now."""
        if self.swiss:
            return 0
        if player.start_score is not None:
            return player.start_score
        return min(max(level_of(player), level(self.floor)), level(self.bar)) - level(self.zero)

    def with_start_scores(self, players: Iterable[Player]) -> tuple[Player, ...]:
        """The players with their start scores fixed. A Swiss has none to fix."""
        if self.swiss:
            return tuple(players)
        return tuple(player._replace(start_score=self.start_score(player)) for player in players)

    def starts_at_bar(self, player: Player) -> bool:
        return not self.swiss and self.start_score(player) >= level(self.bar) - level(self.zero)

    def is_kept_apart(self, player: Player) -> bool:
        """Whether the player is spared clubmates and compatriots."""
        if self.keep_apart != "below-top":
            return self.keep_apart == "everyone"
        at_top = self.starts_at_bar(player) or level_of(player) >= level(self.top_rank)
        return not (self.swiss or at_top)

    def handicap_level(self, player: Player, score: int) -> int:
        """The level from which the player, now on that score, gives or takes stones."""
        by_rank = self.swiss or self.handicap_by == "rank"
        own = level_of(player) if by_rank else score + level(self.zero)
        return min(own, level(self.no_handicap_from))

    def stones(self, gap: int) -> int:
        """The handicap across that many levels. With 1, Black only moves first without komi."""
        return min(max(gap - self.handicap_reduction, 0), self.max_handicap)

    def komi_with(self, stones: int) -> float:
        return HANDICAP_KOMI if stones else self.komi


def _check(name: str, kind: object, value: Any) -> None:
    if kind is str:
        parse_rank(str(value))
        return
    if kind is bool:
        is_sound, wanted = isinstance(value, bool), "true or false"
    elif kind is float:
        is_sound = isinstance(value, int | float) and abs(value) <= MAX_KOMI
        wanted = f"a number from -{MAX_KOMI} to {MAX_KOMI}"
    elif kind is int:
        # A negative reduction adds a stone, which some clubs do.
        lowest = -1 if name == "handicap_reduction" else 0
        highest = 2 if name.endswith("_halves") else _HIGHEST.get(name, _MAX_WHOLE_NUMBER)
        is_sound = isinstance(value, int) and lowest <= value <= highest
        wanted = f"a whole number from {lowest} to {highest}"
    else:
        is_sound, wanted = value in get_args(kind), f"one of {', '.join(get_args(kind))}"
    if not is_sound:
        raise PairingError(f"The option {name} must be {wanted}, not “{str(value)[:40]}”.")


def rank_counts(players: Iterable[Player]) -> dict[int, int]:
    """How many players are at or above each level that occurs, strongest first."""
    levels = sorted(map(level_of, players), reverse=True)
    return {each: count for count, each in enumerate(levels, 1)}


def suggest_bar(players: Iterable[Player], rounds: int) -> str:
    """The rank that makes a top group of the size that suits so many rounds."""
    fewest, most = _TOP_GROUP_SIZES[min(max(rounds - 3, 0), len(_TOP_GROUP_SIZES) - 1)]
    counts = rank_counts(player for player in players if not player.withdrawn)

    def misfit(bar: int) -> tuple[int, int]:
        size = counts[bar]
        return max(fewest - size, size - most, 0), abs(2 * size - fewest - most)

    bars = _fair_bars(counts)
    return rank_at(min(bars, key=misfit)) if bars else GoRules().bar


def _fair_bars(counts: Mapping[int, int]) -> list[int]:
    """Games at the bar are even, so it takes in most of a field only if no wide gap divides it."""
    gaps = (lower for upper, lower in pairwise(counts) if upper - lower > _WIDEST_EVEN_GAP)
    below_gap, size = next(gaps, None), max(counts.values(), default=0)
    return [
        bar for bar in counts if below_gap is None or bar > below_gap or 2 * counts[bar] <= size
    ]

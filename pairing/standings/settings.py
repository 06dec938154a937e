"""What the standings need to know about an event beyond its state."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, slots=True, kw_only=True)
class KeizerRules:
    """How a Keizer season is scored.

    A game pays a percentage of the opponent's value. Any other round pays a percentage of the
    player's own, or its `_fixed` points where those are set.
    """

    top_value: int | None = None  # The number of players, unless set.
    step: int = 1
    own_value: bool = True
    win_percent: int = 100
    draw_percent: int = 50
    loss_percent: int = 0
    forfeit_win_percent: int = 100
    forfeit_loss_percent: int = 0
    double_forfeit_percent: int = 0
    bye_percent: int = 50
    bye_fixed: int | None = None
    half_bye_percent: int = 50
    half_bye_fixed: int | None = None
    zero_bye_percent: int = 0
    zero_bye_fixed: int | None = None
    club_duty_percent: int = 70
    club_duty_fixed: int | None = None
    absence_percent: int = 35
    absence_fixed: int | None = None
    absence_limit: int | None = 5
    halve_absences: bool = False
    before_entry_fixed: int = 0
    frozen: bool = False


class Settings(NamedTuple):
    """An event's choices. `go` holds the options of the McMahon system, if that is in use.

    Every value, in `keizer` and `go` too, is a JSON scalar.
    """

    round_robin: bool = False
    stand_in_rating: int | None = None
    lots_seed: int = 0
    bye_score: int = 0
    margin_base: int = 200
    bye_margin: int = 300
    keizer: KeizerRules = KeizerRules()
    go: Mapping[str, Any] | None = None


DEFAULTS = Settings()

"""What a clock shows."""

from datetime import datetime, timedelta
from typing import NamedTuple

from tourney.models import Game, Round
from tourney.models.round import WARNING_LEAD


class Face(NamedTuple):
    """`ends_at` is empty while the clock is paused. `alarm` is "", "warned" or "called"."""

    label: str
    left: timedelta
    ends_at: datetime | None
    alarm: str


def face_of(round_: Round | None, game: Game | None = None) -> Face | None:
    """The round's clock, or that of one of its games, which may have extra time."""
    if round_ is None or round_.ends_at is None or round_.time_left is None:
        return None
    extra = timedelta(minutes=game.extra_minutes if game else 0)
    left = round_.time_left + extra
    alarm, note = "", f"{game.extra_minutes} min extra" if game and extra else ""
    if round_.called_at and left <= timedelta():
        alarm, note = "called", "time is up"
    elif round_.warned_at and left <= WARNING_LEAD:
        alarm, note = "warned", note or "last ten minutes"
    if round_.paused_at:
        return Face(f"{round_}: paused", left, None, alarm)
    return Face(f"{round_}: {note}" if note else str(round_), left, round_.ends_at + extra, alarm)

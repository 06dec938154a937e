"""A crowded event, held in memory so that a hall full of polls costs almost no queries."""

import time
from dataclasses import dataclass
from functools import cached_property
from math import inf
from threading import Lock

from django.db.models import prefetch_related_objects

from tourney.memo import memo
from tourney.models import Event, Player
from tourney.queries.games import Seat

CROWD = 100
"""From this many entries on."""

RECHECK_SECONDS = 0.25
"""How long a write in another process can go unnoticed."""

SETTLE_SECONDS = 2.0
"""How long public lists may lag behind a stream of results."""

MOST_EVENTS = 32


@dataclass
class Pulse:
    """`event` is the latest. `settled` lags, so that lists are not rebuilt for each result."""

    event: Event
    settled: Event
    settled_at: float = -inf
    round_changed_at: float = -inf
    fresh_until: float = -inf

    @cached_property
    def stamps(self) -> dict[str, str]:
        """Each player's, by token."""
        return dict(self.event.players.values_list("token", "stamp"))


_pulses: dict[str, Pulse] = {}
_checking = Lock()


def pulse_of(slug: str) -> Pulse | None:
    """None for an event that is not crowded, or that `notice` has not been shown yet."""
    pulse = _pulses.get(slug)
    if pulse is None or time.monotonic() < pulse.fresh_until:
        return pulse
    with _checking:
        # Looked up again: the thread before this one may have replaced it.
        if (pulse := _pulses.get(slug)) and time.monotonic() >= pulse.fresh_until:
            _recheck(pulse)
        return _pulses.get(slug)


def notice(event: Event) -> None:
    """Start to hold this event, if it is crowded."""
    if event.last_entry >= CROWD and event.slug not in _pulses:
        if len(_pulses) >= MOST_EVENTS:
            _pulses.clear()
        _pulses[event.slug] = Pulse(event, event)


def expire(event: Event) -> None:
    """After a write in this process, the next request looks at the database."""
    with _checking:  # A check under way may have read the event before the write.
        if pulse := _pulses.get(event.slug):
            pulse.fresh_until = -inf


def _recheck(pulse: Pulse) -> None:
    now, slug = time.monotonic(), pulse.event.slug
    event = Event.objects.filter(slug=slug, last_entry__gte=CROWD).first()
    if event is None:
        _pulses.pop(slug, None)
        return
    is_new = event.version != pulse.event.version or pulse.settled_at == -inf
    if is_new:
        prefetch_related_objects([event], "announcements")
        has_round_changed = event.round_stamp != pulse.event.round_stamp
        changed_at = now if has_round_changed else pulse.round_changed_at
        pulse = Pulse(event, pulse.settled, pulse.settled_at, changed_at)
    latest, settled = pulse.event, pulse.settled
    may_lag = (latest.round_stamp, latest.last_entry) == (settled.round_stamp, settled.last_entry)
    if latest is not settled and not (may_lag and now - pulse.settled_at < SETTLE_SECONDS):
        pulse.settled, pulse.settled_at = latest, now
    settles_at = inf if pulse.settled is latest else pulse.settled_at + SETTLE_SECONDS
    pulse.fresh_until = min(now + RECHECK_SECONDS, settles_at)
    _pulses[slug] = pulse


def current_seat(pulse: Pulse, token: str) -> tuple[Player, Seat] | None:
    """The player and their game in the current round, without a query if it has not changed."""
    found = _published_seats(pulse.event, pulse.event.round_stamp).get(token)
    if found and found[0].stamp != pulse.stamps.get(token):
        return _seats(pulse.event, found[1].game.pk if found[1].game else 0).get(token)
    return found


@memo(4)
def _published_seats(event: Event, round_stamp: str) -> dict[str, tuple[Player, Seat]]:
    return _seats(event)


def _seats(event: Event, game_pk: int | None = None) -> dict[str, tuple[Player, Seat]]:
    round_ = event.current_round
    if round_ is None:
        return {}
    games = round_.games.filter(pk=game_pk) if game_pk else round_.games.all()
    seats = {}
    for game in games.with_armies().prefetch_related("reports"):
        for player, outcome in zip(game.players, game.outcomes, strict=True):
            player.event = event
            seats[player.token] = player, Seat(round_, outcome, game, player is game.first)
    return seats

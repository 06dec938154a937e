"""A crowded event, held in memory so that a hall full of polls costs almost no queries."""

import time
from dataclasses import dataclass
from functools import cached_property
from math import inf
from threading import Lock

from django.db.models import StringAgg, Value, prefetch_related_objects
from django.db.models.functions import Concat

from tourney.memo import memo
from tourney.models import Event, Player
from tourney.models.player import PlayerQuerySet
from tourney.queries.bracket import seeds_of
from tourney.queries.games import Seat

CROWD = 100
"""From this many entries on."""

RECHECK_SECONDS = 0.25
"""How long a write can go unnoticed."""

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
    changed_at: float = -inf
    fresh_until: float = -inf

    @cached_property
    def stamps(self) -> dict[str, str]:
        """Each player's, by token. As one row, since SQLite gives up the GIL for every row."""
        space = Value(" ")
        both = StringAgg(Concat("token", space, "stamp"), space, default="")
        words = self.event.players.aggregate(both=both)["both"].split()
        return dict(zip(words[::2], words[1::2], strict=True))

    @cached_property
    def qualifiers(self) -> set[str]:
        """The tokens of those in the cut."""
        if self.event.cut is None:
            return set()
        seeded = self.event.players.filter(entry__in=seeds_of(self.event.cut))
        return set(seeded.values_list("token", flat=True))


_pulses: dict[str, Pulse] = {}
_checking, _reseating = Lock(), Lock()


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


def is_crowded(event: Event) -> bool:
    return event.last_entry >= CROWD


def notice(event: Event) -> None:
    """Start to hold this event, if it is crowded."""
    if is_crowded(event) and event.slug not in _pulses:
        if len(_pulses) >= MOST_EVENTS:
            _pulses.clear()
        _pulses[event.slug] = Pulse(event, event)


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
        round_changed_at = now if has_round_changed else pulse.round_changed_at
        pulse = Pulse(event, pulse.settled, pulse.settled_at, round_changed_at, changed_at=now)
    latest, settled = pulse.event, pulse.settled
    may_lag = (latest.round_stamp, latest.last_entry) == (settled.round_stamp, settled.last_entry)
    if latest is not settled and not (may_lag and now - pulse.settled_at < SETTLE_SECONDS):
        pulse.settled, pulse.settled_at = latest, now
    settles_at = inf if pulse.settled is latest else pulse.settled_at + SETTLE_SECONDS
    pulse.fresh_until = min(now + RECHECK_SECONDS, settles_at)
    _pulses[slug] = pulse


type Seats = dict[str, tuple[Player, Seat | None]]


def current_seat(pulse: Pulse, token: str) -> tuple[Player, Seat | None] | None:
    """The player and their game, or no seat before round 1. None for the few without a game."""
    event, stamps = pulse.event, pulse.stamps
    seats = _seats_by_token(event, event.round_stamp)
    with _reseating:
        if token in seats and seats[token][0].stamp != stamps[token]:
            # All that have changed are loaded together.
            stale = [each for each, _ in seats.values() if each.stamp != stamps.get(each.token)]
            found = _seats(event, event.players.filter(pk__in=[each.pk for each in stale]))
            for player in stale:
                del seats[player.token]
            seats |= found
        return seats.get(token)


@memo
def _seats_by_token(event: Event, round_stamp: str) -> Seats:
    return _seats(event, event.players.all())


def _seats(event: Event, players: PlayerQuerySet) -> Seats:
    round_ = event.current_round
    if round_ is None:
        return {player.token: (player, None) for player in players.entered()}
    seats: Seats = {}
    for game in round_.games.of_any(players).with_armies().prefetch_related("reports"):
        for player, outcome in zip(game.players, game.outcomes, strict=True):
            player.event = event
            seats[player.token] = player, Seat(round_, outcome, game, player is game.first)
    return seats

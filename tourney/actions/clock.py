"""The round clock. It is a deadline in the database, so it needs no running process."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from tourney.actions import outbox
from tourney.actions.writing import RefusedError, log, wake_everyone, writing
from tourney.models import Happening, Organiser, Round
from tourney.models.round import WARNING_LEAD
from tourney.text import listed


@contextmanager
def _changing_clock(round_: Round) -> Iterator[tuple[Round, datetime]]:
    """Yields the round as it now stands, and its deadline."""
    with writing(round_.event) as event:
        current = event.current_round
        if not current or current != round_ or not current.ends_at or current.completed_at:
            raise RefusedError(f"{round_} has no clock running.")
        yield current, current.ends_at
        current.save()
        wake_everyone(event)


def pause_clock(round_: Round, *, by: Organiser) -> None:
    with _changing_clock(round_) as (round_, _):
        if round_.paused_at is None:
            round_.paused_at = timezone.now()
            log(round_.event, by, Happening.CLOCK_PAUSED, round=round_.number)


def resume_clock(round_: Round, *, by: Organiser) -> None:
    with _changing_clock(round_) as (round_, ends_at):
        if round_.paused_at is not None:
            round_.ends_at = ends_at + (timezone.now() - round_.paused_at)
            round_.paused_at = None
            log(round_.event, by, Happening.CLOCK_RESUMED, round=round_.number)


def extend_clock(round_: Round, minutes: int, *, by: Organiser) -> None:
    """Negative minutes shorten the round. One that gains time after the call gets another."""
    with _changing_clock(round_) as (round_, ends_at):
        round_.ends_at = ends_at + timedelta(minutes=minutes)
        left = round_.time_left or timedelta()
        if left > timedelta():
            round_.called_at = None
        if left > WARNING_LEAD and round_.warned_at is None:
            round_.needs_warning = True
        log(round_.event, by, Happening.CLOCK_MOVED, round=round_.number, minutes=minutes)


def raise_due_alarms() -> None:
    now = timezone.now()
    for candidate in Round.objects.with_an_alarm_due(now).select_related("event"):
        with writing(candidate.event, even_if_finished=True) as event:
            # Asked again under the lock: another worker or a cancellation may have come first.
            if round_ := event.rounds.with_an_alarm_due(now).filter(pk=candidate.pk).first():
                _raise_alarm(round_, now)
                wake_everyone(event)


def _raise_alarm(round_: Round, now: datetime) -> None:
    """A warning that is noticed only after the end, as after a restart, is left out."""
    round_.needs_warning = False
    if round_.ends_at and round_.ends_at <= now:
        round_.called_at = now
        tables = listed(round_.open_tables())
        log(round_.event, None, Happening.TIME_CALLED, round=round_.number, tables=tables)
        outbox.queue_time_called(round_)
    else:
        round_.warned_at = now
        log(round_.event, None, Happening.WARNING_RAISED, round=round_.number)
    round_.save()

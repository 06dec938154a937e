"""The round clock. It is a deadline in the database, so it needs no running process."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from tourney.actions import outbox
from tourney.actions.writing import RefusedError, Undo, log, refetch, wake, wake_everyone, writing
from tourney.models import Event, Game, Happening, Organiser, Round
from tourney.models.round import WARNING_LEAD
from tourney.text import listed


@contextmanager
def _changing_clocks(round_: Round) -> Iterator[tuple[Event, list[Round]]]:
    """Yields every round with a clock, which is more than one only in a bracket."""
    with writing(round_.event) as event:
        running = list(event.rounds.with_a_clock())
        if round_ not in running:
            raise RefusedError(f"{round_} has no clock running.")
        yield event, running
        for each in running:
            each.save()
        wake_everyone(event)


def start_clock(round_: Round) -> None:
    if minutes := round_.event.round_minutes:
        round_.ends_at = timezone.now() + timedelta(minutes=minutes)
        round_.needs_warning = timedelta(minutes=minutes) > WARNING_LEAD


def shift_deadline(round_: Round, by: timedelta) -> None:
    if round_.ends_at:
        round_.ends_at += by


def pause_clock(round_: Round, *, by: Organiser) -> None:
    with _changing_clocks(round_) as (event, running):
        for each in running:
            if each.paused_at is None:
                each.paused_at = timezone.now()
                log(event, by, Happening.CLOCK_PAUSED, round=each.number)


def resume_clock(round_: Round, *, by: Organiser) -> None:
    with _changing_clocks(round_) as (event, running):
        for each in running:
            if each.paused_at is not None:
                shift_deadline(each, timezone.now() - each.paused_at)
                each.paused_at = None
                log(event, by, Happening.CLOCK_RESUMED, round=each.number)


def extend_clock(round_: Round, minutes: int, *, by: Organiser) -> None:
    """Negative minutes shorten the round. One that gains time after the call gets another."""
    with _changing_clocks(round_) as (event, running):
        for each in running:
            shift_deadline(each, timedelta(minutes=minutes))
            left = each.time_left or timedelta()
            if left > timedelta():
                each.called_at = None
            if left > WARNING_LEAD and each.warned_at is None:
                each.needs_warning = True
        undo = Undo("clock", {"round": round_.pk, "minutes": -minutes})
        log(event, by, Happening.CLOCK_MOVED, undo=undo, round=round_.number, minutes=minutes)


def extend_table(game: Game, minutes: int, *, by: Organiser) -> None:
    """Set the extra time of one game."""
    with writing(game.round.event) as event:
        game = refetch(Game.objects.published().with_players(), game)
        before, game.extra_minutes = game.extra_minutes, minutes
        if before != minutes:
            game.save(update_fields=["extra_minutes"])
            undo = Undo(f"extension:{game.pk}", {"game": game.pk, "minutes": before})
            facts = {"place": f"{event.preset.place} {game.table}", "before": before}
            log(event, by, Happening.TABLE_EXTENDED, undo=undo, after=minutes, **facts)
            wake(*game.players)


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

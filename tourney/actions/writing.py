"""What all actions share: the lock, the log, and the stamps that live pages watch."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Manager, Model, QuerySet

from tourney import event_file, limits
from tourney.models import Event, Happening, LogEntry, Organiser, Player
from tourney.models.chance import new_stamp

type Actor = Organiser | Player | None


class RefusedError(Exception):
    """An action changed nothing. The message says why, and `field` which input was the cause."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def writing(event: Event, *, even_if_finished: bool = False) -> Iterator[Event]:
    """A transaction as the event's only writer. It yields the event as it now stands."""
    with transaction.atomic():
        locked = Event.objects.select_for_update(no_key=True).get(pk=event.pk)
        if locked.is_finished and not even_if_finished:
            raise RefusedError("The event is finished, so nothing in it can be changed.")
        if locked.snapshot_due:
            take_snapshot(locked, locked.snapshot_due)
        yield locked
        Event.objects.filter(pk=event.pk).update(list_stamp=new_stamp())


def want_snapshot(event: Event, label: str) -> None:
    """The worker takes it within a second. A writer that comes sooner takes it first."""
    Event.objects.filter(pk=event.pk).update(snapshot_due=label)


def take_snapshot(event: Event, label: str) -> None:
    event.snapshots.create(label=label, data=zlib.compress(event_file.write(event), level=1))
    event.snapshots.filter(pk__in=event.snapshots.values("pk")[limits.SNAPSHOTS :]).delete()
    Event.objects.filter(pk=event.pk).update(snapshot_due="")


class Undo(NamedTuple):
    """What takes a write back, until the next write to the same subject."""

    subject: str
    details: dict[str, Any]


def log(
    event: Event,
    by: Actor,
    happening: Happening,
    *about: Player,
    undo: Undo | None = None,
    **facts: object,
) -> None:
    if undo:
        forget_undo(event, undo.subject)
    LogEntry.objects.create(
        event=event,
        organiser=by.username if isinstance(by, Organiser) else "",
        player=by.entry if isinstance(by, Player) else None,
        happening=happening,
        about=[player.entry for player in about],
        facts=facts,
        subject=undo.subject if undo else "",
        undo=undo.details if undo else None,
    )


def forget_undo(event: Event, subject: str) -> None:
    """A subject that ends in a colon stands for all of its kind."""
    lookup = "subject__startswith" if subject.endswith(":") else "subject"
    event.log.filter(**{lookup: subject}).update(subject="", undo=None)


def refetch[M: Model](rows: QuerySet[M] | Manager[M], stale: M) -> M:
    """The row as it stands under the lock."""
    current = rows.filter(pk=stale.pk).first()
    if current is None:
        raise RefusedError(f"That {stale._meta.verbose_name} has just been changed or removed.")
    return current


def wake_everyone(event: Event) -> None:
    """Make every open page of the event fetch itself again."""
    Event.objects.filter(pk=event.pk).update(round_stamp=new_stamp())


def wake(*players: Player | None) -> None:
    """Make only these players' pages fetch themselves again."""
    ids = [player.pk for player in players if player]
    Player.objects.filter(pk__in=ids).update(stamp=new_stamp())

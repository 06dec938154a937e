"""What all actions share: the lock, the log, and the stamps that live pages watch."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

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
        yield locked
        Event.objects.filter(pk=event.pk).update(list_stamp=new_stamp())


def log(event: Event, by: Actor, happening: Happening, *about: Player, **facts: object) -> None:
    LogEntry.objects.create(
        event=event,
        organiser=by if isinstance(by, Organiser) else None,
        player=by if isinstance(by, Player) else None,
        happening=happening,
        about=[player.entry for player in about],
        facts=facts,
    )


def wake_everyone(event: Event) -> None:
    """Make every open page of the event fetch itself again."""
    Event.objects.filter(pk=event.pk).update(round_stamp=new_stamp())


def wake(*players: Player | None) -> None:
    """Make only these players' pages fetch themselves again."""
    ids = [player.pk for player in players if player]
    Player.objects.filter(pk__in=ids).update(stamp=new_stamp())

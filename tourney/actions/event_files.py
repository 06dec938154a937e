"""Event files and snapshots: written, opened as a new event, or restored in place."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model, OuterRef, Subquery
from django.utils import timezone

from pairing.errors import FileFormatError
from tourney import event_file
from tourney.actions.events import create_event
from tourney.actions.writing import RefusedError, log, take_snapshot, wake_everyone, writing
from tourney.event_file import Contents
from tourney.event_file.layout import SECTIONS, Section
from tourney.models import Army, Event, Happening, Organiser, Player, Snapshot
from tourney.models.round import WARNING_LEAD
from tourney.presets import PRESETS
from tourney.queries.soundness import check_that_it_fits_together
from tourney.text import counted, folded


def export_event(event: Event) -> bytes:
    with writing(event, even_if_finished=True) as event:
        return event_file.write(event)


def take_due_snapshots() -> None:
    for event in Event.objects.exclude(snapshot_due=""):
        with writing(event, even_if_finished=True):
            pass  # Every writer first takes the snapshot that is due.


def open_event_file(contents: Contents, *, by: Organiser | None) -> Event:
    """A new event. All or nothing; it sends no mail and raises no alarm that is past."""
    with _refusing_a_misfit(), transaction.atomic():
        event = create_event(PRESETS[contents.settings["game"]], by=by, **contents.settings)
        event.log.all().delete()
        _load(event, contents, SECTIONS)
        check_that_it_fits_together(Event.objects.get(pk=event.pk))
        players, rounds = event.players.count(), event.rounds.published().count()
        players_text, rounds_text = counted(players, "player"), counted(rounds, "round")
        log(event, by, Happening.EVENT_IMPORTED, players=players_text, rounds=rounds_text)
        return Event.objects.get(pk=event.pk)


def restore_snapshot(snapshot: Snapshot, *, by: Organiser) -> None:
    """The address, the staff, the log and everyone's link, code and email stay as they are now."""
    with writing(snapshot.event, even_if_finished=True) as event:
        try:
            contents = event_file.read_own(zlib.decompress(snapshot.data))
        except FileFormatError as error:
            raise RefusedError(f"That snapshot cannot be restored. {error}") from error
        take_snapshot(event, "Before a restore")
        # With an email that was put right since, a private link would go to a stranger again.
        contacts = event.players.values("entry", "token", "code", "email")
        current = {row["entry"]: row for row in contacts}
        for player in contents.sections["players"]:
            player |= current.get(player["entry"], {})
        sections = [section for section in SECTIONS if section.name != "log"]
        for section in reversed(sections):
            section.model._default_manager.filter(**{section.path: event}).delete()
        settings = contents.settings | {"last_entry": event.last_entry}
        Event.objects.filter(pk=event.pk).update(**settings)
        _load(event, contents, sections)
        event.log.update(subject="", undo=None)
        log(event, by, Happening.SNAPSHOT_RESTORED, snapshot=snapshot.label)
        wake_everyone(event)


def _load(event: Event, contents: Contents, sections: Sequence[Section]) -> None:
    keys: dict[Any, list[int]] = {}
    for section in sections:
        rows = [_row(event, section, row, keys) for row in contents.sections[section.name]]
        stored = section.model._default_manager.bulk_create(rows)
        keys[section.model] = [row.pk for row in stored]
    latest = Army.objects.filter(player=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    event.players.update(army=Subquery(latest))
    now = timezone.now()
    running = event.rounds.with_a_clock().filter(paused_at=None, called_at=None)
    running.filter(ends_at__lte=now + WARNING_LEAD).update(needs_warning=False)
    running.filter(ends_at__lte=now).update(called_at=now)


def _row(
    event: Event, section: Section, values: dict[str, Any], keys: dict[Any, list[int]]
) -> Model:
    columns = dict(values)
    for field in section.references:
        position = columns.pop(field.name)
        columns[field.attname] = None if position is None else keys[field.related_model][position]
    if section.path == "event":
        columns["event_id"] = event.pk
    if section.model is Player:
        columns["plain_name"] = folded(columns["name"])
    return section.model(**columns)


@contextmanager
def _refusing_a_misfit() -> Iterator[None]:
    """Edited by hand, a file can be wrong in more ways than could be listed."""
    try:
        yield
    except Exception as error:
        cause = f"{error} is unknown or missing." if isinstance(error, LookupError) else error
        raise RefusedError(
            f"The parts of this file do not fit together, so nothing was imported: {cause}"
        ) from error

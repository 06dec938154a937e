from typing import Any

import msgspec

from tourney.event_file.layout import FORMAT, SECTIONS, SETTINGS, VERSION, Section
from tourney.models import Event

type _Positions = dict[Any, dict[int, int]]


def write(event: Event) -> bytes:
    """The same event always gives the same bytes. Hold its lock, or a write may tear the file."""
    positions: _Positions = {}
    (settings,) = _rows(SETTINGS, event, positions)
    sections = {section.name: _rows(section, event, positions) for section in SECTIONS}
    document = {"format": FORMAT, "version": VERSION, "event": settings, **sections}
    return msgspec.json.encode(document, order="sorted")


def _rows(section: Section, event: Event, positions: _Positions) -> list[dict[str, Any]]:
    """A reference becomes the position of its row, from 0, since keys mean nothing elsewhere."""
    names = [field.name for field in section.fields]
    found = section.model._default_manager.filter(**{section.path: event.pk}).order_by("pk")
    stored = list(found.values_list("pk", *names))
    positions[section.model] = {row[0]: position for position, row in enumerate(stored)}
    rows = [dict(zip(names, row[1:], strict=True)) for row in stored]
    for field in section.references:
        for row in rows:
            row[field.name] = positions[field.related_model].get(row[field.name])
    return rows

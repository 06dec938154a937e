"""The log in sentences."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from tourney.models import Event, Happening, LogEntry


class LogLine(NamedTuple):
    at: datetime
    who: str
    text: str
    undoable: int | None


def readable(event: Event, entries: Sequence[LogEntry]) -> list[LogLine]:
    mentioned = {entry for each in entries for entry in each.about}
    names = dict(event.players.filter(entry__in=mentioned).values_list("entry", "name"))
    names |= {entry: f"entry {entry}" for entry in mentioned - names.keys()}
    return [
        LogLine(
            each.at,
            str(each.organiser or each.player or "Tourney"),
            Happening(each.happening).label.format(*map(names.get, each.about), **each.facts),
            None if each.undo is None else each.pk,
        )
        for each in entries
    ]

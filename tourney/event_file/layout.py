"""Which tables the file holds. A change to any of their columns needs a new version."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model

from tourney import models

FORMAT = "tourney-event"
VERSION = 1
MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Section:
    """One table. `path` leads from it to the event, and `local` columns stay behind."""

    name: str
    model: type[Model]
    path: str = "event"
    local: tuple[str, ...] = ()

    @cached_property
    def fields(self) -> list[Field[Any, Any]]:
        left_out = {"id", "event", *self.local}
        return [each for each in self.model._meta.concrete_fields if each.name not in left_out]

    @cached_property
    def references(self) -> list[Field[Any, Any]]:
        return [field for field in self.fields if field.related_model]


SETTINGS = Section(
    "event", models.Event, "pk", local=("slug", "round_stamp", "list_stamp", "snapshot_due")
)

# A section refers only to those above it. A player's army is the last of theirs.
SECTIONS = (
    Section("players", models.Player, local=("plain_name", "army", "stamp")),
    Section("armies", models.Army, "player__event"),
    Section("booked_byes", models.BookedBye, "player__event"),
    Section("penalties", models.Penalty, "player__event"),
    Section("keep_apart", models.KeepApart),
    Section("maps", models.Map),
    Section("tables", models.Table),
    Section("rounds", models.Round),
    Section("pairing_inputs", models.RoundInput, "round__event"),
    Section("games", models.Game, "round__event"),
    Section("reports", models.Report, "game__round__event"),
    Section("cuts", models.Cut),
    Section("announcements", models.Announcement),
    Section("log", models.LogEntry, local=("subject", "undo")),
)

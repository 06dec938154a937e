"""An event's life: created, changed, started, finished."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from pairing.acceleration import baku
from pairing.errors import PairingError
from pairing.state import Player, State
from tourney import codec
from tourney.actions.field import fill_places, fit_to_field
from tourney.actions.writing import RefusedError, log, wake_everyone, writing
from tourney.models import Event, Happening, Organiser, Role, Round
from tourney.presets import Preset
from tourney.queries.readiness import finishing_obstacle
from tourney.text import counted, folded


@transaction.atomic
def create_event(preset: Preset, *, by: Organiser | None, **settings: Any) -> Event:
    """A new event, with the preset's settings where none is given."""
    defaults = {
        "game": preset.id,
        "system": preset.system,
        "tiebreaks": preset.tiebreaks_for(settings.get("system", preset.system)),
        "total_rounds": preset.rounds,
        "round_minutes": preset.round_minutes,
        "point_values": codec.to_json(preset.points),
    }
    stem = slugify(folded(settings["name"]))[:50].strip("-_") or "event"
    for slug in chain([stem], (f"{stem}-{number}" for number in count(2))):
        event, is_new = Event.objects.get_or_create(slug=slug, defaults=defaults | settings)
        if is_new:
            break
    if by:
        event.staff.create(organiser=by, role=Role.OWNER)
    log(event, by, Happening.EVENT_CREATED)
    return event


def change_event(event: Event, settings: Mapping[str, Any], *, by: Organiser | None) -> None:
    with writing(event) as event:
        changed = {name: new for name, new in settings.items() if getattr(event, name) != new}
        if not changed:
            return
        if "system" in changed and event.tiebreaks == event.preset.tiebreaks_for(event.system):
            changed["tiebreaks"] = event.preset.tiebreaks_for(changed["system"])
        changes = [_describe(event, name, new) for name, new in changed.items()]
        if "total_rounds" in changed and event.is_accelerated and event.rounds_paired:
            raise RefusedError(
                "Baku acceleration follows from the number of rounds, which is fixed once round 1 "
                "is paired. The event can still be finished early.",
                "total_rounds",
            )
        for name, new in changed.items():
            setattr(event, name, new)
        _check_against_play(event)
        event.save(update_fields=list(changed))
        fit_to_field(event)
        log(event, by, Happening.EVENT_CHANGED, changes="; ".join(changes))
        fill_places(event)
        wake_everyone(event)


def _describe(event: Event, name: str, new: object) -> str:
    def shown(value: object) -> str:
        match value:
            case datetime():
                return f"{value.astimezone(event.zone):%Y-%m-%d %H:%M}"
            case bool():
                return "yes" if value else "no"
            case dict():
                return shown([f"{key.replace('_', ' ')} {shown(value[key])}" for key in value])
            case list():
                items = ("–".join(each) if isinstance(each, list) else each for each in value)
                return ", ".join(items) or "none"
            case _:
                return "none" if value in (None, "") else f"“{value}”"

    label = getattr(Event._meta.get_field(name), "verbose_name", name)
    return f"{label} from {shown(getattr(event, name))} to {shown(new)}"


def _check_against_play(event: Event) -> None:
    if event.current_round and not event.has_started:
        raise RefusedError("Round 1 is paired, so the start cannot be in the future.", "starts_at")
    if event.total_rounds < event.rounds_paired:
        paired = counted(event.rounds_paired, "round")
        raise RefusedError(f"The event already has {paired}.", "total_rounds")
    if event.is_accelerated:
        try:
            baku(State((Player(1),), total_rounds=event.total_rounds, points=event.points))
        except PairingError as error:
            raise RefusedError(str(error), "is_accelerated") from error


def start_now(event: Event, *, by: Organiser | None) -> None:
    with writing(event) as event:
        if not event.has_started:
            event.starts_at = timezone.now()
            event.save(update_fields=["starts_at"])
            log(event, by, Happening.EVENT_STARTED)
            wake_everyone(event)


def finish_event(event: Event, *, by: Organiser | None) -> None:
    with writing(event) as event:
        if obstacle := finishing_obstacle(event):
            raise RefusedError(obstacle)
        event.rounds.filter(status=Round.Status.DRAFT).delete()
        event.finished_at = timezone.now()
        event.save(update_fields=["finished_at"])
        log(event, by, Happening.EVENT_FINISHED)
        wake_everyone(event)


def reopen_event(event: Event, *, by: Organiser) -> None:
    with writing(event, even_if_finished=True) as event:
        if event.is_finished:
            event.finished_at = None
            event.save(update_fields=["finished_at"])
            log(event, by, Happening.EVENT_REOPENED)
            wake_everyone(event)

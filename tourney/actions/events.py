"""An event's life: created, changed, started, finished."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from pairing.errors import PairingError
from tourney import codec, limits
from tourney.actions.writing import RefusedError, log, wake_everyone, writing
from tourney.models import Event, Happening, Organiser
from tourney.presets import Preset
from tourney.queries.readiness import missing_results
from tourney.queries.schedule import round_robin_of
from tourney.queries.state import state_of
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
        event.organisers.add(by)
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
        for name, new in changed.items():
            setattr(event, name, new)
        _check_against_play(event)
        event.save(update_fields=list(changed))
        fit_rounds_to_schedule(event)
        log(event, by, Happening.EVENT_CHANGED, changes="; ".join(changes))
        wake_everyone(event)


def fit_rounds_to_schedule(event: Event) -> None:
    """In a round robin, the size of the field decides the number of rounds."""
    if round_robin := round_robin_of(event):
        rounds = max(round_robin.round_count(event.players.count()), event.rounds_paired, 1)
        event.total_rounds = min(rounds, limits.ROUNDS)
        event.save(update_fields=["total_rounds"])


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
                return ", ".join(value) or "none"
            case _:
                return "none" if value in (None, "") else f"“{value}”"

    label = getattr(Event._meta.get_field(name), "verbose_name", name)
    return f"{label} from {shown(getattr(event, name))} to {shown(new)}"


def _check_against_play(event: Event) -> None:
    if event.rounds_paired and not event.has_started:
        raise RefusedError("Round 1 is paired, so the start cannot be in the future.", "starts_at")
    if event.total_rounds < event.rounds_paired:
        paired = counted(event.rounds_paired, "round")
        raise RefusedError(f"The event already has {paired}.", "total_rounds")
    if event.is_accelerated:
        try:
            state_of(event)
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
        if missing := missing_results(event):
            raise RefusedError(missing)
        if not event.rounds_paired:
            raise RefusedError("No round has been played, so there are no standings yet.")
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

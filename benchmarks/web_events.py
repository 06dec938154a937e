"""Large events in the database, stored whole and not result by result."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Subquery, Value
from django.db.models.functions import Concat
from django.utils import timezone

from pairing.simulate import Recipe, new_event, simulate
from pairing.systems import system_named
from tourney.actions.events import create_event
from tourney.actions.imports import store_play
from tourney.actions.maps import add_maps
from tourney.models import Army, Event, Game, Organiser
from tourney.presets import CHESS, Preset

PLAYED, ROUNDS, MAPS = 5, 9, 20


@transaction.atomic
def event_under_way(
    preset: Preset, size: int, by: Organiser, played: int = PLAYED, withdrawals: float = 0.005
) -> Event:
    """Ready for its next round. Everyone has an address and, if the game has them, an army."""
    recipe = Recipe(size, played, forfeits=0.02, withdrawals=withdrawals, points=preset.points)
    state = simulate(system_named(preset.system), recipe)
    event = create_event(
        preset,
        by=by,
        name=f"{preset.label} {size}",
        starts_at=timezone.now() - timedelta(hours=6),
        time_zone="UTC",
        total_rounds=ROUNDS,
        top_side=state.top_side,
        last_entry=size,
    )
    store_play(event, state)
    event.players.update(email=Concat(F("token"), Value("@example.org")))
    if preset.has_maps:
        _give_out_maps(event, size, by)
    if preset.has_armies:
        units = "Ash Dragon\nIron Archers x2\nMarsh Raiders x4"
        Army.objects.bulk_create(
            Army(player=p, units=units, points=500) for p in event.players.all()
        )
        event.players.update(army=Subquery(Army.objects.filter(player=OuterRef("pk")).values("pk")))
    return event


def round_robin(size: int, by: Organiser) -> Event:
    """Yet to be played."""
    settings = {"starts_at": timezone.now(), "time_zone": "UTC", "system": "round-robin"}
    event = create_event(CHESS, by=by, name=f"Round robin {size}", **settings)
    store_play(event, new_event(Recipe(size, 0), seed=0))
    return event


def _give_out_maps(event: Event, size: int, by: Organiser) -> None:
    """Past games get maps too, since avoiding those is the work of seating."""
    add_maps(event, [(f"Map {number}", size // 2 // MAPS) for number in range(MAPS)], by=by)
    games = list(Game.objects.filter(round__event=event).values_list("pk", flat=True))
    for offset, map_ in enumerate(event.maps.all()):
        Game.objects.filter(pk__in=games[offset::MAPS]).update(map=map_)

"""Three sample events, made through the same actions as real ones. Everyone in them is invented."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from pairing.state import Result
from tourney.actions import armies, events, maps, players, results, rounds
from tourney.actions.accounts import first_organiser
from tourney.models import Event, Game, Verdict
from tourney.presets import CHESS, TABLETOP, Preset

NAMES = [
    "Ada Okafor", "Bruno Lindqvist", "Chloé Marchand", "Dev Raman", "Elena Petrova",
    "Farid Haddad", "Greta Novak", "Hiro Tanaka", "Inés Castillo", "Jonas Weber",
    "Keisha Brown", "Liam O'Connor", "Mei Lin", "Noor Rahimi", "Oskar Nowak",
]  # fmt: skip
MAPS = ["Frozen Pass", "Ember Ridge", "Sunken Temple", "Windward Isles"]
UNITS = [
    "Ash Dragon", "Bog Witch", "Clockwork Guards x2", "Dune Riders x3", "Frost Giant",
    "Iron Archers x2", "Marsh Raiders x4", "Storm Herald", "Thorn Knights x3", "Wolf Pack x2",
]  # fmt: skip


@transaction.atomic
def add_demo_events() -> None:
    """Add the ones that are not there yet."""
    chance = Random(0)
    if event := _event("Spring Skirmish", TABLETOP, timedelta(days=14), player_cap=24):
        _enter(event, NAMES[:6], chance)
    if event := _event("Winter Clash", TABLETOP, timedelta(hours=-3)):
        _enter(event, NAMES, chance)
        _play(event, 2, chance)
        for game in rounds.pair_round(event, 3, by=None).games.all()[2:5]:
            _decide(game, chance)
    if event := _event("Autumn Open", CHESS, timedelta(days=-30), total_rounds=5):
        _enter(event, NAMES[:14], chance)
        _play(event, 5, chance)
        events.finish_event(event, by=None)


def _event(name: str, preset: Preset, starts_in: timedelta, **settings: int) -> Event | None:
    if Event.objects.filter(name=f"{name} (demo)").exists():
        return None
    event = events.create_event(
        preset,
        by=first_organiser(),
        name=f"{name} (demo)",
        description="A sample event with invented players.",
        starts_at=timezone.now().replace(minute=0, second=0, microsecond=0) + starts_in,
        time_zone="UTC",
        army_limit=500 if preset.has_armies else None,
        **settings,
    )
    if preset.has_maps:
        maps.add_maps(event, [(name, 2) for name in MAPS], by=None)
        event.tables.filter(number=1).update(is_streaming=True)
    return event


def _enter(event: Event, names: list[str], chance: Random) -> None:
    for name in names:
        rating = chance.randrange(1400, 2300) if event.preset.has_ratings else None
        categories = chance.choice(["", "", "Junior"])
        player = players.add_player(event, by=None, name=name, rating=rating, categories=categories)
        if event.preset.has_armies:
            units = "\n".join(chance.sample(UNITS, 3))
            armies.submit_army(player, units, chance.randrange(470, 501, 5), by=None)


def _play(event: Event, count: int, chance: Random) -> None:
    for number in range(1, count + 1):
        for game in rounds.pair_round(event, number, by=None).games.all():
            _decide(game, chance)


def _decide(game: Game, chance: Random) -> None:
    (result,) = chance.choices([Result.FIRST_WINS, Result.SECOND_WINS, Result.DRAW], [5, 4, 1])
    results.record_result(game, Verdict(result), by=None)

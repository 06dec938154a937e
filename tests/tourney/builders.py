"""Events for tests, made through the real actions."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from pairing.state import Result
from tourney.actions import accounts, events, maps, players, results, rounds
from tourney.models import Event, Game, Organiser, Verdict
from tourney.presets import PRESETS

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Elin", "Farid", "Greta", "Hiro"]


def organiser():
    return Organiser.objects.get_or_create(username="olga", email="olga@example.org")[0]


def new_event(game="tabletop", size=4, *, started=True, tables=None, **settings):
    """Players have an address and, in chess, ratings that fall in the order of entry."""
    settings = {
        "name": "Cup",
        "time_zone": "UTC",
        "starts_at": timezone.now() + timedelta(hours=-1 if started else 1),
    } | settings
    event = events.create_event(PRESETS[game], by=organiser(), **settings)
    tables = size // 2 if tables is None else tables
    if event.preset.has_maps and tables:
        maps.add_maps(event, [(f"Map {n}", 1) for n in range(1, tables + 1)], by=organiser())
    for index in range(size):
        name = NAMES[index] if index < len(NAMES) else f"Guest{index}"
        add(event, name, rating=2400 - 10 * index if event.preset.has_ratings else None)
    return fresh(event)


def add(event, name, **details):
    details.setdefault("email", f"{name.lower()}@example.org")
    return players.add_player(event, by=organiser(), name=name, **details)


def fresh(event):
    return Event.objects.get(pk=event.pk)


def player(event, name):
    return fresh(event).players.get(name=name)


def pair(event):
    return rounds.pair_round(event, fresh(event).next_round, by=organiser())


def cancel(event):
    rounds.cancel_round(fresh(event).current_round, by=organiser())


def record(game, result=Result.FIRST_WINS, scores=None, reason=""):
    return results.record_result(game, Verdict(result, scores), reason=reason, by=organiser())


def play(event, count=1):
    """Whole rounds, in which the first player of each game wins. Returns the last."""
    for _ in range(count):
        round_ = pair(event)
        for game in round_.games.pending():
            record(game)
    return round_


def publish(event):
    rounds.publish_round(fresh(event).draft, by=organiser())


def staff(event, name, role):
    """The browser of a new member of the staff."""
    person, client = Organiser.objects.create(username=name), Client()
    accounts.add_organiser(event, person, role, by=organiser())
    client.force_login(person)
    return client


def game_of(event, name):
    """Their latest published game."""
    return Game.objects.published().of(player(event, name)).last()


def mailed(event, kind):
    mails = event.mails.filter(kind=kind).exclude(status="dropped")
    return sorted(mails.values_list("player__name", flat=True))


def seating(round_):
    return {
        game.table: (game.pk, game.first.name, game.second.name)
        for game in round_.games.with_players()
    }


def everything():
    """Every row of the database."""
    tables = [model._meta.db_table for model in apps.get_app_config("tourney").get_models()]
    with connection.cursor() as cursor:
        return {
            name: cursor.execute(f"SELECT * FROM {name} ORDER BY 1").fetchall() for name in tables
        }


def at_once(*jobs):
    """Run each in a thread and on a connection of its own. Returns what they return."""
    together = Barrier(len(jobs))

    def run(job):
        together.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def pairs(round_):
    return [(game.first.name, game.second.name) for game in round_.games.all()]

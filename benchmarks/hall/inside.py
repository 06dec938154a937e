"""What the benchmark needs from the server's database. It runs in `tourney shell`."""

import json

from django.test import Client

from benchmarks.web_events import event_under_way
from pairing.state import Result
from tourney.actions.writing import writing
from tourney.models import Event, Game, Happening, Organiser
from tourney.presets import TABLETOP


def set_up(size: int, played: int) -> None:
    organiser = Organiser.objects.create_superuser("bench")
    event = Event.objects.get(
        pk=event_under_way(TABLETOP, size, organiser, played, withdrawals=0).pk
    )
    client = Client()
    client.force_login(organiser)
    phones = {each.private_path: event.version_for(each.stamp) for each in event.players.active()}
    facts = {
        "event": event.get_absolute_url(),
        "session": client.cookies["sessionid"].value,
        "poll_seconds": event.poll_seconds,
        "phones": phones,
    }
    print(json.dumps(facts))


def games() -> None:
    """Those of the current round, with the version of each and its players' pages."""
    current = Event.objects.get().current_round.games.with_players()
    print(json.dumps([[g.pk, g.version, *(p.private_path for p in g.players)] for g in current]))


def end_round() -> None:
    """The first player wins every game that is still open."""
    with writing(Event.objects.get()) as event:
        print(event.current_round.games.pending().update(result=Result.FIRST_WINS))


def recorded() -> None:
    """How many games of the current round have the reported result, and how many were logged."""
    event = Event.objects.get()
    won = Game.objects.filter(round=event.current_round, result=Result.FIRST_WINS).count()
    logged = event.log.filter(happening=Happening.RESULT_RECORDED, facts__round=event.rounds_paired)
    print(json.dumps([won, logged.count()]))

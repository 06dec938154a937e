"""What the desk's main page says beside its games."""

from typing import Any

from django.db.models import Count

from tourney.models import Event, Game, Round
from tourney.queries import field
from tourney.queries.readiness import (
    crowding_warning,
    missing_players_or_tables,
    provisional_results,
)
from tourney.queries.schedule import round_robin_of

NAMED = 5


def before_play(event: Event) -> dict[str, Any]:
    players = event.players.active().count()
    return {
        "shortage": missing_players_or_tables(event),
        "crowding": crowding_warning(event, players),
        "tables": event.tables.active().count(),
        "armies": players - field.army_offenders(event).count(),
        "waiting": event.players.waitlist().count(),
    }


def during_play(current: Round) -> dict[str, Any]:
    event = current.event
    running = event.rounds.published().filter(completed_at=None)
    games = Game.objects.filter(round__in=[current, *running])
    disputed = games.pending().annotate(said=Count("reports")).filter(said=2)
    facts = {
        "game_count": games.count(),
        "results_in": games.count() - games.pending().count(),
        "overdue": [(each, each.open_tables()) for each in running.exclude(called_at=None)],
        "clocked": event.rounds.with_a_clock().last(),
        "disputed": sorted(disputed.values_list("table", flat=True)),
        "provisional": provisional_results(event),
    }
    if event.cut or round_robin_of(event):
        return facts
    if current.completed_at:
        return facts | {"no_shows": list(field.no_shows(current))}
    return facts | {
        "gone": list(field.gone_but_seated(current)[:NAMED]),
        "unseated": list(field.unseated(current)[:NAMED]),
    }


def restorable(event: Event) -> Round | None:
    """The cancelled round that nothing has replaced yet."""
    last = event.rounds.filter(number=event.next_round).order_by("pk").last()
    if last is None or not last.cancelled_at or last.is_bracket != bool(event.cut):
        return None
    return None if event.rounds.published().filter(pk__gt=last.pk).exists() else last

"""What the public pages show, as JSON. docs/json.md describes it."""

from collections import defaultdict
from typing import Any

import msgspec

from pairing.standings import Criterion, Style, Value, plain
from tourney.links import absolute
from tourney.memo import memo
from tourney.models import Event, Game, Player, Round
from tourney.queries.bracket import final_rows
from tourney.queries.standings import standings_of


def feed_of(event: Event) -> bytes:
    return _feed(event, event.version)


@memo
def _feed(event: Event, version: str) -> bytes:
    rounds = list(event.rounds.published())
    games = _games(rounds)
    # Players are read last and never deleted once paired, so each one named above is here.
    players = {each.pk: each for each in event.players.entered().select_related("army")}
    criteria = standings_of(event).criteria
    feed = {
        "name": event.name,
        "url": absolute(event.get_absolute_url()),
        "game": event.game,
        "phase": event.phase.value,
        "starts_at": event.starts_at,
        "total_rounds": event.total_rounds,
        "players": [_player(player) for player in players.values()],
        "rounds": [_round(each, games[each.pk], players) for each in rounds],
        "criteria": [{"id": each.id, "name": each.name} for each in criteria],
        "standings": [
            {
                "rank": row.rank,
                "player": row.player.id,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "byes": row.byes,
                "values": list(map(_value, criteria, row.values, strict=True)),
            }
            for row in final_rows(event)
        ],
    }
    return msgspec.json.encode(feed)


def _value(criterion: Criterion, value: Value) -> str | None:
    """Null where the page has a dash."""
    return None if criterion.style is Style.PLACE and not value else plain(value) or None


def _player(player: Player) -> dict[str, Any]:
    army = player.revealed_army
    return {
        "id": player.entry,
        "name": player.name,
        "title": player.title,
        "rating": None if player.go_rank else player.rating,
        "go_rank": player.go_rank,
        "federation": player.federation,
        "withdrawn": not player.is_active,
        "disqualified": player.is_disqualified,
        "army": army and {"units": army.units, "points": army.points},
    }


def _round(round_: Round, games: list[Any], players: dict[int, Player]) -> dict[str, Any]:
    return {
        "number": round_.number,
        "title": str(round_),
        "ends_at": round_.ends_at if round_.time_left is not None else None,
        "paused_at": round_.paused_at if round_.time_left is not None else None,
        "bye": players[round_.bye_id].entry if round_.bye_id else None,
        "games": games,
    }


def _games(rounds: list[Round]) -> defaultdict[int, list[dict[str, Any]]]:
    """By round. Whole models would take several times the memory."""
    columns = {
        "table": "table",
        "map": "map__name",
        "streamed": "is_streamed",
        "first": "first__entry",
        "second": "second__entry",
        "handicap": "handicap",
        "komi": "komi",
        "result": "result",
        "provisional": "is_provisional",
    }
    rows = Game.objects.filter(round__in=rounds).order_by("table")
    games = defaultdict(list)
    for round_, one, other, *values in rows.values_list(
        "round", "first_score", "second_score", *columns.values()
    ):
        scores = None if one is None or other is None else (one, other)
        games[round_].append(dict(zip(columns, values, strict=True), scores=scores))
    return games

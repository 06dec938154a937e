"""Making a new event from a file."""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from pairing import state as rules
from pairing.errors import PairingError
from pairing.formats.event_file import EventFile
from pairing.standings import tiebreak_named
from pairing.state import Outcome, PlayerId, Result
from tourney import codec, limits
from tourney.actions.events import create_event
from tourney.actions.writing import log
from tourney.models import BookedBye, Event, Game, Happening, Organiser, Player, Round
from tourney.presets import CHESS
from tourney.queries.state import ImportedRules
from tourney.text import counted, folded, one_line

REPORT_DETAILS = ("city", "federation", "arbiter", "deputy_arbiters", "time_control", "round_dates")


class Prepared(NamedTuple):
    """What a file would become, and what of it cannot be taken as it is written."""

    file: EventFile
    name: str
    system: str
    tiebreaks: list[str]
    total_rounds: int
    warnings: list[str]


def prepare(file: EventFile, fallback_name: str) -> Prepared:
    system = file.system or CHESS.system
    tiebreaks, warnings = [], list(file.warnings)
    for code in file.tiebreaks[: limits.TIEBREAKS]:
        try:
            tiebreaks.append(tiebreak_named(code).id)
        except PairingError as error:
            warnings.append(f"A tie-break is left out. {error}")
    paired = len(file.state.rounds)
    return Prepared(
        file,
        one_line(file.name or fallback_name)[: limits.NAME_LENGTH],
        system,
        tiebreaks or CHESS.tiebreaks_for(system),
        min(max(file.state.total_rounds or 0, paired) or CHESS.rounds, limits.ROUNDS),
        warnings,
    )


@transaction.atomic
def import_event(prepared: Prepared, *, time_zone: str, by: Organiser | None) -> Event:
    """All or nothing. It sends no mail and starts no clock."""
    file, state = prepared.file, prepared.file.state
    now = timezone.now()
    starts_at = _midnight(file.start_date, time_zone) or now
    is_over = len(state.rounds) == state.total_rounds == prepared.total_rounds and all(
        map(_is_complete, state.rounds)
    )
    event = create_event(
        CHESS,
        by=by,
        name=prepared.name,
        starts_at=min(starts_at, now) if state.rounds else starts_at,
        time_zone=time_zone,
        finished_at=_midnight(file.end_date, time_zone) or now if is_over else None,
        total_rounds=prepared.total_rounds,
        system=prepared.system,
        system_options=dict(file.system_options),
        top_side=state.top_side,
        point_values=codec.to_json(state.points),
        tiebreaks=prepared.tiebreaks,
        imported_rules=codec.to_json(
            ImportedRules(state.virtual_points, state.forbidden, state.adjustments)
        ),
        report_details={detail: getattr(file, detail) for detail in REPORT_DETAILS},
        last_entry=max((player.id for player in state.players), default=0),
    )
    store_play(event, state)
    players, rounds = counted(len(state.players), "player"), counted(len(state.rounds), "round")
    log(event, by, Happening.EVENT_IMPORTED, players=players, rounds=rounds)
    return event


def _midnight(day: date | None, time_zone: str) -> datetime | None:
    is_plausible = day and 1900 <= day.year <= 2200
    return datetime.combine(day, time(), ZoneInfo(time_zone)) if day and is_plausible else None


def store_play(event: Event, state: rules.State) -> None:
    """Give an empty event the players, rounds and byes of a state."""
    players = Player.objects.bulk_create(
        _player(event, number, player) for number, player in enumerate(state.players, 1)
    )
    pk_of = {player.entry: player.pk for player in players}
    byes = dict(state.booked_byes)
    for number, round_ in enumerate(state.rounds, 1):
        byes[number] = _store_round(event, number, round_, pk_of)
    BookedBye.objects.bulk_create(
        BookedBye(player_id=pk_of[player], round_number=number, outcome=outcome)
        for number, away in byes.items()
        for player, outcome in away.items()
    )


def _player(event: Event, number: int, player: rules.Player) -> Player:
    name = one_line(player.name)[: limits.NAME_LENGTH] or f"Player {number}"
    return Player(
        event=event,
        entry=player.id,
        number=number,
        name=name,
        plain_name=folded(name),
        is_active=not player.withdrawn,
        rating=player.rating,
        title=one_line(player.title),
        federation=one_line(player.federation),
        member_id=one_line(player.member_id),
        sex=one_line(player.sex),
        born=one_line(player.born),
    )


def _store_round(
    event: Event, number: int, round_: rules.Round, pk_of: Mapping[PlayerId, int]
) -> dict[PlayerId, Outcome]:
    """Returns the byes other than the allocated one, which is part of the round."""
    byes = dict(round_.byes)
    allocated = next((player for player in byes if byes[player] is Outcome.ALLOCATED_BYE), None)
    stored = Round(event=event, number=number)
    if allocated is not None:
        stored.bye_id = pk_of[allocated]
        del byes[allocated]
    if _is_complete(round_):
        stored.completed_at = timezone.now()
    stored.save()
    Game.objects.bulk_create(
        Game(
            round_id=stored.pk,
            table=table,
            first_id=pk_of[game.first],
            second_id=pk_of[game.second],
            result=game.result,
            is_rated=game.rated,
        )
        for table, game in enumerate(round_.games, 1)
    )
    return byes


def _is_complete(round_: rules.Round) -> bool:
    return all(game.result is not Result.PENDING for game in round_.games)

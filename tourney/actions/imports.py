"""Making a new event from a file."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time
from pathlib import PurePath
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from pairing import formats
from pairing import state as rules
from pairing.errors import FileFormatError, FileFormatErrors, PairingError
from pairing.formats.event_file import EventFile
from pairing.standings import tiebreak_named
from pairing.state import Outcome, PlayerId, Result
from pairing.systems import system_named
from pairing.systems.round_robin import RoundRobin
from tourney import codec, event_file, limits
from tourney.actions.events import create_event
from tourney.actions.handicaps import fix_start_scores
from tourney.actions.writing import log
from tourney.event_file import Contents
from tourney.models import BookedBye, Event, Game, Happening, Organiser, Player, Round
from tourney.presets import PRESETS
from tourney.queries.state import ImportedRules
from tourney.text import counted, folded, one_line

REPORT_DETAILS = (
    *("city", "federation", "arbiter", "deputy_arbiters", "time_control", "round_dates"),
    *("end_date", "game", "rules", "kept"),
)
ROUND_FILE = re.compile(r"[0-9]{1,3}\.tde", re.IGNORECASE)
_TRF_PLAYER = re.compile(rb"0\x00?0\x00?1\x00?[ \t\xa0\xc2]")  # Also in UTF-16.
_TEXT_DETAILS = ("title", "federation", "member_id", "sex", "born", "club", "pin")


class Prepared(NamedTuple):
    """What a file would become, and what of it cannot be taken as it is written."""

    file: EventFile
    name: str
    system: str
    tiebreaks: list[str]
    total_rounds: int
    warnings: list[str]


def read_files(name: str, files: Mapping[str, bytes]) -> Prepared | Contents:
    """The event in the file of that name. The others are its round files. Raises PairingError."""
    if event_file.is_event_file(files[name]):
        return event_file.read(files[name])
    _refuse_other_kinds(name, files[name])
    return prepare(formats.read_event(name, files[name], files), PurePath(name).stem)


def _refuse_other_kinds(name: str, data: bytes) -> None:
    is_zipped = data.startswith(b"PK\x03\x04")
    if is_zipped and name.lower().endswith(".zip"):
        raise FileFormatError("Unpack the zip file, and choose the files in it.")
    if is_zipped or (formats.format_of(name, data) == "trf" and not _TRF_PLAYER.search(data)):
        raise FileFormatError(
            "This is not a TRF file with players, a register, an OpenGotha file or an event file. "
            "For a list of players, create the event and import the list under Players."
        )


def faults_in(name: str, error: PairingError) -> list[str]:
    """Each fault that `read_files` found, led by the name of its file."""
    errors = error.errors if isinstance(error, FileFormatErrors) else [error]
    return [str(each) if getattr(each, "file", "") else f"{name}: {each}" for each in errors]


def prepare(file: EventFile, fallback_name: str) -> Prepared:
    preset = PRESETS[file.game]
    system = file.system or preset.system
    tiebreaks, warnings = [], list(file.warnings)
    for code in file.tiebreaks[: limits.TIEBREAKS]:
        try:
            tiebreaks.append(tiebreak_named(code).id)
        except PairingError as error:
            warnings.append(f"A tie-break is left out. {error}")
    paired, planned = len(file.state.rounds), file.state.total_rounds
    engine = system_named(system, **file.system_options)
    if planned is None and isinstance(engine, RoundRobin):
        planned = engine.round_count(len(file.state.players))
    if paired and planned is None:
        warnings.append(
            f"The file gives no number of rounds, so round {paired} is taken as the last. To pair "
            "on, first set the real number."
        )
    return Prepared(
        file,
        one_line(file.name or fallback_name)[: limits.NAME_LENGTH],
        system,
        tiebreaks if tiebreaks or preset.has_ranks else preset.tiebreaks_for(system),
        min(max(planned or 0, paired) or preset.rounds, limits.ROUNDS),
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
        PRESETS[file.game],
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
        report_details={name: codec.to_json(getattr(file, name)) for name in REPORT_DETAILS},
        scorer=file.scorer if file.game == "go" else "",
        bands=[list(band) for band in file.bands],
        bar_follows_field=False,
        last_entry=max((player.id for player in state.players), default=0),
    )
    store_play(event, state)
    if state.rounds:
        fix_start_scores(event)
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
        go_rank=player.rank,
        start_score=player.start_score,
        bye_volunteer=player.bye_volunteer,
        **{name: _fitted(name, getattr(player, name)) for name in _TEXT_DETAILS},
    )


def _fitted(name: str, text: str) -> str:
    return one_line(text)[: getattr(Player._meta.get_field(name), "max_length", None)]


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
            handicap=game.handicap,
            komi=game.komi,
        )
        for table, game in enumerate(round_.games, 1)
    )
    return byes


def _is_complete(round_: rules.Round) -> bool:
    return all(game.result is not Result.PENDING for game in round_.games)

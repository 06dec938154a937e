"""An event as other programs' files."""

import io
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from pairing.formats import aga_results, egf, tde, trf
from pairing.formats.event_file import EventFile
from pairing.formats.export import Written
from pairing.state import State
from tourney import codec
from tourney.models import Event, Game
from tourney.queries.bracket import bracket_games
from tourney.queries.standings import ranking_of
from tourney.queries.state import state_of
from tourney.text import surname_first

_NO_STATE: dict[str, object] = {"state": {"players": []}}


def event_file_of(event: Event) -> EventFile:
    system, options = event.system_in_force
    end = event.finished_at
    details = codec.from_json(event.report_details | _NO_STATE, EventFile)
    return replace(
        details,
        state=_with_surnames_first(event, state_of(event)),
        name=event.name,
        start_date=event.starts_at.astimezone(event.zone).date(),
        end_date=end.astimezone(event.zone).date() if end else details.end_date,
        system=system,
        system_options=options,
        scorer=ranking_of(event)[0].id,
        tiebreaks=tuple(event.tiebreaks),
        bands=tuple(map(tuple, event.bands)),
    )


def _with_surnames_first(event: Event, state: State) -> State:
    surnames = dict(event.players.exclude(surname="").values_list("entry", "surname"))
    players = (
        each._replace(name=surname_first(each.name, surnames.get(each.id, "")))
        for each in state.players
    )
    return replace(state, players=tuple(players))


def not_in_any_report(event: Event) -> list[str]:
    """What no format can tell, whichever is chosen."""
    games = Game.objects.published().filter(round__event=event, round__is_bracket=False)
    warnings = [
        f"{game.round}: the result of {game.first} against {game.second} is only provisional."
        for game in games.filter(is_provisional=True).select_related("round", "first", "second")
    ]
    return warnings + [
        f"{game.round}: {game.first} against {game.second} is in the bracket, and is left out."
        for game in bracket_games(event).select_related("round", "first", "second")
    ]


class Export(NamedTuple):
    """`file_name` may hold `{slug}`."""

    title: str
    summary: str
    file_name: str
    write: Callable[[EventFile], Written]


def _tde_folder(file: EventFile) -> Written:
    files, packed = tde.write(file), io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, written in files.items():
            archive.writestr(name, written.data)
    warnings = (warning for written in files.values() for warning in written.warnings)
    return Written(packed.getvalue(), tuple(dict.fromkeys(warnings)))


EXPORTS = {
    "trf": Export(
        "TRF",
        "The report file that chess federations and pairing programs read.",
        "{slug}.trf",
        lambda file: Written(trf.write(file)),
    ),
    "aga": Export(
        "AGA results", "For the AGA's rating service.", "{slug}-aga.txt", aga_results.write
    ),
    "egf": Export("EGF table", "For the European Go Database.", "{slug}.h9", egf.write),
    "register": Export(
        "register.tde",
        "The players, with every comment and flag that was imported.",
        "register.tde",
        tde.write_register,
    ),
    "tde": Export(
        "tde folder", "The register and its round files, zipped.", "{slug}.zip", _tde_folder
    ),
}

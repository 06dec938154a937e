"""The table that the European Go Federation rates an event from, known as .h9."""

import re
from collections.abc import Iterator

from pairing.formats.event_file import EventFile
from pairing.formats.export import (
    WINNERS,
    Written,
    called,
    go_rules,
    name_parts,
    not_held,
    reported_rank,
    written,
)
from pairing.formats.text import in_ascii
from pairing.go.wall_list import Cell, Line, wall_list
from pairing.standings import DEFAULT_TIEBREAKS, Settings, build_by_id, plain
from pairing.state import Game, Player, Result


def write(file: EventFile, tournament_class: str = "", minutes: int | None = None) -> Written:
    """The standings in ASCII. The class is from A to D, and `minutes` is the adjusted time."""
    state, warnings = file.state, []
    table = build_by_id(
        state,
        "NBW" if file.scorer == "NBW" or go_rules(file).swiss else "MMS",
        file.tiebreaks or DEFAULT_TIEBREAKS["mcmahon"],
        Settings(go=file.system_options if file.system == "mcmahon" else None),
    )
    players = {player.id: player for player in state.players}
    unrated = set()
    for number, round_ in enumerate(state.rounds, 1):
        for game in round_.games:
            if not _is_held(game):
                warnings.append(not_held(number, game, players, "written without opponents"))
                unrated |= {(game.first, number), (game.second, number)}

    def fields(line: Line) -> list[str]:
        player = line.row.player
        cells = (
            Cell(0, cell.outcome, cell.halves) if (player.id, number) in unrated else cell
            for number, cell in enumerate(line.cells, 1)
        )
        return [
            str(line.number),
            *_person(player, warnings),
            *(plain(value) or "0" for value in line.row.values),
            *(cell.text.replace("?", "-") for cell in cells),
            f"|{player.pin}" if re.fullmatch("[0-9]+", player.pin) else "",
        ]

    rows = [fields(line) for line in wall_list(table)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        *_header(file, tournament_class, minutes),
        f"; Pl Name Rk Co Club {' '.join(each.heading for each in table.criteria)}",
        *(" ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows),
    ]
    return written(lines, warnings)


def _is_held(game: Game) -> bool:
    return game.rated and (game.result in WINNERS or game.result is Result.DRAW)


def _header(file: EventFile, tournament_class: str, minutes: int | None) -> Iterator[str]:
    rules, start = go_rules(file), file.start_date
    has_stones = any(game.handicap for round_ in file.state.rounds for game in round_.games)
    records = {
        "CL": tournament_class,
        "EV": file.name,
        "PC": f"{file.federation},{file.city}" if file.federation or file.city else "",
        "DT": f"{start},{file.end_date or start}" if start else "",
        "HA": f"h{min(max(rules.handicap_reduction, 0), 9) if has_stones else 9}",
        "KM": f"{rules.komi:g}",
        "TM": str(minutes or ""),
        "CM": file.time_control,
    }
    for key, value in records.items():
        if value:
            yield f"; {key}[{in_ascii(value).replace('[', '(').replace(']', ')')}]"


def _person(player: Player, warnings: list[str]) -> list[str]:
    last, first = (
        _word(part.title() if part.isupper() else part) for part in name_parts(player.name)
    )
    if "?" in last + first:
        warnings.append(f"The name {called(player)} has no spelling in ASCII.")
    rank = reported_rank(player, warnings)
    country = player.federation.upper()
    return [
        f"{last or 'X'} {first or 'X'}",
        rank.upper(),
        country if re.fullmatch("[A-Z]{2}", country) else "XX",
        _word(player.club)[:4] or "xxxx",
    ]


def _word(text: str) -> str:
    """One field: a space would end it, a semicolon start a comment, and a bar a PIN."""
    return re.sub(r"[\s;|]+", "_", in_ascii(text).strip())

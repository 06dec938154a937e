"""`--standings`: the table, as CSV."""

from argparse import Namespace

from pairing.cli.files import read_event, warn, write
from pairing.formats.spreadsheet import standings_csv
from pairing.standings import DEFAULT_TIEBREAKS, Settings, build_by_id
from pairing.state import State


def standings(options: Namespace) -> None:
    file = read_event(options)
    typed = [code.strip() for code in options.standings.split(",") if code.strip()]
    usual = DEFAULT_TIEBREAKS.get(file.system or "", DEFAULT_TIEBREAKS["swiss"])
    codes = typed or file.tiebreaks or (() if file.game == "go" else usual)
    settings = Settings(
        round_robin=file.system == "round-robin",
        lots_seed=options.seed or 0,
        go=file.system_options if file.system == "mcmahon" else None,
    )
    table = build_by_id(file.state, file.scorer, codes, settings)
    for reason in table.dropped.values():
        warn(reason)
    _mention_coming_byes(file.state)
    # A file's starting ranks may have gaps, or not follow its order, and readers know those.
    rows = (row._replace(number=row.player.id) for row in table)
    write(standings_csv(table, codes, rows).encode())


def _mention_coming_byes(state: State) -> None:
    """A file's points may include a bye in the next round, and would seem to contradict ours."""
    values, booked = state.points.by_outcome(), state.booked_byes.get(state.next_round, {})
    for player in state.players:
        if player.id in booked and values[booked[player.id]]:
            warn(
                f"The bye of player {player.id} ({player.name}) in round {state.next_round} "
                "will count once that round is paired."
            )

"""Finding tables for games."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from pairing import state as rules
from pairing.errors import PairingError
from pairing.seating import Needs, UnmetNeedError, map_notes, need_notes, seat_again
from tourney.models import Event
from tourney.text import listed


class Seated(NamedTuple):
    game: rules.Game
    table: rules.Table
    note: str


def needs_of(event: Event) -> Needs:
    special = event.players.filter(Q(fixed_table__isnull=False) | Q(avoids_stream=True))
    rows = list(special.values_list("entry", "fixed_table", "avoids_stream"))
    return Needs(
        {entry: table for entry, table, _ in rows if table},
        frozenset(entry for entry, _, avoids_stream in rows if avoids_stream),
    )


def seat_games(
    event: Event,
    state: rules.State,
    games: Sequence[rules.Game],
    seed: int,
    taken: Collection[int] = (),
    vacated: Collection[int] = (),
) -> list[Seated]:
    """Each game at a table that is not taken. Without maps there are as many as are needed."""
    needs = needs_of(event)
    tables = state.tables
    if not event.preset.has_maps:
        in_a_row = range(event.first_table, event.first_table + len(games) + len(taken))
        tables = tuple(map(rules.Table, sorted({*in_a_row, *needs.fixed.values()})))
    state = replace(state, tables=tuple(table for table in tables if table.number not in taken))
    try:
        chosen = seat_again(state, games, seed, needs, vacated)
    except UnmetNeedError as error:
        names = listed(list(event.players.filter(entry__in=error.players)))
        raise PairingError(f"{error.cause} That concerns {names}.") from error
    notes = zip(map_notes(state, games, chosen), need_notes(games, chosen, needs), strict=True)
    return [
        Seated(game, table, "; ".join(filter(None, both)))
        for game, table, both in zip(games, chosen, notes, strict=True)
    ]

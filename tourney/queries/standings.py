"""An event's standings, computed when first asked for and kept until its version changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pairing.go.bands import band_label, band_rows
from pairing.go.rules import GoRules
from pairing.standings import (
    Criterion,
    KeizerRules,
    Row,
    Settings,
    Standings,
    build,
    ranks_by_round,
    scorer_named,
    tiebreak_named,
)
from pairing.state import PlayerId, State
from pairing.systems import scorer_for
from tourney.memo import memo
from tourney.models import Event, Player
from tourney.queries.schedule import round_robin_of, system_of
from tourney.queries.state import state_of
from tourney.text import folded


def standings_of(event: Event, after_round: int | None = None) -> Standings:
    return _standings(event, event.version, after_round)


def current_state(event: Event) -> State:
    """`state_of` for pages, which share one copy for each version of the event."""
    return _state(event, event.version)


def rank_history(player: Player) -> list[int]:
    """The player's rank after each round."""
    return _ranks(player.event, player.event.version).get(player.entry, [])


@memo
def _state(event: Event, version: str) -> State:
    return state_of(event)


@memo
def _standings(event: Event, version: str, after_round: int | None) -> Standings:
    return build(current_state(event), *ranking_of(event), after_round=after_round)


@memo
def _ranks(event: Event, version: str) -> dict[PlayerId, list[int]]:
    return ranks_by_round(current_state(event), *ranking_of(event))


def ranking_of(event: Event) -> tuple[Criterion, list[Criterion], Settings]:
    system = system_of(event)
    is_plain_swiss = isinstance(system, GoRules) and system.swiss
    scorer = event.scorer or ("NBW" if is_plain_swiss else scorer_for(event.system_in_force[0]))
    tiebreaks = [tiebreak_named(code) for code in event.tiebreaks]
    return scorer_named(scorer), tiebreaks, ranking_settings(event)


def ranking_settings(event: Event) -> Settings:
    system = system_of(event)
    level = event.scoring_options.get("margin_base", event.army_limit or Settings().margin_base)
    return Settings(
        round_robin=round_robin_of(event) is not None,
        lots_seed=event.lots_seed,
        go=system.options() if isinstance(system, GoRules) else None,
        keizer=system if isinstance(system, KeizerRules) else KeizerRules(),
        **{"margin_base": level, "bye_margin": level * 3 // 2} | event.scoring_options,
    )


def categories_of(event: Event) -> dict[str, set[PlayerId]]:
    """The members of each prize category, under the first spelling of its name."""
    spelling: dict[str, str] = {}
    members = defaultdict(set)
    for entry, names in event.players.exclude(categories="").values_list("entry", "categories"):
        for name in names.split(", "):
            members[spelling.setdefault(folded(name), name)].add(entry)
    return bands_of(event) | dict(sorted(members.items()))


def bands_of(event: Event) -> dict[str, set[PlayerId]]:
    bands = [(strongest, weakest) for strongest, weakest in event.bands]
    return {
        band_label(band): {row.player.id for row in band_rows(standings_of(event), band)}
        for band in bands
    }


class Placed(NamedTuple):
    """A row, and its place among the rows that were picked with it."""

    place: int
    row: Row


def placed(rows: Iterable[Row]) -> list[Placed]:
    first_at: dict[int, int] = {}
    return [Placed(first_at.setdefault(row.rank, n), row) for n, row in enumerate(rows, 1)]


class Line(NamedTuple):
    """A row as a page prints it. `values` are the score and then each tie-break."""

    place: int
    row: Row
    player: Player
    values: list[str]


def lines_of(event: Event, standings: Standings, rows: Sequence[Placed]) -> list[Line]:
    wanted = event.players.filter(entry__in=[row.player.id for _, row in rows])
    players = {player.entry: player for player in wanted.select_related("army")}
    return [
        Line(
            place,
            row,
            player,
            list(map(Criterion.show, standings.criteria, row.values, strict=True)),
        )
        for place, row in rows
        if (player := players.get(row.player.id))
    ]

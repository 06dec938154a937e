"""Lists for the wall and for paper."""

from typing import NamedTuple

from pairing.knockout import Column, Panel
from tourney.models import Event, Round
from tourney.queries.bracket import Play
from tourney.queries.games import games_of_round
from tourney.text import folded

MOST_MATCHES_ON_A_SLIDE = 8


class Direction(NamedTuple):
    """Where one player goes. The bye has no table."""

    name: str
    table: int | None
    opponent: str = ""
    detail: str = ""


def by_name(round_: Round) -> list[Direction]:
    sides = round_.event.preset.sides or ("", "")
    games = games_of_round(round_).prefetch_related(None)
    directions = [Direction(round_.bye.name, None)] if round_.bye else []
    for table, first, second, map_ in games.values_list(
        "table", "first__name", "second__name", "map__name"
    ):
        directions.append(Direction(first, table, second, map_ or sides[0]))
        directions.append(Direction(second, table, first, map_ or sides[1]))
    return sorted(directions, key=lambda direction: folded(direction.name))


class Drawing(NamedTuple):
    """A bracket with what its boxes say beyond the matches."""

    panels: tuple[Panel, ...]
    names: dict[int, str]
    play: Play


def drawing_of(event: Event, play: Play) -> Drawing:
    seeds = event.players.filter(entry__in=play.bracket.seeds)
    return Drawing(play.bracket.layout, dict(seeds.values_list("entry", "name")), play)


def for_a_screen(panel: Panel) -> list[Panel]:
    """A panel as slides. A round too tall for the screen is cut up while it is being played.

    The tree of the later rounds is left out until someone is in it.
    """
    tall = [column for column in panel.columns if len(column.cells) > MOST_MATCHES_ON_A_SLIDE]
    slides = [
        panel._replace(columns=tuple(_side_by_side(column)))
        for column in tall
        if any(cell.match.is_ready for cell in column.cells)
    ]
    first, *rest = panel.columns[len(tall) :]
    matches = (cell.match for column in (first, *rest) for cell in column.cells)
    if any(slot.player for match in matches for slot in match.slots):
        slides.append(panel._replace(columns=(first._replace(joins=0), *rest)))
    return slides


def _side_by_side(column: Column) -> list[Column]:
    cells = [cell for cell in column.cells if not cell.match.skipped]
    step = MOST_MATCHES_ON_A_SLIDE
    return [Column(column.title, tuple(cells[n : n + step]), 0) for n in range(0, len(cells), step)]

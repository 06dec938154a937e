"""Where each match goes in a drawing. Rows count from 1, like the lines of a CSS grid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pairing.knockout.match import Match, Section
from pairing.knockout.tree import Stage


class Cell(NamedTuple):
    """A match, to be centred in `span` rows from `row` on."""

    match: Match
    row: int
    span: int


class Column(NamedTuple):
    """One round. Each cell is fed by `joins` cells of the column before it: 0, 1 or 2."""

    title: str
    cells: tuple[Cell, ...]
    joins: int


class Panel(NamedTuple):
    """One grid of the drawing. The finals are the last columns of the winners' panel."""

    section: Section
    title: str
    rows: int
    columns: tuple[Column, ...]


def panels_of(stages: Sequence[Stage], matches: Mapping[str, Match]) -> tuple[Panel, ...]:
    """A round of nothing but byes is left out. Other byes keep their cell."""
    grouped: dict[Section, list[Stage]] = {}
    for stage in stages:
        if stage.is_played:
            section = Section.WINNERS if stage.section is Section.FINAL else stage.section
            grouped.setdefault(section, []).append(stage)
    titles = {
        Section.WINNERS: "Winners' bracket" if Section.LOSERS in grouped else "Bracket",
        Section.LOSERS: "Losers' bracket",
        Section.THIRD_PLACE: "Third place",
    }
    return tuple(
        Panel(section, titles[section], len(own[0].nodes), _columns(own, matches))
        for section, own in grouped.items()
    )


def _columns(stages: Sequence[Stage], matches: Mapping[str, Match]) -> tuple[Column, ...]:
    columns = []
    before = 0
    for stage in stages:
        span = len(stages[0].nodes) // len(stage.nodes)
        cells = (Cell(matches[node.key], 1 + n * span, span) for n, node in enumerate(stage.nodes))
        columns.append(Column(stage.title, tuple(cells), before // len(stage.nodes)))
        before = len(stage.nodes)
    return tuple(columns)

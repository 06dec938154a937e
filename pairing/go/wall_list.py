"""The wall list: the standings, with a cell for each round."""

from typing import NamedTuple

from pairing.history import Turn
from pairing.standings import Row, Standings
from pairing.standings.scorers.go import Ledger
from pairing.state import FORFEITS, Outcome, Side


class Cell(NamedTuple):
    """One player's round. `opponent` is a line of the list, or 0; `halves` is what it scored."""

    opponent: int
    outcome: Outcome
    halves: int
    side: Side | None = None
    handicap: int = 0

    @property
    def text(self) -> str:
        """As Go players know it: 7+/w2 is a win over line 7, with White, giving two stones."""
        sign = "?" if self.outcome is Outcome.PENDING else "-=+"[self.halves]
        if not self.opponent:
            return f"0{sign}"
        mark = "!" if self.outcome in FORFEITS else "/"
        return (
            f"{self.opponent}{sign}{mark}{'w' if self.side is Side.FIRST else 'b'}{self.handicap}"
        )


class Line(NamedTuple):
    """`number` counts the lines, so that it differs even among players who share a rank."""

    number: int
    row: Row
    start_score: int
    cells: tuple[Cell, ...]


def wall_list(table: Standings) -> list[Line]:
    ledger = table.event.shared(Ledger, table.scorer.id == "NBW")
    numbers = {row.player.id: number for number, row in enumerate(table, 1)}

    def cell(turn: Turn) -> Cell:
        halves = ledger.worth[turn.outcome]
        if turn.opponent is None or turn.game is None:
            return Cell(0, turn.outcome, halves)
        return Cell(numbers[turn.opponent], turn.outcome, halves, turn.side, turn.game.handicap)

    return [
        Line(
            number,
            row,
            ledger.starts[row.player.id] // 2,
            tuple(map(cell, table.event.turns[row.player.id])),
        )
        for number, row in enumerate(table, 1)
    ]

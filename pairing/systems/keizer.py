"""Keizer pairing: neighbours in the Keizer ranking meet, unless they did so lately."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched
from typing import NamedTuple

from pairing.colours import COLOUR_NAMES, Allocation, allocate, colours_played
from pairing.errors import NoLegalRoundError
from pairing.history import History, history_of, opponents_met
from pairing.standings import SCORERS, KeizerRules, Settings, Standings, build, show
from pairing.state import Game, PlayerId, Side, State
from pairing.systems.protocol import Pairing, Step

type _Avoid = dict[PlayerId, set[PlayerId]]

_WHY_THAT_COLOUR = {
    "5.2.1": "Each player has the colour that they were due.",
    "5.2.2": "Both were due the same colour, and it went to the one who needed it more.",
    "5.2.3": "Both were due the same colour, so they swap from the last time that theirs differed.",
    "5.2.4": "Both were due the same colour, and it went to the one who ranks higher.",
    "": "Neither has played yet, so the higher player has White on odd boards and Black on even.",
}


class _Board(NamedTuple):
    """Two players. `passed_over` is the neighbour whom the higher one could not meet."""

    higher: PlayerId
    lower: PlayerId
    passed_over: PlayerId | None
    repeat: bool
    colour: Allocation

    @property
    def game(self) -> Game:
        if self.colour.side is Side.FIRST:
            return Game(self.higher, self.lower)
        return Game(self.lower, self.higher)


@dataclass(frozen=True, slots=True, kw_only=True)
class Keizer(KeizerRules):
    """Two players may meet again once the round numbers differ by `repeat_gap`, if it is set.

    The scoring rules are options too, since they make the ranking. Give this same value to the
    standings as `Settings.keizer`.
    """

    repeat_gap: int | None = 3

    def pair(self, state: State, seed: int = 0) -> Pairing:
        _, boards, bye = self._plan(state)
        reasons: dict[PlayerId, tuple[str, ...]] = {}
        for board in boards:
            if board.repeat:
                note = "rematch: nobody further down was free to meet"
                reasons[board.higher] = reasons[board.lower] = (note,)
            elif board.passed_over is not None:
                reasons[board.higher] = ("the next in line was a recent or forbidden opponent",)
        if bye is not None:
            reasons[bye] = ("bye: lowest in the ranking of those present",)
        return Pairing(tuple(board.game for board in boards), bye, reasons)

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        table, boards, bye = self._plan(state)
        row = table.row(player)
        standing = f"{row.called} is number {_place(table, player)} in the Keizer ranking"
        steps = [Step("Ranking", f"{standing}, with a score of {show(row.score)}.")]
        if player == bye:
            text = "An odd number are present, so the lowest in the ranking has the bye."
            return [*steps, Step("Bye", text)]
        board = next((each for each in boards if player in (each.higher, each.lower)), None)
        if board is None:
            return [*steps, Step("Not paired", f"{row.called} is not playing in this round.")]
        colour = COLOUR_NAMES[Side.FIRST if board.game.first == player else Side.SECOND]
        rule = board.colour.rule
        return [
            *steps,
            Step("Opponent", _why_this_opponent(table, board)),
            Step("Colour", f"{row.called} has {colour}. {_WHY_THAT_COLOUR[rule]}", rule),
        ]

    def _plan(self, state: State) -> tuple[Standings, list[_Board], PlayerId | None]:
        table = build(state, SCORERS["keizer"], (), Settings(keizer=self))
        present = {player.id for player in state.present()}
        order = [row.player.id for row in table if row.player.id in present]
        bye = order.pop() if len(order) % 2 else None
        return table, list(self._boards(state, order)), bye

    def _boards(self, state: State, order: list[PlayerId]) -> Iterator[_Board]:
        history = history_of(state)
        since = 0 if self.repeat_gap is None else max(state.next_round - self.repeat_gap, 0)
        recent = {player: opponents_met(history[player][since:]) for player in order}
        line, passed_over = _line_up(order, recent, _barred(state))
        rank = {player: number for number, player in enumerate(order)}
        for board, pair in enumerate(batched(line, 2, strict=True), 1):
            higher, lower = sorted(pair, key=rank.__getitem__)
            colour = _colour(history, higher, lower, board)
            yield _Board(higher, lower, passed_over.get(pair[0]), lower in recent[higher], colour)


def _line_up(
    order: list[PlayerId], recent: _Avoid, barred: _Avoid
) -> tuple[list[PlayerId], dict[PlayerId, PlayerId]]:
    """The players two by two, and the neighbour whom each had to pass over."""
    line, passed_over = order.copy(), {}
    for top in range(0, len(line), 2):
        higher, neighbour = line[top], line[top + 1]
        found = (
            _nearest(line, top, recent[higher] | barred[higher])
            or _nearest(line, top, barred[higher])
            or _nearest_above(line, top, barred)
        )
        if found != top + 1:
            passed_over[higher] = neighbour
            line[top + 1], line[found] = line[found], neighbour
    return line, passed_over


def _barred(state: State) -> _Avoid:
    barred: _Avoid = {player.id: set() for player in state.players}
    for ban in state.forbidden:
        if ban.holds_in(state.next_round):
            for player in ban.players & barred.keys():
                barred[player] |= ban.players
    return barred


def _nearest(line: list[PlayerId], top: int, avoid: set[PlayerId]) -> int | None:
    return next((n for n in range(top + 1, len(line)) if line[n] not in avoid), None)


def _nearest_above(line: list[PlayerId], top: int, barred: _Avoid) -> int:
    """A rematch may stand but a forbidden pair may not, so it breaks up a game above it."""
    for n in reversed(range(top)):
        if line[n] not in barred[line[top]] and line[n ^ 1] not in barred[line[top + 1]]:
            return n
    raise NoLegalRoundError(
        "No single exchange of players avoids every forbidden pair. "
        "Allow one of those pairs, or give one of those players a bye."
    )


def _colour(history: History, higher: PlayerId, lower: PlayerId, board: int) -> Allocation:
    allocation = allocate(colours_played(history[higher]), colours_played(history[lower]))
    return allocation or Allocation(Side.FIRST if board % 2 else Side.SECOND, "")


def _place(table: Standings, player: PlayerId) -> int:
    return table.rows.index(table.row(player)) + 1


def _why_this_opponent(table: Standings, board: _Board) -> str:
    def named(player: PlayerId) -> str:
        return f"{table.row(player).called} (number {_place(table, player)})"

    text = f"Those present are paired from the top down: {named(board.higher)} meets "
    text += f"{named(board.lower)}."
    if board.passed_over is not None:
        text += f" {named(board.passed_over)} was passed over, as a recent or forbidden opponent."
    if board.repeat:
        text += " They met lately, but nobody further down was free, so the rematch stands."
    return text

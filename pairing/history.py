"""What the rounds add up to for each player."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from pairing.state import FORFEITS, OUTCOMES, Game, Outcome, PlayerId, Side, State


class Turn(NamedTuple):
    """One round from one player's seat. A round without a game has only its outcome."""

    outcome: Outcome
    opponent: PlayerId | None = None
    side: Side | None = None
    game: Game | None = None


type History = Mapping[PlayerId, list[Turn]]

_WITHOUT_GAME = {outcome: Turn(outcome) for outcome in Outcome}


def history_of(state: State) -> History:
    """Every player's turns, one for each round."""
    absent = [_WITHOUT_GAME[Outcome.ABSENT]] * len(state.rounds)
    turns = {player.id: absent.copy() for player in state.players}
    for index, round_ in enumerate(state.rounds):
        for game in round_.games:
            for_first, for_second = OUTCOMES[game.result]
            turns[game.first][index] = Turn(for_first, game.second, Side.FIRST, game)
            turns[game.second][index] = Turn(for_second, game.first, Side.SECOND, game)
        for player, outcome in round_.byes.items():
            turns[player][index] = _WITHOUT_GAME[outcome]
    return turns


def whole_units(values: Mapping[Outcome, Fraction]) -> tuple[dict[Outcome, int], int]:
    """The values as integers, which add far faster than fractions, and how many make a point."""
    scale = lcm(*(value.denominator for value in values.values()))
    return {outcome: int(value * scale) for outcome, value in values.items()}, scale


def opponents_met(turns: list[Turn]) -> set[PlayerId]:
    """Those whom meeting again would be a rematch. A forfeited game is no meeting."""
    return {
        turn.opponent
        for turn in turns
        if turn.opponent is not None and turn.outcome not in FORFEITS
    }

"""Baku acceleration (FIDE C.04.7, article 1): virtual points for the top half of the field."""

from dataclasses import replace
from math import ceil

from pairing.errors import PairingError
from pairing.state import Outcome, PlayerId, State


def last_of_group_a(state: State) -> PlayerId:
    """The last player of the top half, rounded up to even, of those entered for round 1 (1.2)."""
    away = state.rounds[0].byes if state.rounds else state.booked_byes.get(1, {})
    entered = [player for player in state.players if away.get(player.id) != Outcome.NOT_ENTERED]
    if not entered:
        raise PairingError("Baku acceleration needs players who start in round 1.")
    return entered[: 2 * ceil(len(entered) / 4)][-1].id


def baku(state: State, last_accelerated: PlayerId | None = None) -> State:
    """The state with the virtual points of every accelerated round, in place of any it had.

    Group A runs from the first player to `last_accelerated`, who stays the same person when late
    entrants are slotted in (1.3). By default that is `last_of_group_a(state)`.
    """
    points = state.points
    if points.win != 2 * points.draw or points.loss:
        raise PairingError(
            "Baku acceleration needs a win worth two draws and a loss worth nothing."
        )
    if state.total_rounds is None:
        raise PairingError("Baku acceleration needs the total number of rounds.")
    last = last_of_group_a(state) if last_accelerated is None else last_accelerated
    ids = [player.id for player in state.players]
    if last not in ids:
        raise PairingError("The last player of the accelerated group is not in the event.")
    group_a = ids[: ids.index(last) + 1]
    accelerated = ceil(state.total_rounds / 2)  # 1.4
    virtual_points = {
        number: dict.fromkeys(
            group_a, points.win if number <= ceil(accelerated / 2) else points.draw
        )
        for number in range(1, accelerated + 1)
    }
    return replace(state, virtual_points=virtual_points)

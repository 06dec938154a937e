"""FIDE's checker reads our files as we mean them."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.acceleration import baku
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import Forbidden, Outcome, Player, Points
from pairing.systems.dutch import Dutch

RECIPE = Recipe(rounds=6, forfeits=0.1, half_byes=0.05, withdrawals=0.04, late_entries=0.1)
PLAYERS = [Player(900 - 7 * place, "Müller,\n王 " * 5, 2400 - place) for place in range(25)]
STARTS = {
    "plain": lambda state: state,
    "baku": baku,
    "3-1-0": lambda state: replace(state, points=Points(Fraction(3), Fraction(1), bye=Fraction(2))),
    "forbidden": lambda state: replace(
        state, forbidden=(Forbidden(frozenset(each.id for each in PLAYERS[::3])),)
    ),
}


def gacrux(action, state, folder):
    path = folder / "event.trf"
    path.write_bytes(trf.write(EventFile(state, name="Open de Béziers", system="dutch")))
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-m", "dutch", "-dT", "-i", path]
    return subprocess.run([*command, action], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("kind", STARTS)
def test_gacrux_pairs_the_next_round_as_we_do(kind, tmp_path):
    start = STARTS[kind](new_event(RECIPE, 1, PLAYERS))
    state = simulate(Dutch(), replace(RECIPE, rounds=3), 1, start)
    first, second, *_ = (each.id for each in state.present())
    state = replace(
        state, booked_byes={4: {first: Outcome.HALF_BYE}, 5: {second: Outcome.ZERO_BYE}}
    )
    assert any(each.withdrawn for each in state.players)
    numbers = {each.id: number for number, each in enumerate(state.players, 1)}
    pairing = Dutch().pair(state)
    boards = [f"{numbers[game.first]} {numbers[game.second]}" for game in pairing.games]
    boards += [f"{numbers[pairing.bye]} 0"] if pairing.bye else []
    assert sorted(gacrux("-p", state, tmp_path).strip().splitlines()[1:]) == sorted(boards)


def test_gacrux_accepts_a_finished_event(tmp_path):
    state = simulate(Dutch(), RECIPE, 2, new_event(RECIPE, 2, PLAYERS))
    assert gacrux("-c", state, tmp_path).strip().endswith("Check: True")

"""Chess events in TRF files, and FIDE's checker to read them."""

import subprocess
import sys
from dataclasses import replace

from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import Player
from pairing.systems.dutch import Dutch

NAME = "Harbour Open"


def write_half_played_event(path):
    """Fifteen players, after three rounds of five."""
    recipe = Recipe(rounds=5)
    players = [Player(n, f"Müller-{chr(64 + n)}, Zoë", 2300 - 30 * n) for n in range(1, 16)]
    state = simulate(Dutch(), replace(recipe, rounds=3), 1, new_event(recipe, 1, players))
    path.write_bytes(trf.write(EventFile(state, name=NAME, system="dutch")))
    return path


def gacrux(action, path):
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-m", "dutch", "-dT", "-i", path]
    return subprocess.run([*command, action], capture_output=True, text=True, check=True).stdout

"""What the command writes only for Go: round files, and the list of games for the wall."""

from dataclasses import replace
from pathlib import Path

from pairing.cli.files import warn
from pairing.errors import PairingError
from pairing.formats import tde
from pairing.formats.event_file import EventFile
from pairing.formats.export import called
from pairing.formats.text import on_one_line
from pairing.go.ranks import rank_of
from pairing.state import PlayerId
from pairing.systems.protocol import Pairing


def round_file(file: EventFile, pairing: Pairing, path: str) -> bytes:
    """The new round. Its file must have that round's name, so that it replaces no other."""
    state, number, name = file.state, file.state.next_round, Path(path).name
    if tde.round_number(name) != number:
        raise PairingError(f"This is round {number}, so its file is {number}.tde, not {name}.")
    paired = replace(state, rounds=(*state.rounds, pairing.as_round(state)))
    data, warnings = tde.write_round(replace(file, state=paired), number)
    for warning in warnings:
        warn(warning)
    return data


def game_list(file: EventFile, pairing: Pairing) -> str:
    """Each game with its players, handicap, komi and reasons, in columns separated by tabs."""
    players = {player.id: player for player in file.state.players}

    def who(player: PlayerId) -> str:
        return on_one_line(f"{called(players[player])} {rank_of(players[player])}")

    def why(*ids: PlayerId) -> str:
        return "; ".join(f"{who(p)}: {note}" for p in ids for note in pairing.reasons.get(p, ()))

    rows = [["Table", "White", "Black", "Handicap", "Komi", "Notes"]]
    for table, game in enumerate(pairing.games, 1):
        terms = str(game.handicap), f"{game.komi:g}", why(game.first, game.second)
        rows.append([str(table), who(game.first), who(game.second), *terms])
    if pairing.bye is not None:
        rows.append(["Bye", who(pairing.bye), "", "", "", why(pairing.bye)])
    return "".join("\t".join(row) + "\n" for row in rows)

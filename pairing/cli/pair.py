"""`-p`: pair the next round."""

from argparse import Namespace
from collections.abc import Iterable

from pairing.cli.files import accelerated, read_event, system_of, write
from pairing.errors import PairingError
from pairing.formats.event_file import EventFile
from pairing.state import Game, PlayerId, Result
from pairing.systems.protocol import Pairing

type Board = tuple[PlayerId, PlayerId]
"""White and Black. The bye is a board whose Black is 0."""


def boards(games: Iterable[Game], byes: Iterable[PlayerId | None]) -> list[Board]:
    return [(game.first, game.second) for game in games] + [(bye, 0) for bye in byes if bye]


def pair(options: Namespace) -> None:
    file = read_event(options)
    _check_ready(file)
    state = accelerated(file.state, options)
    pairing = system_of(file).pair(state, options.seed or 0)
    write(_output(file, pairing, options.pair), options.pair, keep=options.file)
    if options.checklist is not None:
        from pairing.cli.checklist import table, write_checklist
        from pairing.cli.go import game_list

        is_go = file.system == "mcmahon"
        text = game_list(file, pairing) if is_go else table(state, pairing.as_round(state))
        write_checklist(text, options)


def _output(file: EventFile, pairing: Pairing, path: str) -> bytes:
    if path.lower().endswith(".tde"):
        from pairing.cli.go import round_file

        return round_file(file, pairing, path)
    lines = [f"{white} {black}\n" for white, black in boards(pairing.games, [pairing.bye])]
    return f"{len(lines)}\n{''.join(lines)}".encode()


def _check_ready(file: EventFile) -> None:
    state = file.state
    if state.total_rounds is None and file.system == "dutch":
        raise PairingError(
            "The last round has rules of its own, so the file must give the number of rounds. "
            "Add a line such as “142 9” or “XXR 9”."
        )
    if state.total_rounds is not None and state.next_round > state.total_rounds:
        raise PairingError(f"The event is over: all {state.total_rounds} rounds have been paired.")
    if file.system == "round-robin":  # Its table does not depend on results.
        return
    for number, round_ in enumerate(state.rounds, 1):
        for game in round_.games:
            if game.result is Result.PENDING:
                raise PairingError(
                    f"The game {game.first} - {game.second} of round {number} has no result. "
                    "Enter one first; an adjourned game is paired as a draw."
                )

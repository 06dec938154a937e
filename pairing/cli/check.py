"""`-c`: pair each round again from the history before it, and list the boards that differ."""

from argparse import Namespace
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from pairing.cli.files import accelerated, read_event, system_of, write
from pairing.cli.pair import Board, boards
from pairing.errors import NoLegalRoundError, PairingError
from pairing.state import Outcome, Round, State


def check(options: Namespace) -> None:
    file = read_event(options)
    system = system_of(file)
    state = replace(file.state, total_rounds=file.state.total_rounds or len(file.state.rounds))
    state = accelerated(state, options)
    paired: dict[int, Round] = {}
    for number in _rounds_asked_for(options.check, state):
        report = f"{Path(options.file).stem}: Round #{number}\n"
        before = state.before(number)
        try:
            pairing = system.pair(before, options.seed or 0)
        except NoLegalRoundError:
            report += f"No valid pairing exists for round {number}.\n\n"
        else:
            paired[number] = pairing.as_round(before)
            report += _differences(boards(pairing.games, [pairing.bye]), state.rounds[number - 1])
        write(report.encode(errors="replace"))
    write(b"\n")
    if options.checklist is not None:
        from pairing.cli.checklist import tables, write_checklist

        write_checklist(tables(state, paired), options)


def _rounds_asked_for(wanted: str, state: State) -> list[int]:
    numbers = [n for n in range(1, state.next_round) if not wanted or wanted.lstrip("0") == str(n)]
    if wanted and not numbers:
        raise PairingError(
            f"There is no round {wanted} to check: the file has {len(state.rounds)}."
        )
    return numbers


def _differences(correct: list[Board], round_: Round) -> str:
    byes = [player for player, bye in round_.byes.items() if bye == Outcome.ALLOCATED_BYE]
    given = boards(round_.games, byes)
    shared = set(correct) & set(given)
    columns = (
        [f"{white:3} - {black:3}" for white, black in side if (white, black) not in shared]
        for side in (correct, given)
    )
    rows = [
        f"    {ours}{'':16}{theirs}\n" for ours, theirs in zip_longest(*columns, fillvalue=" " * 9)
    ]
    return f"  Checker pairings        Tournament pairings \n{''.join(rows)}\n" if rows else ""

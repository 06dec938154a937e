"""`tourney-pair`: pair, check, generate and rank, with the command line of JaVaFo and bbpPairings.

Starting up is most of a call's time, so each action imports only what it uses.
"""

import gc
import sys
from argparse import Namespace
from collections.abc import Sequence
from enum import IntEnum
from importlib import import_module

from pairing.errors import NoLegalRoundError, PairingError, TooLargeError


class Exit(IntEnum):
    """The exit codes, which are those of bbpPairings."""

    DONE = 0
    NO_LEGAL_ROUND = 1
    UNEXPECTED = 2
    INVALID = 3
    TOO_LARGE = 4
    FILE_ERROR = 5
    INTERRUPTED = 130


def main() -> int:
    """The command, as a process of its own."""
    # Nearly all that one call builds lives until it ends, so looking for garbage is wasted time.
    gc.set_threshold(1_000_000)
    code = run(sys.argv[1:])
    gc.freeze()
    return code


def run(arguments: Sequence[str]) -> Exit:
    """Do what the arguments ask. A failure is one message on standard error, and its code."""
    from pairing.cli.arguments import parse

    try:
        _act(parse(arguments))
    except NoLegalRoundError as error:
        return _fail(Exit.NO_LEGAL_ROUND, str(error))
    except TooLargeError as error:
        return _fail(Exit.TOO_LARGE, str(error))
    except PairingError as error:
        return _fail(Exit.INVALID, str(error))
    except OSError as error:
        return _fail(Exit.FILE_ERROR, f"{error.filename or 'Output'}: {error.strerror}.")
    except MemoryError:
        return _fail(Exit.TOO_LARGE, "There is not enough memory for this event.")
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except Exception as error:
        return _fail(Exit.UNEXPECTED, f"Tourney has a fault; please report it: {error!r}")
    return Exit.DONE


def _act(options: Namespace) -> None:
    if options.release:
        from importlib.metadata import version

        from pairing.cli.files import write

        write(f"Tourney {version('tourney')}\n".encode())
    if options.action:
        getattr(import_module(f"pairing.cli.{options.action}"), options.action)(options)


def _fail(code: Exit, message: str) -> Exit:
    print(f"tourney-pair: {message}", file=sys.stderr)
    return code

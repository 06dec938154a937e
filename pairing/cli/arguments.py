"""The command line. Options may come in any order, which covers both engines' own."""

from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

from pairing.errors import PairingError
from pairing.systems import SYSTEMS

# Each is a module of this package with a function of the same name.
_ACTIONS = ("pair", "check", "generate", "standings")

_USAGE = """tourney-pair [--SYSTEM] FILE [-b] -p [OUT] [-l [LIST]] [-s SEED]
       tourney-pair [--SYSTEM] FILE [-b] -c [ROUND] [-l [LIST]] [-s SEED]
       tourney-pair [--SYSTEM] (FILE -g | -g [CONFIG]) [-b] -o OUT [-l [LIST]] [-s SEED]
       tourney-pair [--SYSTEM] FILE --standings [CODES]
       tourney-pair -r"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PairingError(f"{message}\n{self.format_usage().rstrip()}")


def parse(arguments: Sequence[str]) -> Namespace:
    """The options. `action` names what to do; one given without its value is the empty string."""
    parser = _parser()
    options = parser.parse_args(arguments or ["-r"])
    options.action = next((name for name in _ACTIONS if getattr(options, name) is not None), None)
    if options.action is None and (options.file or not options.release):
        parser.error("Say what to do, with -p, -c, -g or --standings.")
    if options.action not in (None, "generate") and options.file is None:
        parser.error("Name the event's file, before the options.")
    if (options.action == "generate") != bool(options.output):
        parser.error("-g and -o go together.")
    if options.action == "standings" and options.checklist is not None:
        parser.error("-l goes with -p, -c or -g.")
    return options


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="tourney-pair",
        usage=_USAGE,
        description="Pair, check, generate or rank an event in a TRF, .tde or OpenGotha file.",
        allow_abbrev=False,
        # Asking the terminal for its width would cost every call an import.
        formatter_class=partial(HelpFormatter, width=100),
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="the event's file")

    actions = parser.add_argument_group("actions").add_mutually_exclusive_group()
    action = partial(actions.add_argument, nargs="?", const="")
    action("-p", dest="pair", metavar="OUT", help="pair the next round")
    action("-c", dest="check", metavar="ROUND", help="check the pairing of one round, or of all")
    action("-g", dest="generate", metavar="CONFIG", help="generate a random event")
    action("--standings", metavar="CODES", help="print CSV, with tie-breaks such as BH/C1,SB")

    systems = parser.add_argument_group("systems", "By default the file's own, or else Dutch.")
    system = partial(systems.add_mutually_exclusive_group().add_argument, action="store_const")
    for name, registration in SYSTEMS.items():
        system(f"--{name}", dest="system", const=(name, {}), help=registration.summary)
    double = ("round-robin", {"cycles": 2})
    system("--double-round-robin", dest="system", const=double, help="The same, played twice.")

    option = parser.add_argument
    option("-l", dest="checklist", nargs="?", const="", metavar="LIST", help="write a checklist")
    option("-b", dest="baku", action="store_true", help="use Baku acceleration")
    option("-o", dest="output", metavar="OUT", help="where -g writes its event")
    option("-s", dest="seed", type=int, help="the seed for whatever is left to chance")
    option("-r", dest="release", action="store_true", help="print the version")
    return parser

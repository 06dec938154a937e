"""gacrux, FIDE's pairing checker, as a second engine to compare with."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from pairing.errors import NoLegalRoundError
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.state import Outcome, State
from pairing.systems.dutch import Dutch

type Boards = frozenset[tuple[int, int]] | None
"""White and Black by pairing number, with 0 for the bye; or `None` if no legal round exists."""


def as_trf(state: State) -> bytes:
    """The event as a file. What a bye in the next round is worth has no bearing on its pairing."""
    away = dict.fromkeys(state.booked_byes.get(state.next_round, {}), Outcome.ZERO_BYE)
    return trf.write(EventFile(replace(state, booked_byes={state.next_round: away})))


def gacrux_call(state: State) -> Callable[[], Boards]:
    """gacrux's pairing of the next round, with the file already read."""
    reader = trf2json()
    reader.parse_file(as_trf(state).decode(), 0)
    if reader.get_status():
        raise ValueError(f"gacrux refuses the event: {reader.chessjson['status']['error']}")
    event = reader.get_tournament(1)

    def pair() -> Boards:
        engine = pairing_dutch(event, state.next_round, {"experimental": [], "verbose": 0})
        try:
            brackets = engine.compute_pairing(False)
        except GacruxNoLegalPairing:
            return None
        return frozenset((pair["w"], pair["b"]) for each in brackets for pair in each["pairs"])

    return pair


def our_boards(state: State) -> Boards:
    try:
        pairing = Dutch().pair(state)
    except NoLegalRoundError:
        return None
    numbers = {player.id: number for number, player in enumerate(state.players, 1)}
    bye = [] if pairing.bye is None else [(numbers[pairing.bye], 0)]
    return frozenset([(numbers[game.first], numbers[game.second]) for game in pairing.games] + bye)


class OutOfTime(BaseException):
    """No `Exception`, which gacrux might catch."""


@contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)

"""Rounds without a game: those announced ahead, and those whose cell gives no value."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import takewhile
from math import lcm

from pairing.formats.trf.entries import Entry
from pairing.formats.trf.layout import REQUESTED_BYE_CODES, as_requested
from pairing.formats.trf.records import Record, Records
from pairing.state import Outcome, PlayerId, State

type Booked = dict[int, dict[PlayerId, Outcome]]


def rounds_paired(entries: Mapping[PlayerId, Entry]) -> int:
    """The last round in which anybody has an opponent or the allocated bye."""
    for index in reversed(range(len(next(iter(entries.values())).codes))):
        for entry in entries.values():
            if entry.opponents[index] or entry.outcomes[index] == Outcome.ALLOCATED_BYE:
                return index + 1
    return 0


def book_byes(records: Records, entries: Mapping[PlayerId, Entry], paired: int) -> Booked:
    """The byes of the rounds to come. Those announced for earlier rounds go into their cells."""
    booked: Booked = {}
    for player, entry in entries.items():
        for index in range(paired, len(entry.codes)):
            if not entry.is_empty(index):
                booked.setdefault(index + 1, {})[player] = as_requested(entry.outcomes[index])
    for record in records.tagged("240"):
        outcome, number = _kind_of_bye(record), record.round(record.text[5:9])
        for player in record.players(record.text[9:], entries):
            if number > paired:
                booked.setdefault(number, {})[player] = outcome
            else:
                _fill_in(entries[player], number, outcome, record)
    for record in records.tagged("XXZ"):
        for player in record.players(record.value, entries):
            booked.setdefault(paired + 1, {}).setdefault(player, Outcome.ZERO_BYE)
    return booked


def away_from(state: State, number: int) -> dict[PlayerId, Outcome]:
    """Everyone who must not be paired in that round: an empty cell would mean present."""
    if state.total_rounds is not None and number > state.total_rounds:
        return {}
    away = {player.id: Outcome.ZERO_BYE for player in state.players if player.withdrawn}
    booked = state.booked_byes.get(number, {})
    return away | {player: as_requested(bye) for player, bye in booked.items()}


def _kind_of_bye(record: Record) -> Outcome:
    code = record.text[4:5].strip().upper() or "Z"
    if code not in REQUESTED_BYE_CODES:
        raise record.unexpected(code, "F, H or Z")
    return REQUESTED_BYE_CODES[code]


def _fill_in(entry: Entry, number: int, outcome: Outcome, record: Record) -> None:
    index = number - 1
    agrees = entry.outcomes[index] in (outcome, Outcome.PENDING, Outcome.ABSENT)
    if entry.opponents[index] or not agrees:
        raise record.error(
            f"This bye in round {number} contradicts line {entry.record.line}, "
            f"for {entry.describe()}."
        )
    entry.outcomes[index] = outcome


def settle_uncoded(entry: Entry, paired: int) -> list[int]:
    """Count each past cell with no opponent and no result as missed, and return their indexes.

    Those in which anything was written come first, as the likelier to have been byes.
    """
    if Outcome.PENDING not in entry.outcomes[:paired]:
        return []
    uncoded = [
        index
        for index in range(paired)
        if entry.outcomes[index] == Outcome.PENDING and not entry.opponents[index]
    ]
    before_entry = set(takewhile(entry.is_empty, range(paired)))
    for index in uncoded:
        entry.outcomes[index] = Outcome.NOT_ENTERED if index in before_entry else Outcome.ABSENT
    return sorted(uncoded, key=entry.is_empty)


def byes_worth(
    missing: Fraction, cells: int, values: Mapping[Outcome, Fraction]
) -> list[Outcome] | None:
    """The byes that make up the missing points in so many cells, with the fewest full points."""
    gains = [values[bye] - values[Outcome.ABSENT] for bye in (Outcome.HALF_BYE, Outcome.FULL_BYE)]
    scale = lcm(*(points.denominator for points in (missing, *gains)))
    wanted, half, full = (int(points * scale) for points in (missing, *gains))
    for fulls in range(cells + 1):
        halves, rest = divmod(wanted - fulls * full, half) if half else (0, wanted - fulls * full)
        if not rest and 0 <= halves <= cells - fulls:
            return [Outcome.FULL_BYE] * fulls + [Outcome.HALF_BYE] * halves
    return None

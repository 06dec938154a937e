"""A TRF file to an event."""

from dataclasses import replace

from pairing.errors import PairingError
from pairing.formats.event_file import EventFile
from pairing.formats.trf.byes import Booked, book_byes, rounds_paired
from pairing.formats.trf.constraints import (
    initial_order,
    read_forbidden,
    read_virtual_points,
    stated_top_side,
)
from pairing.formats.trf.entries import Entry, read_entries
from pairing.formats.trf.header import read_header
from pairing.formats.trf.notes import apply_notes
from pairing.formats.trf.records import Records
from pairing.formats.trf.rounds import implied_top_side, read_rounds
from pairing.formats.trf.scoring import read_adjustments, read_points
from pairing.formats.trf.totals import reconcile
from pairing.state import Outcome, Player, PlayerId, State


def read(data: bytes) -> EventFile:
    """The event in a file. Each player's id is their starting rank.

    Raises `FileFormatError`, with the line and the cause, if the file is not a sound report of an
    individual event.
    """
    records = Records(data)
    for record in records.tagged("013", "310"):
        raise record.error("This is a team event. Only individual events can be read.")
    entries = read_entries(records)
    paired = rounds_paired(entries)
    warnings: list[str] = []
    state = _settings(records, entries, paired, warnings)
    warnings += reconcile(entries, paired, state)
    state = replace(state, rounds=read_rounds(entries, paired, state))
    if records.value("192").upper().endswith("_BAKU") and not records.tagged("250", "XXA"):
        state = _accelerated(state, records)
        state = replace(state, rounds=read_rounds(entries, paired, state))  # For the board order.
    return read_header(records, state, warnings)


def _settings(
    records: Records, entries: dict[PlayerId, Entry], paired: int, warnings: list[str]
) -> State:
    """Everything but the rounds."""
    order = initial_order(records, entries)
    total_rounds = _total_rounds(records, paired, warnings)
    points = read_points(records)
    booked = book_byes(records, entries, paired)
    players = _players(records, entries, booked, None if paired == total_rounds else paired + 1)
    return State(
        players=tuple(players[player] for player in order),
        total_rounds=total_rounds,
        points=points,
        top_side=stated_top_side(records) or implied_top_side(entries, order),
        booked_byes={number: byes for number, byes in booked.items() if byes},
        virtual_points=read_virtual_points(records, entries),
        forbidden=read_forbidden(records, entries),
        adjustments=tuple(read_adjustments(records, entries, paired, points)),
    )


def _total_rounds(records: Records, paired: int, warnings: list[str]) -> int | None:
    stated = [record for record in records.tagged("142", "XXR") if record.value.strip("0")]
    if not stated:
        return None
    total = stated[0].round(stated[0].value)
    for record in stated[1:]:
        if (other := record.round(record.value)) != total:
            raise record.error(f"This gives {other} rounds, but line {stated[0].line} has {total}.")
    if total < paired:
        warnings.append(
            f"Line {stated[0].line}: The file announces {total} rounds, but holds {paired}."
        )
    return max(total, paired)


def _players(
    records: Records, entries: dict[PlayerId, Entry], booked: Booked, coming: int | None
) -> dict[PlayerId, Player]:
    """The players. The empty bye that keeps a withdrawn one from being paired is unbooked."""
    players = {player: entry.player for player, entry in entries.items()}
    away = booked.get(coming, {}) if coming else {}
    apply_notes(records, players, away if coming else players)
    for player, outcome in list(away.items()):
        if outcome == Outcome.ZERO_BYE and players[player].withdrawn:
            del away[player]
    return players


def _accelerated(state: State, records: Records) -> State:
    from pairing.acceleration import baku

    try:
        return baku(state)
    except PairingError as error:
        raise records.tagged("192")[0].error(str(error)) from None

"""What steers the pairing: the initial order and colour, virtual points and forbidden pairs."""

from collections.abc import Collection
from fractions import Fraction

from pairing.errors import TooLargeError
from pairing.formats.trf.layout import MAX_PLAYERS, MAX_ROUNDS
from pairing.formats.trf.records import Records
from pairing.state import Forbidden, PlayerId, Side

_COLOURS = {"W": Side.FIRST, "B": Side.SECOND, "WHITE1": Side.FIRST, "BLACK1": Side.SECOND}


def initial_order(records: Records, players: Collection[PlayerId]) -> list[PlayerId]:
    """By starting rank or, after `XXC rank`, as the lines come."""
    as_listed = any("RANK" in record.value.upper().split() for record in records.tagged("XXC"))
    return list(players) if as_listed else sorted(players)


def stated_top_side(records: Records) -> Side | None:
    side = None
    for record in records.tagged("XXC", "152"):
        for word in record.value.split():
            if word.upper() not in (*_COLOURS, "RANK"):
                raise record.unexpected(word, "W, B, white1, black1 or rank")
            side = _COLOURS.get(word.upper(), side)
    return side


def read_forbidden(records: Records, players: Collection[PlayerId]) -> tuple[Forbidden, ...]:
    groups = [
        Forbidden(
            frozenset(record.players(record.text[11:], players)),
            *record.rounds(record.text[3:7], record.text[7:11]),
        )
        for record in records.tagged("260")
    ]
    groups += [
        Forbidden(frozenset(record.players(record.value, players)))
        for record in records.tagged("XXP")
    ]
    return tuple(dict.fromkeys(groups))


def read_virtual_points(
    records: Records, players: Collection[PlayerId]
) -> dict[int, dict[PlayerId, Fraction]]:
    virtual: dict[int, dict[PlayerId, Fraction]] = {}
    for record in records.tagged("XXA"):
        player = record.player(record.text[3:8], players)
        for number, at in enumerate(range(8, len(record.text.rstrip()), 5), 1):
            if amount := record.points(record.text[at : at + 5].strip() or "0"):
                virtual.setdefault(record.round(str(number)), {})[player] = amount
    room = MAX_PLAYERS * MAX_ROUNDS
    for record in records.tagged("250"):
        amount = record.points(record.text[8:13])
        first, last = record.rounds(record.text[13:17], record.text[17:21])
        rounds = range(first, min(last or MAX_ROUNDS, MAX_ROUNDS) + 1)
        top = record.whole(record.text[21:26], "a starting rank")
        bottom = record.whole(record.text[26:], "a starting rank")
        if bottom < top:
            raise record.error(f"Player {bottom} comes before player {top}.")
        room -= len(rounds) * (bottom - top + 1)
        if room < 0:
            raise TooLargeError("The records 250 cover too many players and rounds.", record.line)
        group = {player: amount for player in range(top, bottom + 1) if player in players}
        for number in rounds:
            virtual.setdefault(number, {}).update(group)
    return virtual

"""Comments that keep what record 001 cannot: a player's details in full, and withdrawals.

Programs count columns in characters or in bytes, so only ASCII lines suit them all. A note counts
only while it agrees with the player's line, and so never undoes an edit made to that line.
"""

import re
from collections.abc import Container, Iterator
from typing import Any

from pairing.formats.text import in_ascii, on_one_line
from pairing.formats.trf.layout import NOTE, TEXT_FIELDS
from pairing.formats.trf.records import Records
from pairing.state import Player, PlayerId


def as_written(field: str, value: str) -> str:
    """What record 001 holds of that field of a player."""
    columns = TEXT_FIELDS[field]
    width = columns.stop - columns.start
    if field == "member_id":  # Other programs read a number here, and part of one is a wrong one.
        return value if value.isascii() and value.isdecimal() and len(value) <= width else ""
    return in_ascii(value).strip()[:width].rstrip()


def notes_on(player: Player, number: int) -> Iterator[str]:
    for field in TEXT_FIELDS:
        value = getattr(player, field)
        if value and on_one_line(value) != as_written(field, value):
            yield f"{NOTE} {number} {field} {on_one_line(value)}"
    if player.withdrawn:
        yield f"{NOTE} {number} withdrawn"


def apply_notes(
    records: Records, players: dict[PlayerId, Player], away: Container[PlayerId]
) -> None:
    """Complete the players. Only one who is `away` from the next round can have withdrawn."""
    for record in records.tagged(NOTE[:3]):
        note = re.fullmatch(rf"{NOTE} ([0-9]{{1,4}}) (\w+) ?(.*)", record.text.rstrip())
        if note is None or (player := players.get(int(note[1]))) is None:
            continue
        field, value = note[2], note[3]
        if field == "withdrawn" and player.id in away:
            players[player.id] = player._replace(withdrawn=True)
        elif field in TEXT_FIELDS and as_written(field, value) == getattr(player, field):
            in_full: dict[str, Any] = {field: value}
            players[player.id] = player._replace(**in_full)

"""Which rows of a list are new, and which are players who are already entered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from tourney.rosters import values
from tourney.rosters.names import clean_name
from tourney.rosters.rows import RosterRow
from tourney.text import folded


class Entered(NamedTuple):
    """A player of the event, under any key that the caller likes."""

    key: int
    name: str
    email: str = ""
    member_id: str = ""


class Verdict(StrEnum):
    NEW = "new"
    ENTERED = "entered"
    REPEATED = "repeated"
    FAULTY = "faulty"


class Match(NamedTuple):
    """What becomes of a row. Only a new one adds a player; one who is entered has their `key`."""

    row: RosterRow
    verdict: Verdict
    key: int | None = None
    note: str = ""


def match(rows: Sequence[RosterRow], existing: Iterable[Entered]) -> list[Match]:
    """Match on id, and then on address and name together. No player is matched twice."""
    settled = _faults_and_repeats(rows)
    players = list(existing)
    by_id = {_id(player): player for player in reversed(players) if _id(player)}
    for row in rows:
        if row not in settled and (player := by_id.get(row.member_id)):
            note = "" if _name(player) == _name(row) else f"Entered as {player.name}, by this id."
            settled[row] = Match(row, Verdict.ENTERED, player.key, note)
    taken = {each.key for each in settled.values()}
    free = defaultdict(list)
    for player in reversed(players):
        if player.key not in taken:
            free[_person(player), bool(_id(player))].append(player)
    names = {_name(player) for player in players}
    # Two different ids are two people. Rows with an id have less choice, so they go first.
    for row in sorted(
        (row for row in rows if row not in settled), key=lambda row: not row.member_id
    ):
        person = _person(row)
        if alike := free[person, False] or (not row.member_id and free[person, True]):
            settled[row] = Match(row, Verdict.ENTERED, alike.pop().key)
        else:
            note = "Another player has this name." if _name(row) in names else ""
            settled[row] = Match(row, Verdict.NEW, note=note)
    return [settled[row] for row in rows]


def _faults_and_repeats(rows: Sequence[RosterRow]) -> dict[RosterRow, Match]:
    """The same id makes a repeat. So do the same name and address, unless id or birth differ."""
    settled = {}
    first_with: dict[object, RosterRow] = {}
    for row in rows:
        if row.errors:
            settled[row] = Match(row, Verdict.FAULTY, note=" ".join(row.errors))
        elif identity := row.member_id or (row.email and (_person(row), row.born)):
            first = first_with.setdefault(identity, row)
            first_with.setdefault((_person(row), row.born), row)
            if _name(first) != _name(row):
                note = f"Row {first.number} has the same id under another name."
                settled[row] = Match(row, Verdict.FAULTY, note=note)
            elif first is not row:
                settled[row] = Match(row, Verdict.REPEATED, note=f"Repeats row {first.number}.")
    return settled


def _id(player: Entered) -> str:
    return values.plain_id(player.member_id)


def _name(who: Entered | RosterRow) -> str:
    return folded(clean_name(who.name))


def _person(who: Entered | RosterRow) -> tuple[str, str]:
    return who.email.lower(), _name(who)

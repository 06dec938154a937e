"""A roster and a member list, held against an event."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pairing.formats import aga_members
from tourney import limits
from tourney.models import Event, MemberList, Player
from tourney.rosters import Entered, Match, RosterRow, match

_ALWAYS = ("name", "email", "member_id", "club", "categories")


def storable(event: Event, row: RosterRow) -> dict[str, Any]:
    """Those of the row's values that this kind of event has a use for."""
    wanted = {*_ALWAYS, *event.preset.details}
    return {name: value for name, value in row._asdict().items() if name in wanted}


def matches_for(event: Event, rows: Sequence[RosterRow]) -> list[Match]:
    known = event.players.values_list("entry", "name", "email", "member_id")
    return match([_with_overlong_values(event, row) for row in rows], map(Entered._make, known))


def _with_overlong_values(event: Event, row: RosterRow) -> RosterRow:
    errors = []
    for name, value in storable(event, row).items():
        most = getattr(Player._meta.get_field(name), "max_length", None)
        if most and len(value) > most:
            errors.append(f"“{value[:20]}…” is longer than the {most} characters that fit.")
    return row._replace(errors=(*row.errors, *errors)) if errors else row


def members_of(event: Event) -> aga_members.MemberList | None:
    stored = event.member_lists.defer("data").first()
    return _members(stored, stored.stamp) if stored else None


@lru_cache(maxsize=2)
def _members(stored: MemberList, stamp: str) -> aga_members.MemberList:
    return aga_members.read(bytes(stored.data))


def details_of(member: aga_members.Member) -> dict[str, Any]:
    """A member as a player's details. What the list lacks is left out."""
    details = {
        "name": member.name[: limits.NAME_LENGTH],
        "member_id": member.number,
        "go_rank": member.rank,
        "rating": member.rating,
        "club": member.chapter[: limits.NAME_LENGTH],
    }
    return {name: value for name, value in details.items() if value not in (None, "")}

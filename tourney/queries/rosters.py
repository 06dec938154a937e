"""A roster and a member list, held against an event."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db.models import Field as ModelField

from pairing.formats import aga_members
from pairing.go.ranks import is_aga_rating
from tourney import limits
from tourney.models import Event, MemberList, Player
from tourney.rosters import Entered, Field, Match, RosterRow, match

_ALWAYS = ("name", "first_name", "last_name", "email", "member_id", "club", "categories")


def fields_of(event: Event) -> list[Field]:
    """The columns that this kind of event has a use for."""
    return [field for field in Field if field in (*_ALWAYS, *event.preset.details)]


def storable(event: Event, row: RosterRow) -> dict[str, Any]:
    wanted = {*_ALWAYS, *event.preset.details}
    return {name: value for name, value in row._asdict().items() if name in wanted}


def matches_for(event: Event, rows: Sequence[RosterRow]) -> list[Match]:
    known = event.players.values_list("entry", "name", "email", "member_id")
    checked = [row._replace(errors=row.errors or tuple(_misfits(event, row))) for row in rows]
    return match(checked, map(Entered._make, known))


def _misfits(event: Event, row: RosterRow) -> Iterator[str]:
    """What the player's own form would refuse."""
    values = storable(event, row)
    for name, value in values.items():
        try:
            cast("ModelField[Any, Any]", Player._meta.get_field(name)).run_validators(value)
        except ValidationError as error:
            yield f"{Field(name).label} “{str(value)[:40]}”: {error.messages[0]}"
    if rating := values.get("rating"):
        if event.preset.has_ranks and is_aga_rating(Decimal(rating)):
            yield f"{rating} looks like an AGA rating. Give a rank or a European rating."
        elif rating < 0 and not event.preset.has_ranks:
            yield f"The rating {rating} is below zero."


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

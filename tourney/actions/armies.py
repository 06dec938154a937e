"""Armies: handing them in, and chasing those that are missing."""

from tourney import limits
from tourney.actions import outbox
from tourney.actions.players import wake_with_opponent
from tourney.actions.writing import Actor, RefusedError, log, refetch, writing
from tourney.models import Event, Happening, Mail, Organiser, Player
from tourney.queries.field import army_offenders
from tourney.text import counted


def submit_army(player: Player, units: str, points: int, *, by: Actor) -> None:
    """Store a new version, in place of the oldest of too many. Staff may do so at any time."""
    with writing(player.event) as event:
        player = refetch(event.players, player)
        if by == player and not player.may_submit_army:
            raise RefusedError("Your army is locked. To change it, ask the organiser.")
        if event.army_limit and points > event.army_limit:
            over = points - event.army_limit
            raise RefusedError(
                f"{points} points is {over} over the limit of {event.army_limit}.", "points"
            )
        player.army = player.army_versions.create(
            units=units, points=points, is_staff_entry=isinstance(by, Organiser)
        )
        player.save(update_fields=["army"])
        versions = player.army_versions
        versions.filter(pk__in=versions.values("pk")[limits.ARMY_VERSIONS :]).delete()
        log(event, by, Happening.ARMY_SUBMITTED, player)
        wake_with_opponent(player)


def remind_of_armies(event: Event, *, by: Organiser) -> int:
    """Mail those whose army is missing or over the limit, unless a reminder is on its way."""
    with writing(event) as event:
        on_the_way = event.mails.waiting().filter(kind=Mail.Kind.ARMY_REMINDER).values("player")
        offenders = army_offenders(event).exclude(pk__in=on_the_way)
        mailed = outbox.queue(event, Mail.Kind.ARMY_REMINDER, offenders)
        log(event, by, Happening.ARMIES_REMINDED, players=counted(mailed, "player"))
        return mailed

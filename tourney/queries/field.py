"""Who is in the field, and who needs the organiser's attention."""

from typing import NamedTuple

from django.db.models import Q

from pairing.state import Result
from tourney import limits
from tourney.models import Event, Player, Round
from tourney.models.player import PlayerQuerySet


def army_offenders(event: Event) -> PlayerQuerySet:
    """Those whose army is missing or over the limit."""
    over = Q(army__points__gt=event.army_limit or limits.POINTS)
    return event.players.active().filter(Q(army=None) | over)


def waitlist_place(player: Player) -> int:
    return player.event.players.waitlist().filter(entry__lte=player.entry).count()


class Closing(NamedTuple):
    """What closing the check-in would do."""

    staying: int
    dropped: list[Player]
    admitted: list[Player]


def closing_of(event: Event) -> Closing:
    """Of the waitlist, those who are checked in go first."""
    staying = event.players.active().filter(is_checked_in=True).count()
    places = max((event.player_cap or limits.PLAYERS) - staying, 0)
    return Closing(
        staying,
        list(event.players.active().filter(is_checked_in=False)),
        list(event.players.waitlist().order_by("-is_checked_in", "entry")[:places]),
    )


def expected_in(round_: Round) -> PlayerQuerySet:
    """Those who should have a game or the bye."""
    return round_.event.players.active().exclude(booked_byes__round_number=round_.number)


def unseated(round_: Round) -> PlayerQuerySet:
    games = round_.games.all()
    seated = Q(pk__in=games.values("first")) | Q(pk__in=games.values("second"))
    return expected_in(round_).exclude(seated | Q(pk=round_.bye_id))


def gone_but_seated(round_: Round) -> PlayerQuerySet:
    games = round_.games.pending()
    seated = Q(pk__in=games.values("first")) | Q(pk__in=games.values("second"))
    return round_.event.players.filter(seated, is_active=False)


def no_shows(round_: Round) -> PlayerQuerySet:
    """Those who forfeited this round's game and are still to be paired."""
    both = Result.DOUBLE_FORFEIT
    firsts = round_.games.filter(result__in=[Result.SECOND_BY_FORFEIT, both]).values("first")
    seconds = round_.games.filter(result__in=[Result.FIRST_BY_FORFEIT, both]).values("second")
    return expected_in(round_).filter(Q(pk__in=firsts) | Q(pk__in=seconds))

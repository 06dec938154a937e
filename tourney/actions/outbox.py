"""Putting mail in the outbox, in the same transaction as what it is about."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from tourney import limits
from tourney.actions.writing import RefusedError, log, writing
from tourney.models import Event, Happening, Mail, Organiser, Player, Round
from tourney.models.mail import MailQuerySet, default_expiry
from tourney.text import counted

# Lets mail that is on its way out finish, when a round's results are typed in at once.
GRACE = timedelta(minutes=1)

_NEVER_SENT = [Mail.Status.QUEUED, Mail.Status.FAILED, Mail.Status.NO_SERVER]


def queue_link(player: Player) -> bool:
    """Mail the private link, unless there is no address or it has had its share this hour."""
    if not player.email:
        return False
    recent = Mail.objects.filter(
        kind=Mail.Kind.LINK,
        address=player.email.lower(),
        queued_at__gt=timezone.now() - timedelta(hours=1),
    )
    if recent.count() >= limits.LINK_MAILS_PER_HOUR:
        return False
    player.mails.create(event=player.event, kind=Mail.Kind.LINK, address=player.email.lower())
    return True


def queue_matchups(round_: Round) -> None:
    games = round_.games.all()
    paired = Q(pk__in=games.values("first")) | Q(pk__in=games.values("second"))
    players = round_.event.players.filter(paired | Q(pk=round_.bye_id)).active().exclude(email="")
    _queue_for_players(round_, Mail.Kind.MATCHUP, list(players.values_list("pk", "email")))


def recall_matchups(round_: Round) -> None:
    """Drop what has not left, and tell those whose matchup has left or is leaving."""
    # In this order, a mail that a worker claims meanwhile is either dropped or answered.
    round_.mails.filter(status__in=_NEVER_SENT).update(status=Mail.Status.DROPPED)
    round_.mails.update(expires_at=timezone.now())
    told = round_.mails.filter(
        Q(status=Mail.Status.SENDING) | Q(sent_at__isnull=False), kind=Mail.Kind.MATCHUP
    )
    _queue_for_players(round_, Mail.Kind.CANCELLATION, list(told.values_list("player", "address")))


def _queue_for_players(round_: Round, kind: Mail.Kind, recipients: list[tuple[int, str]]) -> None:
    now, expiry = timezone.now(), default_expiry()
    Mail.objects.bulk_create(
        Mail(
            event_id=round_.event_id,
            round_id=round_.pk,
            kind=kind,
            player_id=player,
            address=address,
            queued_at=now,
            due_at=now,
            expires_at=expiry,
        )
        for player, address in recipients
    )


def queue_time_called(round_: Round) -> None:
    event = round_.event
    for organiser in event.organisers.exclude(email=""):
        round_.mails.create(
            event=event, kind=Mail.Kind.TIME_CALLED, organiser=organiser, address=organiser.email
        )


def expire_soon(round_: Round) -> None:
    """Mail about a round number, cancelled tries included, is pointless once it is played."""
    soon = timezone.now() + GRACE
    mails = round_.event.mails.filter(round__number=round_.number, expires_at__gt=soon)
    mails.update(expires_at=soon)


def readdress(player: Player) -> None:
    """After a corrected address, nothing more goes to the old one."""
    unsent = player.mails.filter(status__in=_NEVER_SENT)
    unsent.filter(kind=Mail.Kind.LINK).update(status=Mail.Status.DROPPED, expires_at=timezone.now())
    if player.email:
        player.mails.exclude(kind=Mail.Kind.LINK).update(address=player.email)
        _requeue(player.mails.in_trouble())
    else:
        unsent.update(status=Mail.Status.DROPPED, expires_at=timezone.now())


def resend(event: Event, mails: MailQuerySet, *, by: Organiser) -> int:
    with writing(event, even_if_finished=True) as event:
        number = _requeue(mails.filter(event=event))
        if not number:
            raise RefusedError("There is nothing to send again: it is out of date or on its way.")
        log(event, by, Happening.MAIL_RESENT, mails=counted(number, "mail"))
        return number


def _requeue(mails: MailQuerySet) -> int:
    now = timezone.now()
    wanted = mails.filter(expires_at__gt=now).exclude(status=Mail.Status.SENDING)
    return wanted.update(status=Mail.Status.QUEUED, attempts=0, error="", due_at=now)

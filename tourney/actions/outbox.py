"""Putting mail in the outbox, in the same transaction as what it is about."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import connection
from django.db.models import Model, Q
from django.utils import timezone

from tourney.actions.writing import RefusedError, log, writing
from tourney.models import Event, Game, Happening, Mail, Organiser, Player, Round
from tourney.models.mail import MATCHUP_KINDS, MailQuerySet
from tourney.models.player import PlayerQuerySet
from tourney.text import counted

# Lets mail that is on its way out finish, when a round's results are typed in at once.
GRACE = timedelta(minutes=1)

_NEVER_SENT = [Mail.Status.QUEUED, Mail.Status.FAILED, Mail.Status.NO_SERVER]


def queue_link(player: Player) -> None:
    queue(player.event, Mail.Kind.LINK, player.event.players.filter(pk=player.pk))


def queue(event: Event, kind: Mail.Kind, players: PlayerQuerySet, **about: Model) -> int:
    """One mail for each of these players who has an address. Says how many that is."""
    recipients = list(players.exclude(email="").values_list("pk", "email"))
    _insert_copies(Mail(event=event, kind=kind, **about), recipients)
    return len(recipients)


def _insert_copies(mail: Mail, recipients: list[tuple[int, str]]) -> None:
    """`bulk_create` prepares each column of each row anew, which would be most of pairing."""
    own = {"id", "player", "address"}
    shared = [field for field in Mail._meta.concrete_fields if field.name not in own]
    values = [field.get_db_prep_save(field.value_from_object(mail), connection) for field in shared]
    columns = ["player_id", "address", *(field.get_attname() for field in shared)]
    names = ", ".join(map(connection.ops.quote_name, columns))
    statement = f"INSERT INTO tourney_mail ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(*recipient, *values) for recipient in recipients])


def queue_matchups(round_: Round) -> None:
    event, games = round_.event, round_.games.all()
    paired = Q(pk__in=games.values("first")) | Q(pk__in=games.values("second"))
    players = event.players.filter(paired | Q(pk=round_.bye_id)).active()
    # A notice that is held up must not arrive after the matchup that it makes room for.
    notices = event.mails.filter(kind=Mail.Kind.CANCELLATION, round__number=round_.number)
    notices.filter(status=Mail.Status.QUEUED).update(due_at=timezone.now())
    _drop(notices.filter(status=Mail.Status.FAILED))
    queue(event, Mail.Kind.MATCHUP, players, round=round_)


def queue_changes(round_: Round, players: Iterable[Player]) -> None:
    """Tell only these players that their game in a published round is no longer the same."""
    affected = round_.event.players.filter(pk__in=[player.pk for player in players])
    _drop(round_.mails.filter(kind__in=MATCHUP_KINDS, player__in=affected))
    queue(round_.event, Mail.Kind.CHANGE, affected.active(), round=round_)


def queue_qualified(event: Event, seeds: list[int]) -> None:
    """Tell each qualifier once, and nobody who has lost their place before the mail left."""
    mails = event.mails.filter(kind=Mail.Kind.QUALIFIED)
    _drop(mails.exclude(player__entry__in=seeds))
    told = mails.exclude(status=Mail.Status.DROPPED).values("player")
    queue(event, Mail.Kind.QUALIFIED, event.players.filter(entry__in=seeds).exclude(pk__in=told))


def recall_matchups(round_: Round) -> None:
    """Drop what has not left, and tell those whose matchup has left or is leaving."""
    # In this order, a mail that a worker claims meanwhile is either dropped or answered.
    _drop(round_.mails.all())
    round_.mails.update(expires_at=timezone.now())
    has_left = Q(status=Mail.Status.SENDING) | Q(sent_at__isnull=False)
    told = round_.mails.filter(has_left, kind__in=MATCHUP_KINDS).values("player")
    players = round_.event.players.filter(pk__in=told)
    queue(round_.event, Mail.Kind.CANCELLATION, players, round=round_)


def _drop(mails: MailQuerySet) -> None:
    unsent = mails.filter(status__in=_NEVER_SENT)
    unsent.update(status=Mail.Status.DROPPED, expires_at=timezone.now())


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
    mails.exclude(kind=Mail.Kind.CORRECTION).update(expires_at=soon)


def readdress(player: Player) -> None:
    """Nothing more goes to the old address. The new one gets the link and any game in play."""
    _drop(player.mails.all())
    player.mails.update(expires_at=timezone.now())
    queue_link(player)
    if game := Game.objects.published().pending().of(player).first():
        only = player.event.players.filter(pk=player.pk)
        queue(player.event, Mail.Kind.MATCHUP, only, round=game.round)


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

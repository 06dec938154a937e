"""Sending what is in the outbox.

A worker claims a few mails, sends them and marks them. If it dies in between, the claim runs out
and they go again, so none is lost and only those can arrive twice.
"""

import logging
import smtplib
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, mailers
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from tourney.models import Mail
from tourney.models.mail import MATCHUP_KINDS, MailQuerySet
from tourney.queries.games import Seat
from tourney.queries.letters import Letter, letter_for, seats_for

logger = logging.getLogger(__name__)

LARGEST_BATCH = 16
BATCH_SECONDS = 0.2
CLAIM = timedelta(minutes=1)
REPLY_SECONDS = 45
RETRY_DELAYS = [timedelta(seconds=delay) for delay in (2, 5, 15, 30, 60, 120, 300, 600, 1200)]
OUTAGE_ATTEMPTS = RETRY_DELAYS.index(timedelta(minutes=1))
CLOSING = 421  # RFC 5321, 3.8. smtplib hangs up then, and Django does not notice.

_ABOUT_ONE_MAIL = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError)


class _ServerLostError(Exception):
    """Trying the next mail now would be pointless."""


def send_due_mail() -> None:
    if not _due().exists():
        return
    expired = _due().filter(expires_at__lte=timezone.now())
    expired.filter(status=Mail.Status.SENDING).update(attempts=F("attempts") + 1)  # May have left.
    expired.update(status=Mail.Status.DROPPED)
    if not settings.MAILERS:
        _due().update(status=Mail.Status.NO_SERVER)
        return
    mailer = mailers.default
    size = 1
    try:
        while keys := _claim(size):
            # Batches spare the database. They grow only for a quick server, so few are in flight.
            is_quick = _send_batch(Mail.objects.filter(pk__in=keys), mailer)
            size = min(2 * size, LARGEST_BATCH) if is_quick else 1
    except _ServerLostError:
        return
    finally:
        with suppress(OSError):  # Every mail is marked by now, so a failed goodbye loses nothing.
            mailer.close()


def _due() -> MailQuerySet:
    return Mail.objects.waiting().filter(due_at__lte=timezone.now())


@transaction.atomic
def _claim(count: int) -> list[int]:
    """The oldest due mails, unless another worker is sending.

    One sender keeps mails in order, and leaves the other threads free for the alarms however
    slow the mail server is.
    """
    now = timezone.now()
    if Mail.objects.filter(status=Mail.Status.SENDING, due_at__gt=now).exists():
        return []
    oldest = _due().filter(expires_at__gt=now).order_by("pk").select_for_update(skip_locked=True)
    keys = list(oldest.values_list("pk", flat=True)[:count])
    Mail.objects.filter(pk__in=keys).update(status=Mail.Status.SENDING, due_at=now + CLAIM)
    return keys


def _send_batch(batch: MailQuerySet, mailer: BaseEmailBackend) -> bool:
    """Says whether there was time for all. The rest go back in the queue."""
    _connect(batch, mailer)
    shared = "event", "round", "announcement"
    mails = list(batch.order_by("pk").select_related("player").prefetch_related(*shared))
    seats, sent = seats_for(mails), []
    deadline = time.monotonic() + BATCH_SECONDS
    try:
        for mail in mails:
            if _is_needless(mail):
                batch.filter(pk=mail.pk).update(status=Mail.Status.DROPPED)
            elif _deliver(mail, seats, mailer):
                sent.append(mail.pk)
            if time.monotonic() > deadline:
                return False
        return True
    finally:
        now = timezone.now()
        batch.filter(pk__in=sent).update(status=Mail.Status.SENT, sent_at=now, error="")
        if len(sent) < len(mails):
            batch.filter(status=Mail.Status.SENDING).update(status=Mail.Status.QUEUED, due_at=now)


def _is_needless(mail: Mail) -> bool:
    """A matchup that was in a batch when its round was cancelled may never have left."""
    if mail.kind != Mail.Kind.CANCELLATION:
        return False
    matchups = Mail.objects.filter(round=mail.round, player=mail.player, kind__in=MATCHUP_KINDS)
    return not matchups.filter(Q(sent_at__isnull=False) | Q(attempts__gt=0)).exists()


def _connect(batch: MailQuerySet, mailer: BaseEmailBackend) -> None:
    try:
        if mailer.open():
            # Once it answers, it may take its time over each mail (RFC 5321, 4.5.3.2.6).
            mailer.connection.sock.settimeout(REPLY_SECONDS)  # type: ignore[attr-defined]
    except OSError as error:
        # Nothing can leave, so all that is due waits, and not one timeout after another.
        _wait_for_the_server(batch | _due(), f"The mail server cannot be reached: {_reason(error)}")
        raise _ServerLostError from error


def _deliver(mail: Mail, seats: Mapping[Mail, Seat], mailer: BaseEmailBackend) -> bool:
    """Says whether the server took it. If not, the mail notes why."""
    this = Mail.objects.filter(pk=mail.pk)
    try:
        mailer.send_messages([_message(mail, letter_for(mail, seats))])
    except _ABOUT_ONE_MAIL as error:
        code, _ = _reply(error)
        if code >= 500:  # RFC 5321, 4.2.1: 5yz is permanent, 4yz is not.
            _give_up(this, f"The mail server refused it: {_reason(error)}")
        else:
            _retry_later(this, f"The mail server put it off: {_reason(error)}")
        if code == CLOSING:
            raise _ServerLostError from error
    except OSError as error:
        # It may have arrived all the same, so this does use up its tries.
        _retry_later(this, f"Sending failed: {_reason(error)}")
        raise _ServerLostError from error
    except ValueError as error:
        _give_up(this, f"The address cannot be used: {error}")
    except Exception as error:
        logger.exception("Mail %s could not be written", mail.pk)
        _give_up(this, f"The mail could not be written: {error!r}")
    else:
        return True
    return False


def _message(mail: Mail, letter: Letter) -> EmailMultiAlternatives:
    message = EmailMultiAlternatives(
        letter.subject, letter.text, to=[mail.address], headers={"Auto-Submitted": "auto-generated"}
    )
    message.attach_alternative(letter.html, "text/html")
    return message


def _wait_for_the_server(mails: MailQuerySet, error: str) -> None:
    """No mail is given up for an outage. It is tried every minute until it expires."""
    mails.filter(attempts__gt=OUTAGE_ATTEMPTS).update(attempts=OUTAGE_ATTEMPTS)
    _retry_later(mails, error)


def _retry_later(mails: MailQuerySet, error: str) -> None:
    now = timezone.now()
    _give_up(mails.filter(attempts__gte=len(RETRY_DELAYS)), error)
    for attempts, delay in reversed(list(enumerate(RETRY_DELAYS))):
        mails.filter(attempts=attempts).update(
            status=Mail.Status.QUEUED, attempts=attempts + 1, error=error, due_at=now + delay
        )


def _give_up(mails: MailQuerySet, error: str) -> None:
    mails.update(status=Mail.Status.FAILED, error=error)


def _reply(error: smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException) -> tuple[int, str]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, text),) = error.recipients.values()
        return code, text.decode(errors="replace")
    said = error.smtp_error
    return error.smtp_code, said.decode(errors="replace") if isinstance(said, bytes) else said


def _reason(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException):
        return "{} {}".format(*_reply(error))
    return error.strerror or str(error)

"""How the outbox is doing."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Sum
from django.utils import timezone

from tourney.models import Event
from tourney.models.mail import MailQuerySet

STUCK_AFTER = timedelta(minutes=2)


def outbox(event: Event) -> MailQuerySet:
    return event.mails.select_related("player", "organiser", "round")


def outbox_version(event: Event) -> str:
    """Workers change no stamp as they send, so the outbox is told apart by its counts."""
    counts = event.mails.values_list("status").annotate(Count("pk"), Sum("attempts"))
    return event.version + "".join("-{}{}.{}".format(*row) for row in counts.order_by("status"))


class MailHealth(NamedTuple):
    has_server: bool
    in_trouble: int
    is_stuck: bool


def mail_health(event: Event) -> MailHealth:
    overdue = event.mails.waiting().filter(due_at__lt=timezone.now() - STUCK_AFTER)
    return MailHealth(bool(settings.MAILERS), event.mails.in_trouble().count(), overdue.exists())

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tourney.models.accounts import Organiser
from tourney.models.event import Event
from tourney.models.player import Player
from tourney.models.round import Round
from tourney.models.rulings import Announcement

LIFETIME = timedelta(days=3)


def default_expiry() -> datetime:
    return timezone.now() + LIFETIME


class MailQuerySet(models.QuerySet["Mail"]):
    def waiting(self) -> MailQuerySet:
        return self.filter(status__in=[Mail.Status.QUEUED, Mail.Status.SENDING])

    def in_trouble(self) -> MailQuerySet:
        """Mail that is still worth sending, and has failed at least once."""
        retrying = Q(status=Mail.Status.QUEUED, attempts__gt=0)
        return self.filter(retrying | Q(status=Mail.Status.FAILED), expires_at__gt=timezone.now())


class Mail(models.Model):
    """One mail to one recipient. Its text is written when it is sent or read, and never stored."""

    class Kind(models.TextChoices):
        LINK = "link", "Private link"
        MATCHUP = "matchup", "Matchup"
        CHANGE = "change", "Changed matchup"
        CORRECTION = "correction", "Corrected result"
        ADMITTED = "admitted", "Off the waitlist"
        ARMY_REMINDER = "army_reminder", "Army reminder"
        QUALIFIED = "qualified", "In the cut"
        ANNOUNCEMENT = "announcement", "Announcement"
        CANCELLATION = "cancellation", "Round cancelled"
        TIME_CALLED = "time_called", "Time called"

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped", "Dropped as out of date"
        NO_SERVER = "no_server", "Not sent: no mail server"

    event = models.ForeignKey(Event, models.CASCADE, related_name="mails")
    kind = models.CharField(max_length=16, choices=Kind)
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="mails")
    announcement = models.ForeignKey(Announcement, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="mails")
    organiser = models.ForeignKey(Organiser, models.CASCADE, null=True, related_name="+")
    address = models.EmailField(db_index=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        default=timezone.now, help_text="The next attempt or, while sending, the end of the claim."
    )
    expires_at = models.DateTimeField(default=default_expiry)
    sent_at = models.DateTimeField(null=True)

    objects = MailQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["status", "due_at"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} mail"

    @property
    def recipient(self) -> Player | Organiser | None:
        return self.player or self.organiser

    @property
    def can_be_resent(self) -> bool:
        is_under_way = self.status == self.Status.SENDING or (
            self.status == self.Status.QUEUED and not self.attempts
        )
        return not is_under_way and self.expires_at > timezone.now()


MATCHUP_KINDS = (Mail.Kind.MATCHUP, Mail.Kind.CHANGE)

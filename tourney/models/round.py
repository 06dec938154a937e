from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from pairing.state import Outcome
from tourney.models.event import Event
from tourney.models.player import Player

WARNING_LEAD = timedelta(minutes=10)


class RoundQuerySet(models.QuerySet["Round"]):
    def published(self) -> RoundQuerySet:
        return self.filter(status=Round.Status.PUBLISHED)

    def swiss(self) -> RoundQuerySet:
        """The published rounds before the bracket, whatever system paired them."""
        return self.published().filter(is_bracket=False)

    def with_a_clock(self) -> RoundQuerySet:
        return self.published().filter(completed_at=None, ends_at__isnull=False)

    def with_an_alarm_due(self, now: datetime) -> RoundQuerySet:
        """Rounds whose clock is running and has passed the warning or the end unannounced."""
        warning = Q(needs_warning=True, ends_at__lte=now + WARNING_LEAD)
        return self.with_a_clock().filter(
            warning | Q(ends_at__lte=now), paused_at=None, called_at=None
        )


class Round(models.Model):
    """Games that start together, and their clock.

    A cancelled round is kept, and its number is free again. Rounds of a bracket may overlap.
    """

    class Status(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        CANCELLED = "cancelled"

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PUBLISHED)
    is_bracket = models.BooleanField(default=False)
    title = models.CharField(max_length=100, blank=True, help_text="Such as “Semi-finals”.")
    cancelled_at = models.DateTimeField(null=True)
    completed_at = models.DateTimeField(null=True, help_text="When the last result came in.")

    bye = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    bye_outcome = models.CharField(max_length=16, default=Outcome.ALLOCATED_BYE.value)
    bye_reasons = models.JSONField(default=list)

    ends_at = models.DateTimeField(null=True, help_text="Empty for a round without a clock.")
    paused_at = models.DateTimeField(null=True)
    needs_warning = models.BooleanField(default=False)
    warned_at = models.DateTimeField(null=True)
    called_at = models.DateTimeField(null=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "number"],
                condition=~Q(status="cancelled"),
                name="one_round_per_number",
            )
        ]

    def __str__(self) -> str:
        return self.title or f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.event.slug, self.number])

    @property
    def time_left(self) -> timedelta | None:
        """Negative in overtime; None without a clock, or once every result is in."""
        if self.ends_at is None or self.completed_at:
            return None
        return self.ends_at - (self.paused_at or timezone.now())

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    def open_tables(self) -> list[str]:
        """Such as “3” or, with an extension, “5 (+7 min)”."""
        games = self.games.pending().order_by("table").values_list("table", "extra_minutes")
        return [f"{table} (+{extra} min)" if extra else str(table) for table, extra in games]


class RoundInput(models.Model):
    """All that went into a pairing, so that it can be repeated and explained after later edits.

    It holds no names. A round that came from a file has none.
    """

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="input")
    system = models.CharField(max_length=20)
    system_options = models.JSONField()
    seed = models.PositiveIntegerField()
    state = models.BinaryField()
    seating_needs = models.JSONField(default=dict)
    basis = models.CharField(max_length=64, help_text="A digest that tells if a draft is stale.")
    is_relaxed = models.BooleanField(default=False, help_text="Paired for the fewest rematches.")

    def __str__(self) -> str:
        return f"{self.system}, seed {self.seed}"

from datetime import datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from pairing.state import Outcome, Result
from tourney.models.event import Event
from tourney.models.player import Player
from tourney.models.room import Map

WARNING_LEAD = timedelta(minutes=10)


class RoundQuerySet(models.QuerySet["Round"]):
    def published(self) -> RoundQuerySet:
        return self.filter(status=Round.Status.PUBLISHED)

    def with_an_alarm_due(self, now: datetime) -> RoundQuerySet:
        """Rounds whose clock is running and has passed the warning or the end unannounced."""
        warning = Q(needs_warning=True, ends_at__lte=now + WARNING_LEAD)
        return self.published().filter(
            warning | Q(ends_at__lte=now), completed_at=None, paused_at=None, called_at=None
        )


class Round(models.Model):
    """A round and its clock. A cancelled round is kept, and its number is free again."""

    class Status(models.TextChoices):
        PUBLISHED = "published"
        CANCELLED = "cancelled"

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PUBLISHED)
    published_at = models.DateTimeField(default=timezone.now)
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
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.event.slug, self.number])

    @property
    def time_left(self) -> timedelta | None:
        """Negative in overtime; None without a clock, or once every result is in."""
        if self.ends_at is None or self.completed_at:
            return None
        return self.ends_at - (self.paused_at or timezone.now())

    @property
    def is_in_last_minutes(self) -> bool:
        left = self.time_left
        return bool(self.warned_at and left is not None and left <= WARNING_LEAD)

    def open_tables(self) -> list[int]:
        return list(self.games.pending().order_by("table").values_list("table", flat=True))


class RoundInput(models.Model):
    """All that went into a pairing, so that it can be repeated and explained after later edits.

    It holds no names. A round that came from a file has none.
    """

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="input")
    system = models.CharField(max_length=20)
    system_options = models.JSONField()
    seed = models.PositiveIntegerField()
    state = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.system}, seed {self.seed}"


class GameQuerySet(models.QuerySet["Game"]):
    def published(self) -> GameQuerySet:
        return self.filter(round__status=Round.Status.PUBLISHED)

    def pending(self) -> GameQuerySet:
        return self.filter(result=Result.PENDING)

    def of(self, player: Player) -> GameQuerySet:
        return self.filter(Q(first=player) | Q(second=player))


class Game(models.Model):
    """A game. Those of one round are stored top game first."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="games")
    table = models.PositiveSmallIntegerField()
    map = models.ForeignKey(Map, models.RESTRICT, null=True, related_name="games")
    is_streamed = models.BooleanField(default=False)
    first = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    reasons = models.JSONField(default=dict, help_text="Notes under first, second and map.")

    result = models.CharField(max_length=20, default=Result.PENDING.value)
    first_score = models.PositiveIntegerField(null=True)
    second_score = models.PositiveIntegerField(null=True)
    drawn_games = models.PositiveSmallIntegerField(default=0)
    is_rated = models.BooleanField(default=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_game_per_table"),
            models.CheckConstraint(condition=~Q(first=F("second")), name="two_players_per_game"),
            models.CheckConstraint(
                condition=Q(result__in=[result.value for result in Result]), name="known_result"
            ),
        ]

    def __str__(self) -> str:
        return f"Game at table {self.table}"

    @property
    def is_pending(self) -> bool:
        return self.result == Result.PENDING

    @property
    def scores(self) -> tuple[int, int] | None:
        if self.first_score is None or self.second_score is None:
            return None
        return self.first_score, self.second_score

    @property
    def result_version(self) -> str:
        """What a result form was drawn from, so that a stale one is noticed."""
        return f"{self.result}/{self.first_score}/{self.second_score}/{self.drawn_games}"

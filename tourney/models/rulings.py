"""What the staff lay down: who stays apart, penalties, and announcements."""

from decimal import Decimal

from django.db import models
from django.utils import timezone

from tourney import limits
from tourney.models.event import Event, up_to
from tourney.models.player import Player


class KeepApart(models.Model):
    """Two players or, without them, the members of a club. With no club named, of every club."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="keep_aparts")
    first = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    club = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    is_hard = models.BooleanField(default=False)
    first_round = models.PositiveSmallIntegerField(
        "from round", default=1, validators=up_to(limits.ROUNDS)
    )
    last_round = models.PositiveSmallIntegerField(
        "to round", null=True, blank=True, validators=up_to(limits.ROUNDS)
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}" if self.first else self.club or "Every club"

    @property
    def terms(self) -> str:
        rounds = f"from round {self.first_round} to {self.last_round or 'the end'}"
        return f"{'a rule' if self.is_hard else 'a wish'}, {rounds}"


class Penalty(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning"
        POINTS = "points", "Loss of points"
        GAME_LOSS = "game_loss", "Game loss"
        DISQUALIFICATION = "disqualification"

    player = models.ForeignKey(Player, models.CASCADE, related_name="penalties")
    kind = models.CharField("penalty", max_length=16, choices=Kind, default=Kind.WARNING)
    round_number = models.PositiveSmallIntegerField()
    points = models.DecimalField(max_digits=4, decimal_places=2, default=Decimal(0))
    reason = models.CharField(max_length=limits.REASON_LENGTH)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        if self.kind == self.Kind.POINTS:
            return f"Loss of {self.points.normalize():f} points"
        return self.get_kind_display()


class Announcement(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.TextField("announcement", max_length=limits.ANNOUNCEMENT_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

from django.db import models
from django.utils import timezone

from tourney.models.chance import new_stamp
from tourney.models.event import Event


class Snapshot(models.Model):
    """The event file of one moment, compressed."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="snapshots")
    label = models.CharField(max_length=150)
    taken_at = models.DateTimeField(default=timezone.now)
    data = models.BinaryField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.label


class MemberList(models.Model):
    """A federation's list of members as it was uploaded, to fill players in from."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="member_lists")
    stamp = models.CharField(max_length=12, default=new_stamp)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event"], name="one_member_list_per_event")]

    def __str__(self) -> str:
        return f"Member list of {self.event}"

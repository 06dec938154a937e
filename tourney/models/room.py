from django.db import models

from tourney import limits
from tourney.models.event import Event


class Map(models.Model):
    """A design, which may be set up on several tables."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    is_active = models.BooleanField("active", default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def table_numbers(self) -> list[int]:
        return [table.number for table in self.tables.all()]


class TableQuerySet(models.QuerySet["Table"]):
    def active(self) -> TableQuerySet:
        return self.filter(is_active=True, map__is_active=True)


class Table(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    map = models.ForeignKey(Map, models.CASCADE, related_name="tables")
    is_active = models.BooleanField(default=True)
    is_streaming = models.BooleanField(default=False)

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_table_per_number")
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"

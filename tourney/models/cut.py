from django.db import models

from pairing.knockout import Knockout
from tourney.models.event import Event


class Cut(models.Model):
    """The bracket that ends an event, and who goes through to it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="cuts")
    top = models.PositiveSmallIntegerField(null=True)
    most_losses = models.PositiveSmallIntegerField(null=True)
    is_double = models.BooleanField(default=False)
    has_third_place = models.BooleanField(default=False)
    has_reset = models.BooleanField(default=False)
    seeds = models.JSONField(
        default=list, help_text="Entries. Empty until play starts, so that they follow the table."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event"], name="one_cut_per_event")]

    def __str__(self) -> str:
        who = f"the top {self.top}" if self.top else f"all with {self.most_losses} or fewer losses"
        return f"{'double' if self.is_double else 'single'} elimination of {who}"

    @property
    def knockout(self) -> Knockout:
        return Knockout(self.is_double, self.has_third_place, self.has_reset)

from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from pairing.state import Points
from tourney import codec, limits
from tourney.models.accounts import Organiser
from tourney.models.chance import drawn_side, new_seed, new_stamp
from tourney.presets import PRESETS, Preset

if TYPE_CHECKING:
    from tourney.models.cut import Cut
    from tourney.models.round import Round


class Phase(models.TextChoices):
    SIGN_UP = "sign-up", "Open for sign-up"
    UNDER_WAY = "under-way", "Under way"
    FINISHED = "finished", "Finished"


def up_to(limit: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(1), MaxValueValidator(limit)]


class Event(models.Model):
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    description = models.TextField(max_length=limits.DESCRIPTION_LENGTH, blank=True)
    game = models.CharField(max_length=20, help_text="The id of the preset.")
    organisers = models.ManyToManyField(Organiser, through="Staff", related_name="events")
    is_listed = models.BooleanField("list on the home page", default=True)

    starts_at = models.DateTimeField("start time")
    time_zone = models.CharField(max_length=64)
    finished_at = models.DateTimeField(null=True)
    total_rounds = models.PositiveSmallIntegerField(
        "rounds", validators=[MaxValueValidator(limits.ROUNDS)]
    )
    round_minutes = models.PositiveSmallIntegerField(
        "round length", null=True, blank=True, validators=up_to(limits.ROUND_MINUTES)
    )
    player_cap = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=up_to(limits.PLAYERS)
    )
    army_limit = models.PositiveIntegerField(
        "army points limit", null=True, blank=True, validators=up_to(limits.POINTS)
    )

    army_deadline = models.DateTimeField(null=True, blank=True)
    next_round_at = models.DateTimeField("start of the next round", null=True, blank=True)

    uses_drafts = models.BooleanField("check each round as a draft first", default=False)
    players_report = models.BooleanField("let players report their results", default=True)
    first_table = models.PositiveSmallIntegerField(default=1, validators=up_to(limits.TABLES))
    half_bye_limit = models.PositiveSmallIntegerField(
        "half-point byes for each player", null=True, blank=True
    )
    half_bye_last_round = models.PositiveSmallIntegerField(
        "last round for a half-point bye", null=True, blank=True
    )

    system = models.CharField("pairing system", max_length=20)
    system_options = models.JSONField(default=dict)
    top_side = models.CharField(max_length=6, default=drawn_side)
    is_accelerated = models.BooleanField("Baku acceleration", default=False)
    last_accelerated = models.PositiveIntegerField(
        null=True, help_text="The entry that closes group A, fixed when round 1 is paired."
    )
    imported_rules = models.JSONField(
        default=dict, help_text="A file's virtual points, forbidden pairs and point adjustments."
    )

    report_details = models.JSONField(
        default=dict, help_text="What only a rating report needs, such as the city and the arbiter."
    )

    bar_follows_field = models.BooleanField("use the suggested bar", default=True)
    bands = models.JSONField("prize bands", default=list)

    scorer = models.CharField(max_length=20, blank=True, help_text="Empty for the system's own.")
    point_values = models.JSONField("points")
    scoring_options = models.JSONField(default=dict)
    tiebreaks = models.JSONField("tie-breaks", default=list)
    lots_seed = models.PositiveIntegerField(default=new_seed)

    snapshot_due = models.CharField(max_length=150, blank=True, help_text="Its label, if one is.")
    last_entry = models.PositiveIntegerField(default=0, help_text="So that no entry is reused.")

    # Every phone watches the round stamp. Only lists watch the other, so results wake no phone.
    round_stamp = models.CharField(max_length=12, default=new_stamp)
    list_stamp = models.CharField(max_length=12, default=new_stamp)

    class Meta:
        ordering = ["-starts_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.slug])

    @property
    def preset(self) -> Preset:
        return PRESETS[self.game]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def system_in_force(self) -> tuple[str, dict[str, object]]:
        """The name and options of the system that pairs: the configuration's, if it names one."""
        if settings.PAIRING_SYSTEM in {"", self.system}:
            return self.system, self.system_options
        return settings.PAIRING_SYSTEM, {}

    @property
    def points(self) -> Points:
        return codec.from_json(self.point_values, Points)

    @property
    def has_started(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def starts_within_hours(self) -> bool:
        return self.starts_at - timezone.now() < timedelta(hours=3)

    @property
    def poll_seconds(self) -> int:
        """A large hall polls less often, which keeps it to a few hundred requests a second."""
        return 3 if self.last_entry < 1000 else 5

    @property
    def armies_close_at(self) -> datetime:
        return min(self.army_deadline or self.starts_at, self.starts_at)

    @property
    def armies_are_closed(self) -> bool:
        return self.armies_close_at <= timezone.now()

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None

    @property
    def phase(self) -> Phase:
        if self.is_finished:
            return Phase.FINISHED
        return Phase.UNDER_WAY if self.has_started else Phase.SIGN_UP

    @property
    def round_version(self) -> str:
        """Changes with the round, its clock and the settings, and as a deadline passes."""
        return f"{self.round_stamp}{self.has_started:d}{self.armies_are_closed:d}"

    @property
    def version(self) -> str:
        """Changes with anything that a public page shows."""
        return f"{self.round_version}{self.list_stamp}"

    def version_for(self, player_stamp: str) -> str:
        """Changes with anything that one player's page shows."""
        return f"{self.round_version}{player_stamp}"

    @cached_property
    def current_round(self) -> Round | None:
        return self.rounds.published().last()

    @cached_property
    def rounds_paired(self) -> int:
        """How many rounds there are before the bracket."""
        current = self.current_round
        if current and current.is_bracket:
            return self.rounds.swiss().count()
        return current.number if current else 0

    @property
    def next_round(self) -> int:
        return self.current_round.number + 1 if self.current_round else 1

    @cached_property
    def draft(self) -> Round | None:
        return self.rounds.filter(status="draft").first()

    @cached_property
    def cut(self) -> Cut | None:
        return self.cuts.first()


class Role(models.TextChoices):
    OWNER = "owner"
    ORGANISER = "organiser"
    JUDGE = "judge"


class Staff(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="staff")
    organiser = models.ForeignKey(Organiser, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role, default=Role.ORGANISER)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "staff"
        constraints = [models.UniqueConstraint(fields=["event", "organiser"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.organiser}, {self.role}"

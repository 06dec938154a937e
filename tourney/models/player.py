from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tourney import limits
from tourney.models.chance import CODE_LENGTH, new_code, new_stamp, new_token
from tourney.models.event import Event, up_to
from tourney.text import folded


class PlayerQuerySet(models.QuerySet["Player"]):
    def active(self) -> PlayerQuerySet:
        return self.filter(is_active=True)

    def entered(self) -> PlayerQuerySet:
        """Everyone but the waitlist."""
        return self.filter(is_waiting=False)

    def waitlist(self) -> PlayerQuerySet:
        return self.filter(is_waiting=True).order_by("entry")

    def named(self, query: str) -> PlayerQuerySet:
        """Those whose name holds every word of the query, whatever its case and accents."""
        return self.filter(*(models.Q(plain_name__contains=word) for word in folded(query).split()))


class Player(models.Model):
    """One entry in one event."""

    class ArmyLock(models.TextChoices):
        BY_DEADLINE = "", "As the deadline says"
        LOCKED = "locked", "Locked"
        UNLOCKED = "unlocked", "Unlocked"

    class CutAnswer(models.TextChoices):
        NONE = "", "Not confirmed"
        CONFIRMED = "confirmed", "Confirmed"
        REPLACED = "replaced", "Absent, and replaced"
        LEFT_OUT = "left_out", "Absent, not replaced"

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    entry = models.PositiveIntegerField(help_text="The id within the event. It never changes.")
    number = models.PositiveIntegerField(help_text="The pairing number; 0 on the waitlist.")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    plain_name = models.TextField(help_text="The name without case or accents.")
    email = models.EmailField("email address", blank=True)
    token = models.CharField(max_length=32, default=new_token)
    code = models.CharField(max_length=CODE_LENGTH, default=new_code)
    is_active = models.BooleanField("active", default=True)
    is_waiting = models.BooleanField(default=False)
    is_disqualified = models.BooleanField(default=False)
    is_checked_in = models.BooleanField(default=False)
    cut_answer = models.CharField(max_length=10, choices=CutAnswer, blank=True)
    first_round = models.PositiveSmallIntegerField(default=1)
    entered_at = models.DateTimeField(default=timezone.now)
    army = models.OneToOneField("Army", models.SET_NULL, null=True, related_name="+")
    army_lock = models.CharField(max_length=8, choices=ArmyLock, blank=True)
    club = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    fixed_table = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=up_to(2 * limits.TABLES)
    )
    avoids_stream = models.BooleanField("never on a streamed table", default=False)
    categories = models.CharField(max_length=200, blank=True)

    # Go ratings run below zero.
    rating = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(-limits.RATING), MaxValueValidator(limits.RATING)],
    )
    surname = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    title = models.CharField(max_length=3, blank=True)
    federation = models.CharField(max_length=3, blank=True)
    member_id = models.CharField("member id", max_length=20, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    born = models.CharField("date of birth", max_length=10, blank=True)
    go_rank = models.CharField(
        "rank",
        max_length=3,
        blank=True,
        validators=[RegexValidator("^([1-9][0-9]?k|([1-9]|1[0-9])d|[1-9]p)$")],
    )
    pin = models.CharField("EGD pin", max_length=20, blank=True)
    bye_volunteer = models.BooleanField("volunteers for the bye", default=False)
    start_score = models.SmallIntegerField(null=True)

    stamp = models.CharField(max_length=12, default=new_stamp)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["event", "number"])]
        constraints = [
            models.UniqueConstraint(fields=["event", "entry"], name="one_player_per_entry"),
            models.UniqueConstraint(fields=["event", "token"], name="one_player_per_token"),
            models.UniqueConstraint(fields=["event", "code"], name="one_player_per_code"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.event.slug, self.entry])

    @property
    def private_path(self) -> str:
        return reverse("player:home", args=[self.event.slug, self.token])

    @property
    def strength(self) -> str:
        """What stands beside the name: a rank, or else a rating."""
        return self.go_rank or str(self.rating or "")

    @property
    def printed_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}"

    @property
    def revealed_army(self) -> Army | None:
        """The army as others may see it: not at all, until the start time has passed."""
        return self.army if self.event.has_started else None

    @property
    def may_submit_army(self) -> bool:
        """Until the deadline; and once for a late entrant, who had no chance before it."""
        event = self.event
        if not event.preset.has_armies or event.is_finished:
            return False
        if self.army_lock:
            return self.army_lock == self.ArmyLock.UNLOCKED
        is_late = self.army_id is None and self.entered_at > event.armies_close_at
        return is_late or not event.armies_are_closed


class Army(models.Model):
    """One version of a player's army. `Player.army` is the one that counts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="army_versions")
    units = models.TextField("army list", max_length=limits.ARMY_LENGTH)
    points = models.PositiveIntegerField(validators=[MaxValueValidator(limits.POINTS)])
    is_staff_entry = models.BooleanField(default=False)
    submitted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "armies"

    def __str__(self) -> str:
        return f"Army of {self.points} points"


class BookedBye(models.Model):
    """A round that a player sits out, and what it counts as."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="booked_byes")
    round_number = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=16)

    class Meta:
        ordering = ["round_number", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["player", "round_number"], name="one_bye_per_round")
        ]

    def __str__(self) -> str:
        return f"Bye in round {self.round_number}"

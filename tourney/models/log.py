from django.db import models
from django.utils import timezone

from tourney.models.accounts import Organiser
from tourney.models.event import Event
from tourney.models.player import Player


class Happening(models.TextChoices):
    """What the log can say. `{0}` and `{1}` are players, and the names are the entry's facts."""

    EVENT_CREATED = "event_created", "Created the event"
    EVENT_IMPORTED = "event_imported", "Imported the event, with {players} and {rounds}"
    EVENT_CHANGED = "event_changed", "Changed the settings: {changes}"
    EVENT_STARTED = "event_started", "Brought the start forward to now"
    EVENT_FINISHED = "event_finished", "Finished the event"
    EVENT_REOPENED = "event_reopened", "Reopened the event"
    ORGANISER_ADDED = "organiser_added", "Made {organiser} an organiser of the event"
    ORGANISER_REMOVED = "organiser_removed", "Removed {organiser} as an organiser of the event"
    MAPS_ADDED = "maps_added", "Added the maps {maps}"
    MAP_CHANGED = "map_changed", "Changed the map {before} to {after}"
    MAP_REMOVED = "map_removed", "Removed the map {map}"
    SIGNED_UP = "signed_up", "Signed up"
    PLAYER_ADDED = "player_added", "Added {0}"
    PLAYER_CHANGED = "player_changed", "Changed the {fields} of {0}"
    PLAYER_ACTIVATED = "player_activated", "Made {0} active"
    PLAYER_DEACTIVATED = "player_deactivated", "Made {0} inactive"
    PLAYER_REMOVED = "player_removed", "Removed entry {entry}"
    WITHDREW = "withdrew", "Withdrew"
    LINK_MAILED = "link_mailed", "Asked for the link of {0} to be mailed"
    LINK_REISSUED = "link_reissued", "Gave {0} a new link"
    ARMY_SUBMITTED = "army_submitted", "Submitted the army of {0}"
    BYE_BOOKED = "bye_booked", "Changed round {round} of {0} from “{before}” to “{after}”"
    ROUND_PAIRED = "round_paired", "Paired round {round} by {system}, with seed {seed}"
    ROUND_CANCELLED = "round_cancelled", "Cancelled round {round}, with {results}"
    RESULT_RECORDED = (
        "result_recorded",
        "Round {round}, {place}, {0} against {1}: changed “{before}” to “{after}”",
    )
    CLOCK_PAUSED = "clock_paused", "Paused the clock of round {round}"
    CLOCK_RESUMED = "clock_resumed", "Resumed the clock of round {round}"
    CLOCK_MOVED = "clock_moved", "Changed the clock of round {round} by {minutes:+} min"
    WARNING_RAISED = "warning_raised", "Ten minutes are left in round {round}"
    TIME_CALLED = "time_called", "Called time in round {round}. Still playing: {tables}"
    MAIL_RESENT = "mail_resent", "Queued {mails} again"


class LogEntry(models.Model):
    """One write. Players are named by entry, so that their personal details stand in one place."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    organiser = models.ForeignKey(Organiser, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    happening = models.CharField(max_length=30)
    about = models.JSONField(default=list)
    facts = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.happening

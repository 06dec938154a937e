from django.db import models
from django.utils import timezone

from tourney.models.event import Event


class Happening(models.TextChoices):
    """What the log can say. `{0}` and `{1}` are players, and the names are the entry's facts."""

    EVENT_CREATED = "event_created", "Created the event"
    EVENT_IMPORTED = "event_imported", "Imported the event, with {players} and {rounds}"
    EVENT_CHANGED = "event_changed", "Changed the settings: {changes}"
    EVENT_STARTED = "event_started", "Brought the start forward to now"
    EVENT_FINISHED = "event_finished", "Finished the event"
    EVENT_REOPENED = "event_reopened", "Reopened the event"
    ORGANISER_ADDED = "organiser_added", "Gave {organiser} the role of {role}"
    ORGANISER_REMOVED = "organiser_removed", "Removed {organiser} from the staff"
    MAPS_ADDED = "maps_added", "Added the maps {maps}"
    MAP_CHANGED = "map_changed", "Changed the map {before} to {after}"
    MAP_REMOVED = "map_removed", "Removed the map {map}"
    SIGNED_UP = "signed_up", "Signed up"
    JOINED_WAITLIST = "joined_waitlist", "Joined the waitlist"
    ADMITTED = "admitted", "Admitted {0} from the waitlist"
    CHECKED_IN = "checked_in", "Checked {0} in"
    CHECK_IN_UNDONE = "check_in_undone", "Took back the check-in of {0}"
    ARMIES_REMINDED = "armies_reminded", "Reminded {players} of their army"
    PLAYER_ADDED = "player_added", "Added {0}"
    PLAYER_CHANGED = "player_changed", "Changed the {fields} of {0}"
    PLAYER_ACTIVATED = "player_activated", "Made {0} active"
    PLAYER_DEACTIVATED = "player_deactivated", "Made {0} inactive"
    PLAYER_REMOVED = "player_removed", "Removed entry {entry}"
    PLAYER_ERASED = "player_erased", "Erased the personal details of {0}"
    WITHDREW = "withdrew", "Withdrew"
    LINK_MAILED = "link_mailed", "Asked for the link of {0} to be mailed"
    LINK_REISSUED = "link_reissued", "Gave {0} a new link"
    ARMY_SUBMITTED = "army_submitted", "Submitted the army of {0}"
    BYE_BOOKED = "bye_booked", "Changed round {round} of {0} from “{before}” to “{after}”"
    ROUND_PAIRED = "round_paired", "Paired round {round} by {system}, with seed {seed}"
    DRAFT_MADE = "draft_made", "Drafted round {round} by {system}, with seed {seed}"
    DRAFT_DISCARDED = "draft_discarded", "Discarded the draft of round {round}"
    ROUND_PUBLISHED = "round_published", "Published round {round}"
    PLAYERS_SWAPPED = "players_swapped", "Swapped {0} and {1} in round {round}{warning}"
    SIDES_SWAPPED = "sides_swapped", "Recorded that {0} went first against {1} in round {round}"
    GAME_PINNED = "game_pinned", "Pinned {0} against {1} in round {round}"
    GAME_UNPINNED = "game_unpinned", "Unpinned {0} against {1} in round {round}"
    GAME_MOVED = "game_moved", "Moved {0} against {1} from {before} to {after}"
    ROUND_REPAIRED = "round_repaired", "Repaired round {round}: {removed} removed, {added} added"
    ROUND_RESTORED = "round_restored", "Restored round {round}"
    CUT_MADE = "cut_made", "Set up the bracket: {cut}"
    CUT_REMOVED = "cut_removed", "Removed the bracket"
    CUT_ANSWERED = "cut_answered", "Marked {0} for the bracket: {answer}"
    GAMES_STARTED = "games_started", "Started {games} of the bracket: {title}"
    KEPT_APART = "kept_apart", "Kept {0} and {1} apart: {terms}"
    CLUB_KEPT_APART = "club_kept_apart", "Kept the members of {club} apart: {terms}"
    KEEP_APART_LIFTED = "keep_apart_lifted", "Lifted a keep-apart ({terms})"
    PENALISED = "penalised", "Penalised {0}: {penalty}"
    PENALTY_LIFTED = "penalty_lifted", "Lifted a penalty of {0}: {penalty}"
    ANNOUNCED = "announced", "Announced: {text}"
    ANNOUNCEMENT_REMOVED = "announcement_removed", "Took down the announcement: {text}"
    RESULT_REPORTED = "result_reported", "Reported “{result}” for {0} against {1}"
    TABLE_EXTENDED = (
        "table_extended",
        "Changed the extra time of {place} from {before} to {after} min",
    )
    ROUND_CANCELLED = "round_cancelled", "Cancelled round {round}, with {results}"
    RESULT_RECORDED = (
        "result_recorded",
        "Round {round}, {place}, {0} against {1}: changed “{before}” to “{after}”{reason}",
    )
    CLOCK_PAUSED = "clock_paused", "Paused the clock of round {round}"
    CLOCK_RESUMED = "clock_resumed", "Resumed the clock of round {round}"
    CLOCK_MOVED = "clock_moved", "Changed the clock of round {round} by {minutes:+} min"
    WARNING_RAISED = "warning_raised", "Ten minutes are left in round {round}"
    TIME_CALLED = "time_called", "Called time in round {round}. Still playing: {tables}"
    ROSTER_IMPORTED = "roster_imported", "Added {players} from a roster"
    MEMBER_LIST_UPLOADED = "member_list_uploaded", "Uploaded a member list"
    HANDICAP_SET = "handicap_set", "Changed {0} against {1} from “{before}” to “{after}”"
    SNAPSHOT_RESTORED = "snapshot_restored", "Restored the snapshot “{snapshot}”"
    MAIL_RESENT = "mail_resent", "Queued {mails} again"


class LogEntry(models.Model):
    """One write. Players are named by entry, so that their personal details stand in one place."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    organiser = models.CharField(max_length=150, blank=True, help_text="Who did it, by name.")
    player = models.PositiveIntegerField(null=True, help_text="Or the entry of who did it.")
    happening = models.CharField(max_length=30)
    about = models.JSONField(default=list)
    facts = models.JSONField(default=dict)
    subject = models.CharField(max_length=40, blank=True, help_text="Such as “game:12”.")
    undo = models.JSONField(null=True, help_text="Kept only on the newest entry of its subject.")

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["event", "subject"]),
            models.Index(fields=["event", "player"]),
        ]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.happening

"""Keeping qualifiers informed, for the actions that hold the lock and may move the seeds."""

from tourney.actions import outbox
from tourney.actions.writing import wake_everyone
from tourney.models import Event
from tourney.queries.bracket import seeds_of


def follow_seeds(event: Event) -> None:
    """Call this last. If there is a cut, pages fetch themselves and new qualifiers are mailed."""
    if not event.cuts.exists():
        return
    wake_everyone(event)
    event = Event.objects.get(pk=event.pk)  # Its new stamp keeps cached standings out.
    if event.cut and not event.cut.seeds and event.rounds_paired:
        outbox.queue_qualified(event, seeds_of(event.cut))

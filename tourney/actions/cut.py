"""Keeping qualifiers informed, for the actions that hold the lock and may move the seeds."""

from tourney.actions import outbox
from tourney.actions.writing import wake_everyone
from tourney.models import Event
from tourney.queries.bracket import seeds_of


def follow_seeds(event: Event) -> None:
    """Call this last. While seeds can move, pages are woken and new qualifiers are mailed."""
    cut = event.cuts.first()
    if cut is None or cut.seeds:
        return
    wake_everyone(event)
    event = Event.objects.get(pk=event.pk)  # Its new stamp keeps cached standings out.
    if event.cut and event.rounds_paired:
        outbox.queue_qualified(event, seeds_of(event.cut))

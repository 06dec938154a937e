"""An event as a file format sees it."""

from pairing.formats.event_file import EventFile
from tourney.models import Event
from tourney.queries.state import state_of


def event_file_of(event: Event) -> EventFile:
    system, options = event.system_in_force
    end = event.finished_at
    return EventFile(
        state=state_of(event),
        name=event.name,
        start_date=event.starts_at.astimezone(event.zone).date(),
        end_date=end.astimezone(event.zone).date() if end else None,
        system=system,
        system_options=options,
        tiebreaks=tuple(event.tiebreaks),
        **event.report_details,
    )

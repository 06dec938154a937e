from collections.abc import Mapping

from tourney.actions.writing import log, writing
from tourney.models import Event, Happening, Organiser


def change_report_details(event: Event, changes: Mapping[str, str], *, by: Organiser) -> None:
    """Also once the event is finished, since that is when reports are made."""
    if not changes:
        return
    with writing(event, even_if_finished=True) as event:
        event.report_details |= changes
        event.save(update_fields=["report_details"])
        names = ", ".join(name.replace("_", " ") for name in changes)
        log(event, by, Happening.EVENT_CHANGED, changes=f"the reports' {names}")

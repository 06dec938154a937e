"""OpenGotha's tournament files, which are XML."""

from pairing.formats.event_file import EventFile
from pairing.formats.opengotha import settings
from pairing.formats.opengotha.document import MAX_BYTES, Document
from pairing.formats.opengotha.rounds import read_state
from pairing.formats.text import unambiguous_date

__all__ = ["MAX_BYTES", "read"]


def read(data: bytes) -> EventFile:
    """The event in a file. Players have the ids 1, 2, 3 and so on, in the file's order."""
    document = Document(data)
    general = document.one("GeneralParameterSet")
    warnings: list[str] = []
    scorer, tiebreaks = settings.ranking(document, warnings)
    rules = settings.rules(document, swiss=scorer == "NBW")
    if document.all("Team"):
        warnings.append("The file's teams are left out: Tourney ranks players only.")
    start, end = general.text("beginDate"), general.text("endDate")
    return EventFile(
        read_state(document, rules),
        name=general.text("name"),
        city=general.text("location"),
        start_date=unambiguous_date(start),
        end_date=unambiguous_date(end),
        start_text=start,
        end_text=end,
        arbiter=general.text("director"),
        time_control=settings.time_control(general),
        system="mcmahon",
        system_options=rules.options(),
        tiebreaks=tiebreaks,
        warnings=tuple(warnings),
        game="go",
        scorer=scorer,
        bands=settings.bands(document),
    )

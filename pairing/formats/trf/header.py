"""The records that describe an event: its name, dates, officials, system and tie-breaks."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pairing.formats.event_file import EventFile
from pairing.formats.text import unambiguous_date
from pairing.formats.trf.layout import CELL_WIDTH, FIRST_CELL, TEXT_RECORDS
from pairing.formats.trf.records import Records
from pairing.state import State
from pairing.systems import SYSTEMS, scorer_for


def read_header(records: Records, state: State, warnings: list[str]) -> EventFile:
    texts: dict[str, Any] = {field: records.value(tag) for tag, field in TEXT_RECORDS.items()}
    start, end = records.value("042"), records.value("052")
    system, options = _system(records, warnings)
    file = EventFile(
        state,
        start_date=unambiguous_date(start),
        end_date=unambiguous_date(end),
        start_text=start,
        end_text=end,
        round_dates=_round_dates(records),
        deputy_arbiters=tuple(record.value for record in records.tagged("112")),
        system=system,
        system_options=options,
        tiebreaks=_tiebreaks(records, warnings),
        warnings=tuple(warnings),
        scorer=scorer_for(system),
        **texts,
    )
    return replace(file, time_control=file.time_control or records.value("222"))


def _round_dates(records: Records) -> tuple[str, ...]:
    text = next((record.text.rstrip() for record in records.tagged("132")), "")
    starts = range(FIRST_CELL - 1, len(text), CELL_WIDTH)
    return tuple(text[at : at + CELL_WIDTH].strip() for at in starts)


def _system(records: Records, warnings: list[str]) -> tuple[str | None, Mapping[str, object]]:
    """The system that record 192 codes or, failing that, the words of record 092 name."""
    code = records.value("192").upper()
    for text in (code, records.value("092")):
        words = re.findall(r"[a-z]+", text.lower())
        if "roundrobin" in "".join(words):
            return "round-robin", {"cycles": 2} if "double" in text.lower() else {}
        if named := [name for name in SYSTEMS if name in words]:
            return named[0], {}
        if text == code and code and not code.startswith("CUSTOM"):
            warnings.append(f"The file asks for the system {code}, which Tourney does not have.")
            break
    return None, {}


def _tiebreaks(records: Records, warnings: list[str]) -> tuple[str, ...]:
    order = records.value("212")
    codes = (order or records.value("202")).replace(",", " ").split()
    if order and [code.upper() for code in codes[:1]] != ["PTS"]:
        warnings.append("Record 212 does not rank by points first, but Tourney does.")
    return tuple(code for code in codes if code.upper() != "PTS")

"""The log in sentences."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from tourney.models import Event, Happening, LogEntry
from tourney.wording import NO_RESULT


class LogLine(NamedTuple):
    at: datetime
    who: str
    text: str
    undoable: int | None


def readable(event: Event, entries: Sequence[LogEntry]) -> list[LogLine]:
    mentioned = {entry for each in entries for entry in (*each.about, each.player) if entry}
    names = dict(event.players.filter(entry__in=mentioned).values_list("entry", "name"))
    names |= {entry: f"entry {entry}" for entry in mentioned - names.keys()}
    return [
        LogLine(
            each.at,
            names[each.player] if each.player else each.organiser or "Tourney",
            _sentence(each, [names[entry] for entry in each.about]),
            None if each.undo is None else each.pk,
        )
        for each in entries
    ]


def _sentence(entry: LogEntry, names: list[str]) -> str:
    def with_names(result: str) -> str:
        return re.sub("(first|second) player", lambda found: names[found[1] == "second"], result)

    facts = dict(entry.facts)
    if entry.happening in {Happening.RESULT_RECORDED, Happening.RESULT_REPORTED}:
        # A result is stored without names, which stand only on the players.
        facts |= {
            key: with_names(facts[key]) for key in facts.keys() & {"before", "after", "result"}
        }
    sentence = Happening(entry.happening).label
    if entry.happening == Happening.RESULT_RECORDED and facts["before"] == NO_RESULT:
        sentence = sentence.replace("changed “{before}” to “{after}”", "{after}")
    return sentence.format(*names, **facts)

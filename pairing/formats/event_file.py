"""What a file says about an event, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from pairing.state import State


@dataclass(frozen=True, slots=True)
class EventFile:
    """A state, with the facts that a file's header adds to it.

    `start_text` and `end_text` are the dates as they were written; `start_date` and `end_date` are
    set only where that text can mean one day. `system` is a name in the registry of pairing
    systems, if the file names one, and `system_options` are that system's options. `tiebreaks` are
    the codes that apply after the score. `warnings` tell what a reader could not take as written.

    `scorer` is an id among the standings' scorers. For Go, `rules` names the rule set and each of
    the prize `bands` is its strongest and its weakest rank. `kept` has the lines of a register and
    of its round files, by name, so that writing them back loses no comment or unknown flag.
    """

    state: State
    name: str = ""
    city: str = ""
    federation: str = ""
    start_date: date | None = None
    end_date: date | None = None
    start_text: str = ""
    end_text: str = ""
    round_dates: tuple[str, ...] = ()
    arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""
    system: str | None = None
    system_options: Mapping[str, Any] = field(default_factory=dict)
    tiebreaks: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    game: Literal["chess", "go"] = "chess"
    scorer: str = "points"
    rules: str = ""
    bands: tuple[tuple[str, str], ...] = ()
    kept: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

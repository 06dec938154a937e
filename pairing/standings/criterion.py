"""A scorer or a tie-break as people choose it."""

from enum import StrEnum
from typing import NamedTuple

from pairing.standings.event import Event
from pairing.standings.measure import UNMODIFIED, Measure, Modifiers
from pairing.standings.numbers import Style, Value, show
from pairing.standings.settings import DEFAULTS, Settings
from pairing.state import State


class Family(StrEnum):
    """A heading under which to offer criteria."""

    SCORE = "Scores"
    TABLETOP = "Tabletop games"
    CARDS = "Card games"
    GO = "Go"
    OPPONENTS = "Opponents' results"
    RECORD = "Own results"
    RATINGS = "Ratings"
    LAST_RESORT = "Last resorts"


class Criterion(NamedTuple):
    """Something to rank by. `takes` holds the letters of the modifiers that its code accepts."""

    id: str
    name: str
    heading: str
    summary: str
    family: Family
    measure: type[Measure]
    takes: str = ""
    modifiers: Modifiers = UNMODIFIED
    reverse: bool = False

    @property
    def style(self) -> Style:
        return self.measure.style

    @property
    def lowest_first(self) -> bool:
        return self.measure.lowest_first != self.reverse

    def show(self, value: Value) -> str:
        """One of its values, as people read it."""
        return show(value, self.style)

    def obstacle(self, state: State, settings: Settings = DEFAULTS) -> str | None:
        """A sentence that says why it cannot apply to the event, which needs no rounds yet."""
        return self.obstacle_in(Event(state, settings))

    def obstacle_in(self, event: Event) -> str | None:
        reason = self.measure.obstacle(event, self.modifiers)
        return reason and f"{self.name} {reason}"

"""Every scorer and tie-break by id."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module

from pairing.errors import UnknownNameError
from pairing.standings.criterion import Criterion
from pairing.standings.modifiers import modified
from pairing.standings.settings import DEFAULTS, Settings
from pairing.standings.table import Standings, build
from pairing.state import State

_USUAL_MODIFIERS = {
    "BH": ("C1", "C2", "M1", "M2"),
    "FB": ("C1",),
    "SB": ("C1",),
    "PS": ("C1",),
    "ARO": ("C1",),
}


@cache
def _criteria_in(module: str) -> dict[str, Criterion]:
    """The module's `CRITERIA` and their usual variants, by id in capitals."""
    return {
        each.id.upper(): each
        for base in import_module(f"pairing.standings.{module}").CRITERIA
        for each in (base, *(modified(base, [word]) for word in _USUAL_MODIFIERS.get(base.id, ())))
    }


class Catalogue(Mapping[str, Criterion]):
    """Criteria by id. A search imports modules only until it succeeds, `likely` ones first."""

    def __init__(self, package: str, modules: Sequence[str], likely: Sequence[str] = ()) -> None:
        self._listed = [f"{package}.{module}" for module in modules]
        self._searched = [f"{package}.{module}" for module in likely] + self._listed

    def find(self, code: str) -> Criterion | None:
        """The criterion with that id, in any letter case."""
        found = (_criteria_in(module).get(code.upper()) for module in self._searched)
        return next(filter(None, found), None)

    def __getitem__(self, code: str) -> Criterion:
        criterion = self.find(code)
        if criterion is None or criterion.id != code:
            raise KeyError(code)
        return criterion

    def __iter__(self) -> Iterator[str]:
        return (each.id for module in self._listed for each in _criteria_in(module).values())

    def __len__(self) -> int:
        return sum(1 for _ in self)


SCORERS = Catalogue("scorers", ["points", "keizer", "go"])

_FIDE = ("buchholz", "direct_encounter", "own_results", "ratings")
TIEBREAKS = Catalogue("tiebreaks", ["tabletop", "cards", *_FIDE, "go", "last_resorts"], _FIDE)
"""What to offer, family by family. `tiebreak_named` resolves other modifiers too."""

ALIASES = {
    "buchholz": "BH",
    "buchholz-cut1": "BH/C1",
    "buchholz-cut2": "BH/C2",
    "buchholz-median": "BH/M1",
    "buchholz-median2": "BH/M2",
    "fore-buchholz": "FB",
    "avg-opponent-buchholz": "AOB",
    "sonneborn-berger": "SB",
    "koya": "KS",
    "direct-encounter": "DE",
    "wins": "WON",
    "black-games": "BPG",
    "black-wins": "BWG",
    "progressive": "PS",
    "rounds-played": "REP",
    "standard-points": "STD",
    "pairing-number": "TPN",
    "performance-rating": "TPR",
    "performance-points": "PTP",
    "avg-opponent-tpr": "APRO",
    "avg-opponent-ptp": "APPO",
    "player-rating": "RTNG",
    "points": "PTS",
    "direct-comparison": "DC",
    "GE": "REP",
    "OMW%": "OMW",
    "GW%": "GW",
    "OGW%": "OGW",
}

_ALIASES = {name.upper(): code for name, code in ALIASES.items()}


def scorer_named(name: str) -> Criterion:
    if name not in SCORERS:
        raise UnknownNameError("scorer", name, SCORERS)
    return SCORERS[name]


def tiebreak_named(code: str) -> Criterion:
    """The tie-break with this id, alias or FIDE code, in any letter case and with any modifiers."""
    # The Handbook's prose writes BH-C1 for BH/C1.
    name, *words = (part.strip() for part in re.split(r"/|-(?=[CM]\d)", code.upper()))
    name, *implied = _ALIASES.get(name, name).split("/")
    base = TIEBREAKS.find(name)
    if base is None:
        raise UnknownNameError("tie-break", code, [*TIEBREAKS, *ALIASES])
    return modified(base, implied + words)


def build_by_id(
    state: State,
    scorer_id: str = "points",
    tiebreak_ids: Iterable[str] = (),
    settings: Settings = DEFAULTS,
    *,
    after_round: int | None = None,
) -> Standings:
    """`build`, with the scorer and the tie-breaks looked up by id."""
    tiebreaks = map(tiebreak_named, tiebreak_ids)
    return build(state, scorer_named(scorer_id), tiebreaks, settings, after_round=after_round)

"""Every scorer and tie-break by id."""

import re
from collections.abc import Iterable

from pairing.errors import UnknownNameError
from pairing.standings.criterion import Criterion, Family
from pairing.standings.modifiers import modified
from pairing.standings.scorers.keizer import KeizerScore
from pairing.standings.scorers.points import PointsScore
from pairing.standings.settings import DEFAULTS, Settings
from pairing.standings.table import Standings, build
from pairing.standings.tiebreaks import (
    buchholz,
    cards,
    direct_encounter,
    last_resorts,
    own_results,
    ratings,
    tabletop,
)
from pairing.state import State

SCORERS = {
    "points": Criterion(
        "points",
        "Points",
        "Pts",
        "Each result and each bye is worth a fixed number of points.",
        Family.SCORE,
        PointsScore,
    ),
    "keizer": Criterion(
        "keizer",
        "Keizer score",
        "Keizer",
        "A win is worth more the higher your opponent now ranks, and a missed round pays a little.",
        Family.SCORE,
        KeizerScore,
    ),
}

_MODULES = (tabletop, cards, buchholz, direct_encounter, own_results, ratings, last_resorts)
_USUAL_MODIFIERS = {
    "BH": ("C1", "C2", "M1", "M2"),
    "FB": ("C1",),
    "SB": ("C1",),
    "PS": ("C1",),
    "ARO": ("C1",),
}

TIEBREAKS = {
    each.id: each
    for module in _MODULES
    for base in module.TIEBREAKS
    for each in (base, *(modified(base, [word]) for word in _USUAL_MODIFIERS.get(base.id, ())))
}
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
    "GE": "REP",
    "OMW%": "OMW",
    "GW%": "GW",
    "OGW%": "OGW",
}

_CODES = {name.upper(): code for name, code in ({c: c for c in TIEBREAKS} | ALIASES).items()}


def scorer_named(name: str) -> Criterion:
    if name not in SCORERS:
        raise UnknownNameError("scorer", name, SCORERS)
    return SCORERS[name]


def tiebreak_named(code: str) -> Criterion:
    """The tie-break with this id, alias or FIDE code, in any letter case and with any modifiers."""
    # The Handbook's prose writes BH-C1 for BH/C1.
    name, *words = (part.strip() for part in re.split(r"/|-(?=[CM]\d)", code.upper()))
    if name not in _CODES:
        raise UnknownNameError("tie-break", code, [*TIEBREAKS, *ALIASES])
    base, *implied = _CODES[name].split("/")
    return modified(TIEBREAKS[base], implied + words)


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

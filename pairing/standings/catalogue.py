"""Every scorer and tie-break by id, and the modifiers that a code may carry."""

from collections.abc import Iterable

from pairing.errors import UnknownNameError
from pairing.standings.criterion import Criterion, Family
from pairing.standings.scorers.points import PointsScore
from pairing.standings.settings import DEFAULTS, Settings
from pairing.standings.table import Standings, build
from pairing.standings.tiebreaks import cards, tabletop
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
}

TIEBREAKS = {each.id: each for module in (tabletop, cards) for each in module.TIEBREAKS}


def scorer_named(name: str) -> Criterion:
    if name not in SCORERS:
        raise UnknownNameError("scorer", name, SCORERS)
    return SCORERS[name]


def tiebreak_named(code: str) -> Criterion:
    if code not in TIEBREAKS:
        raise UnknownNameError("tie-break", code, TIEBREAKS)
    return TIEBREAKS[code]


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

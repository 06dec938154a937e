"""Standings that show their working: any scorer, then any list of tie-breaks."""

from pairing.standings.catalogue import (
    SCORERS,
    TIEBREAKS,
    build_by_id,
    scorer_named,
    tiebreak_named,
)
from pairing.standings.criterion import Criterion, Family
from pairing.standings.numbers import Style, Value, plain, show
from pairing.standings.presets import DEFAULT_TIEBREAKS, POINT_PRESETS
from pairing.standings.settings import KeizerRules, Settings
from pairing.standings.table import Comparison, Row, Standings, build, ranks_by_round
from pairing.standings.working import Method, Term, Working

__all__ = [
    "DEFAULT_TIEBREAKS",
    "POINT_PRESETS",
    "SCORERS",
    "TIEBREAKS",
    "Comparison",
    "Criterion",
    "Family",
    "KeizerRules",
    "Method",
    "Row",
    "Settings",
    "Standings",
    "Style",
    "Term",
    "Value",
    "Working",
    "build",
    "build_by_id",
    "plain",
    "ranks_by_round",
    "scorer_named",
    "show",
    "tiebreak_named",
]

"""The kinds of event. A preset is data, so that no view has to ask which game is played."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pairing.standings import DEFAULT_TIEBREAKS, POINT_PRESETS
from pairing.state import Points, Result

WINS = "Wins"
BY_PLAY = {1: Result.FIRST_WINS, 0: Result.DRAW, -1: Result.SECOND_WINS}


class Scores(Enum):
    """What is written down beside a result."""

    NONE = auto()
    POINTS = auto()
    GAMES = auto()


class QuickResult(NamedTuple):
    """A result that takes one press, or one of these keys."""

    label: str
    keys: str
    result: Result
    scores: tuple[int, int] | None = None

    @property
    def meaning(self) -> str:
        """For a list of keys, where no names stand beside the label."""
        if self.label != WINS:
            return self.label
        return "the first wins" if self.result is Result.FIRST_WINS else "the second wins"


@dataclass(frozen=True, kw_only=True)
class Preset:
    id: str
    label: str
    summary: str
    system: str
    points: Points
    tiebreaks: tuple[str, ...]
    rounds: int
    round_minutes: int | None
    quick_results: tuple[QuickResult, ...]
    scores: Scores = Scores.NONE
    place: str = "table"
    sides: tuple[str, str] | None = None
    has_maps: bool = False
    has_armies: bool = False
    has_ratings: bool = False
    has_ranks: bool = False
    has_colour_rules: bool = False
    details: tuple[str, ...] = ()  # A player's fields beyond those of every event.
    member_id_label: str = "Member id"
    usual_systems: tuple[str, ...] = ()
    exports: tuple[str, ...] = ()

    @property
    def has_scores(self) -> bool:
        return self.scores is not Scores.NONE

    @property
    def reportable_results(self) -> list[tuple[int, QuickResult]]:
        """Those that a player may give, with their positions. Forfeits are for the staff."""
        by_play = BY_PLAY.values()
        return [(n, each) for n, each in enumerate(self.quick_results) if each.result in by_play]

    def tiebreaks_for(self, system: str) -> list[str]:
        """A chess preset's tie-breaks are a Swiss's, and other systems have their own."""
        own = DEFAULT_TIEBREAKS.get(system) if self.has_colour_rules else None
        return list(own or self.tiebreaks)


TABLETOP = Preset(
    id="tabletop",
    label="Tabletop",
    summary="Maps and armies. Random tiers, ranked in the Heroscape order.",
    system="tiers",
    points=POINT_PRESETS["2-1-0"],
    tiebreaks=DEFAULT_TIEBREAKS["tabletop"],
    rounds=4,
    round_minutes=60,
    quick_results=(
        QuickResult(WINS, "1", Result.FIRST_WINS),
        QuickResult("Draw", "=5d", Result.DRAW),
        QuickResult(WINS, "02", Result.SECOND_WINS),
    ),
    scores=Scores.POINTS,
    has_maps=True,
    has_armies=True,
)

CHESS = Preset(
    id="chess",
    label="Chess",
    summary="Ratings and colours. Dutch Swiss, Keizer or a round robin.",
    system="dutch",
    points=POINT_PRESETS["1-½-0"],
    tiebreaks=DEFAULT_TIEBREAKS["swiss"],
    rounds=7,
    round_minutes=None,
    quick_results=(
        QuickResult("1–0", "1", Result.FIRST_WINS),
        QuickResult("½–½", "=5d", Result.DRAW),
        QuickResult("0–1", "02", Result.SECOND_WINS),
        QuickResult("+ −", "+", Result.FIRST_BY_FORFEIT),
        QuickResult("− +", "-", Result.SECOND_BY_FORFEIT),
        QuickResult("− −", "x", Result.DOUBLE_FORFEIT),
    ),
    place="board",
    sides=("White", "Black"),
    has_ratings=True,
    has_colour_rules=True,
    details=("surname", "rating", "title", "federation", "member_id", "sex", "born"),
    member_id_label="FIDE id",
    usual_systems=("dutch", "round-robin", "keizer"),
    exports=("trf",),
)

GO = Preset(
    id="go",
    label="Go",
    summary="Ranks, handicaps and komi. McMahon or a plain Swiss.",
    system="mcmahon",
    points=POINT_PRESETS["1-½-0"],
    tiebreaks=DEFAULT_TIEBREAKS["mcmahon"],
    rounds=4,
    round_minutes=None,
    quick_results=(
        QuickResult(WINS, "1w", Result.FIRST_WINS),
        QuickResult("Jigo", "=5d", Result.DRAW),
        QuickResult(WINS, "02b", Result.SECOND_WINS),
    ),
    place="board",
    sides=("White", "Black"),
    has_ratings=True,
    has_ranks=True,
    details=("surname", "go_rank", "rating", "federation", "member_id", "pin", "bye_volunteer"),
    member_id_label="AGA id",
    exports=("aga", "egf", "register", "tde"),
)

CARDS = Preset(
    id="cards",
    label="Card game",
    summary="Best of three. Random tiers, ranked by match and game win rates.",
    system="tiers",
    points=POINT_PRESETS["3-1-0"],
    tiebreaks=DEFAULT_TIEBREAKS["cards"],
    rounds=4,
    round_minutes=50,
    quick_results=(
        QuickResult("2–0", "1", Result.FIRST_WINS, (2, 0)),
        QuickResult("2–1", "2", Result.FIRST_WINS, (2, 1)),
        QuickResult("1–1", "3=d", Result.DRAW, (1, 1)),
        QuickResult("1–2", "4", Result.SECOND_WINS, (1, 2)),
        QuickResult("0–2", "5", Result.SECOND_WINS, (0, 2)),
    ),
    scores=Scores.GAMES,
)

PRESETS = {preset.id: preset for preset in (TABLETOP, CHESS, GO, CARDS)}

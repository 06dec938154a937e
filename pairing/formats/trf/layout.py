"""The limits, columns and codes that the reader and the writer share."""

from fractions import Fraction

from pairing.state import Outcome, Points

MAX_BYTES = 10_000_000
MAX_PLAYERS = 9999
MAX_ROUNDS = 200

# The highest round that three columns hold stands for "until the end".
OPEN_END = 999

# Record 001, as offsets from 0. A round's cell is "oooo c r": opponent, colour and result.
TEXT_FIELDS = {
    "sex": slice(9, 10),
    "title": slice(10, 13),
    "name": slice(14, 47),
    "federation": slice(53, 56),
    "member_id": slice(57, 68),
    "born": slice(69, 79),
}
FIRST_CELL = 91
CELL_WIDTH = 10

RATED_CODES = {"1": Outcome.WIN, "=": Outcome.DRAW, "0": Outcome.LOSS}
UNRATED_CODES = {"W": Outcome.WIN, "D": Outcome.DRAW, "L": Outcome.LOSS}
UNPLAYED_CODES = {"+": Outcome.FORFEIT_WIN, "-": Outcome.FORFEIT_LOSS, " ": Outcome.PENDING}
REQUESTED_BYE_CODES = {"F": Outcome.FULL_BYE, "H": Outcome.HALF_BYE, "Z": Outcome.ZERO_BYE}
BYE_CODES = REQUESTED_BYE_CODES | {"U": Outcome.ALLOCATED_BYE, "-": Outcome.ABSENT}

# Header records that hold one field of an EventFile as plain text.
TEXT_RECORDS = {
    "012": "name",
    "022": "city",
    "032": "federation",
    "102": "arbiter",
    "122": "time_control",
}

# The keys of JaVaFo's record XXS, each with the field of Points that it sets.
XXS_KEYS = {
    "WW": "win",
    "BW": "win",
    "WD": "draw",
    "BD": "draw",
    "WL": "loss",
    "BL": "loss",
    "PAB": "bye",
    "ZPB": "absence",
    "FL": "forfeit_loss",
    "FW": "forfeit_win",
    "FPB": "full_bye",
    "HPB": "half_bye",
}

# A comment that starts like this holds what the format has no place for.
NOTE = "### tourney"

# The fields of Points that, when they are None, take the value of another.
FOLLOWS = {"bye": "win", "forfeit_win": "win", "full_bye": "win", "half_bye": "draw"}


def as_requested(bye: Outcome) -> Outcome:
    """A bye of a kind that can be announced ahead: any other way of being away is worth zero."""
    return bye if bye in REQUESTED_BYE_CODES.values() else Outcome.ZERO_BYE


def worth(points: Points, field: str) -> Fraction:
    value: Fraction | None = getattr(points, field)
    return worth(points, FOLLOWS[field]) if value is None else value


def in_four_columns(points: Fraction) -> str:
    """Points with one decimal, or with two or none where they need that and it fits."""
    places = 1 if (points * 10).denominator == 1 else 2
    texts = [f"{points:4.{fewer}f}" for fewer in range(places, -1, -1)]
    return next((text for text in texts if len(text) == 4), texts[-1])

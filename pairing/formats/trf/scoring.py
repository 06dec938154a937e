"""The point system, in any of its four spellings, and points given outside it."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from pairing.formats.trf.entries import Entry
from pairing.formats.trf.layout import FOLLOWS, OPEN_END, XXS_KEYS, worth
from pairing.formats.trf.records import Record, Records
from pairing.state import Adjustment, Outcome, PlayerId, Points

# Each key's fields of Points. X, the value of an unfinished game, sets none: it counts for nothing.
_KEYS_162 = {
    "W": ["win"],
    "D": ["draw"],
    "L": ["loss"],
    "P": ["bye"],
    "A": ["absence", "forfeit_loss"],
    "Z": ["absence", "forfeit_loss"],
    "X": [],
}
_BBP_TAGS = {
    "BBW": "win",
    "BBD": "draw",
    "BBL": "loss",
    "BBU": "bye",
    "BBZ": "absence",
    "BBF": "forfeit_loss",
}
_TYPES_299 = {
    "W": ("win", Outcome.WIN),
    "D": ("draw", Outcome.DRAW),
    "L": ("loss", Outcome.LOSS),
    "F": ("full_bye", Outcome.FULL_BYE),
    "H": ("half_bye", Outcome.HALF_BYE),
    "Z": ("absence", Outcome.ZERO_BYE),
    "+": ("forfeit_win", Outcome.FORFEIT_WIN),
    "-": ("forfeit_loss", Outcome.FORFEIT_LOSS),
}
_XXS_GROUPS = {"W": ["WW", "BW", "FW", "FPB"], "D": ["WD", "BD", "HPB"], "L": ["WL", "BL"]}


def read_points(records: Records) -> Points:
    """The point system. Where records disagree, 162 outranks XXS and the finer ones outrank it."""
    values = _javafo_values(records)
    for record in records.tagged("162"):
        for key, number in re.findall(r"(\S) *([^\sA-Z]*)", record.value.upper()):
            if key not in _KEYS_162:
                raise record.unexpected(key, "W, D, L, A, P or X")
            values |= dict.fromkeys(_KEYS_162[key], record.points(number))
    for record in records.tagged(*_BBP_TAGS):
        values[_BBP_TAGS[record.tag]] = record.points(record.value)
    for record in records.tagged("299"):
        if _is_for_everyone(record):
            values[_type_299(record)[0]] = record.points(record.text[12:17])
    plain = Points(**values)
    for field, leader in FOLLOWS.items():
        if values.get(field) == getattr(plain, leader):
            del values[field]
    return Points(**values)


def _javafo_values(records: Records) -> dict[str, Fraction]:
    lines = records.tagged("XXS")
    if not lines:
        return {}
    # What XXS leaves out keeps its usual value, even where a win is worth more.
    settings = {key: worth(Points(), field) for key, field in XXS_KEYS.items()}
    for record in lines:
        for word in record.value.upper().split():
            key, _, number = word.partition("=")
            if key not in XXS_KEYS and key not in _XXS_GROUPS:
                raise record.unexpected(word, "a setting such as W=3")
            settings |= dict.fromkeys(_XXS_GROUPS.get(key, [key]), record.points(number))
    values = {field: settings[key] for key, field in XXS_KEYS.items()}
    if any(values[field] != settings[key] for key, field in XXS_KEYS.items()):
        raise lines[-1].error("Points that differ between White and Black are not supported.")
    return values


def _is_for_everyone(record: Record) -> bool:
    return bool(record.text[4:5].strip()) and not record.text[17:].strip(" 0")


def _type_299(record: Record) -> tuple[str, Outcome]:
    key = record.text[4].upper()
    if key not in _TYPES_299:
        raise record.unexpected(key, "W, D, L, F, H, Z, + or -")
    return _TYPES_299[key]


def read_adjustments(
    records: Records, entries: Mapping[PlayerId, Entry], paired: int, points: Points
) -> Iterator[Adjustment]:
    """Bonuses and penalties, and single results that were given a value of their own."""
    values = points.by_outcome()
    for record in records.tagged("299"):
        if _is_for_everyone(record):
            continue
        amount = record.points(record.text[12:17])
        players = record.players(record.text[22:], entries)
        if not players:
            raise record.unexpected("", "a starting rank")
        when = record.text[17:22].strip().lstrip("0") or "1"
        number = max(paired, 1) if when == str(OPEN_END) else record.round(when)
        if record.text[4].strip():
            amount -= values[_type_299(record)[1]]
        yield from (Adjustment(player, number, amount) for player in players)

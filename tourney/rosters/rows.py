"""The players of a sheet, cleaned, with what is wrong in each row."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from pairing.errors import PairingError
from tourney import limits
from tourney.rosters import values
from tourney.rosters.columns import CLEANERS, MAX_CELL_LENGTH, Field
from tourney.rosters.grid import Line
from tourney.rosters.names import clean_name, surname_of
from tourney.rosters.sheet import Sheet

_TITLE = "This looks like a title. If it is a player, put a row of headings above it."


class RosterRow(NamedTuple):
    """One player. `number` is the row in the file. A value that has an error is left empty."""

    number: int
    name: str
    email: str = ""
    rating: int | None = None
    go_rank: str = ""
    title: str = ""
    federation: str = ""
    member_id: str = ""
    club: str = ""
    sex: str = ""
    born: str = ""
    categories: str = ""
    pin: str = ""
    surname: str = ""
    errors: tuple[str, ...] = ()


def entries(sheet: Sheet, mapping: Mapping[Field, int]) -> list[RosterRow]:
    """A row for each of the sheet's, read from these columns."""
    cleaners = {field: clean for field, clean in CLEANERS.items() if field in mapping}
    if Field.BORN in mapping:
        day_first = values.is_day_first(line.cell(mapping[Field.BORN]) for line in sheet.rows)
        cleaners[Field.BORN] = partial(values.born, day_first=day_first)
    doubtful = [RosterRow(line.number, line.cell(0), errors=(_TITLE,)) for line in sheet.doubtful]
    return doubtful + [_row(line, mapping, cleaners) for line in sheet.rows]


def _row(
    line: Line, mapping: Mapping[Field, int], cleaners: Mapping[Field, Callable[[str], object]]
) -> RosterRow:
    cells = {field: line.cell(column) for field, column in mapping.items()}
    listed_as = _name(cells)[:MAX_CELL_LENGTH]
    name = clean_name(listed_as)
    errors = []
    if not any(map(str.isalnum, name)):
        errors.append("There is no name.")
    elif len(name) > limits.NAME_LENGTH:
        errors.append(f"The name is longer than {limits.NAME_LENGTH} characters.")
    cleaned: dict[str, Any] = {}
    for field, clean in cleaners.items():
        if len(cells[field]) > MAX_CELL_LENGTH:
            errors.append(f"{field.label} is longer than {MAX_CELL_LENGTH} characters.")
        elif not values.is_blank(cells[field]):
            try:
                cleaned[field] = clean(cells[field])
            except PairingError as error:
                errors.append(str(error))
    return RosterRow(
        line.number, name, surname=surname_of(listed_as, name), errors=tuple(errors), **cleaned
    )


def _name(cells: Mapping[Field, str]) -> str:
    halves = (cells.get(field, "") for field in (Field.LAST_NAME, Field.FIRST_NAME))
    return cells.get(Field.NAME) or ", ".join(half.replace(",", " ") for half in halves)

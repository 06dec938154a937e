"""Reading an event file and checking each value. Whether they fit together shows on loading."""

import re
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.db import models
from msgspec.structs import asdict

from pairing.errors import FileFormatError
from pairing.formats.limits import check_count, check_size
from pairing.formats.text import decode
from tourney import limits
from tourney.event_file.layout import FORMAT, MAX_BYTES, SECTIONS, SETTINGS, VERSION, Section

type Row = dict[str, Any]

# The first class that a column is an instance of gives its type in the file.
_TYPES: tuple[tuple[type, Any], ...] = (
    (models.BooleanField, bool),
    (models.ForeignKey, Annotated[int, msgspec.Meta(ge=0)]),
    (models.PositiveSmallIntegerField, Annotated[int, msgspec.Meta(ge=0, lt=2**15)]),
    (models.PositiveIntegerField, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]),
    (models.SmallIntegerField, Annotated[int, msgspec.Meta(gt=-(2**15), lt=2**15)]),
    (models.FloatField, float),
    (models.DecimalField, Decimal),
    (models.DateTimeField, Annotated[datetime, msgspec.Meta(tz=True)]),
    (models.BinaryField, bytes),
    (models.JSONField, dict[str, Any] | list[Any]),
    (models.Field, str),
)


class Contents(NamedTuple):
    settings: Row
    sections: Mapping[str, list[Row]]


class _Header(msgspec.Struct):
    format: str
    version: int


def is_event_file(data: bytes) -> bool:
    return data[:100].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").startswith(b"{")


def read(data: bytes) -> Contents:
    check_size(len(data), MAX_BYTES, "An event file")
    text = decode(data)
    contents = _parsed(text)
    if "\\u0000" in text.replace("\\\\", ""):
        raise FileFormatError("The file holds a null character, which no text may have.")
    check_count(len(contents.sections["players"]), limits.PLAYERS, "players")
    sizes = {each.model: len(contents.sections[each.name]) for each in SECTIONS}
    _check_rows(SETTINGS, [contents.settings], sizes)
    for section in SECTIONS:
        _check_rows(section, contents.sections[section.name], sizes)
    return contents


def read_own(data: bytes) -> Contents:
    """What `write` gave on this site. The database has held its values, so none is refused."""
    return _parsed(data)


def _parsed(text: str | bytes) -> Contents:
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT or header.version < 1:
            raise FileFormatError("This is JSON, but not a Tourney event file.")
        if header.version > VERSION:
            raise FileFormatError(
                f"This file is from a newer Tourney: its format is version {header.version}, and "
                f"this one reads up to {VERSION}. Upgrade Tourney to open it."
            )
        document = msgspec.json.decode(text, type=_document_type())
    except (msgspec.MsgspecError, RecursionError) as error:
        raise FileFormatError(f"This is not a sound event file: {error}") from error
    sections = {each.name: list(map(asdict, getattr(document, each.name))) for each in SECTIONS}
    return Contents(asdict(document.event), sections)


@cache
def _document_type() -> Any:
    def row_type(section: Section) -> Any:
        columns = [(field.name, _type_of(field)) for field in section.fields]
        return msgspec.defstruct(section.name, columns)

    lists = [(each.name, list.__class_getitem__(row_type(each))) for each in SECTIONS]
    return msgspec.defstruct("document", [("event", row_type(SETTINGS)), *lists])


def _type_of(field: models.Field[Any, Any]) -> Any:
    kind = next(kind for column, kind in _TYPES if isinstance(field, column))
    return kind | None if field.null else kind


def _check_rows(section: Section, rows: list[Row], sizes: Mapping[Any, int]) -> None:
    for field in section.fields:
        if isinstance(field, models.JSONField):
            continue
        for value in {row[field.name] for row in rows} - {None, ""}:
            try:
                _check(field, value, sizes)
            except ValidationError as error:
                where = f"{section.name}, {field.name} “{str(value)[:40]}”"
                raise FileFormatError(f"In {where}: {error.messages[0]}") from error


def _check(field: models.Field[Any, Any], value: Any, sizes: Mapping[Any, int]) -> None:
    if field.related_model and value >= sizes[field.related_model]:
        raise ValidationError("There is no such row.")
    if isinstance(value, datetime) and not 1900 <= value.year <= 2300:
        raise ValidationError("That year cannot be meant.")
    if field.choices and value not in dict(field.flatchoices):
        raise ValidationError("That is none of the choices.")
    if isinstance(field, models.CharField) and re.search("[\r\n]", value):
        raise ValidationError("That must be one line.")
    field.run_validators(value)

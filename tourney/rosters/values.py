"""One spelling for each kind of cell. Each function raises `PairingError` if it has none."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from pairing.errors import PairingError
from pairing.formats.text import unambiguous_date
from pairing.initial_order import TITLES
from tourney import limits
from tourney.text import folded

_BLANKS = frozenset({"", "-", "--", "–", "—", "?", "n/a", "#n/a", "none", "null"})
_UNRATED = frozenset({"unrated", "unr", "unr.", "ur", "nr", "ug"})
_SEXES = dict.fromkeys(["m", "male", "man", "boy"], "m") | dict.fromkeys(
    ["w", "f", "female", "woman", "girl"], "w"
)
_NO_SEX_TO_REPORT = frozenset({"x", "d", "other", "non-binary", "nonbinary", "prefer not to say"})
_EMAIL = re.compile(r"[^\s@<>,;]+@(?:[^\s@<>,;.]+\.)+[^\s@<>,;.]{2,}")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,3}(?:[ ,.'’][0-9]{3})+|[0-9]+)(?:[.,]0+)?")
_EXPONENT = re.compile(r"[0-9][.,][0-9]+E\+?[0-9]{1,2}", re.IGNORECASE)
_DAY_ZERO = date(1899, 12, 30)  # A spreadsheet holds a date as the days since then.
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})[/-]([0-9]{1,2})[/-]([0-9]{4})")
_TIME_OF_DAY = re.compile(r"[ T][0-9]{1,2}:[0-9]{2}.*")


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def email(text: str) -> str:
    address = text.lower().removeprefix("mailto:").removesuffix(">").rpartition("<")[2]
    if not _EMAIL.fullmatch(address):
        raise PairingError(f"“{text}” is not an email address.")
    return address


def rating(text: str) -> int | None:
    if text.lower() in _UNRATED:
        return None
    digits = text.removeprefix("-")  # Go ratings run below zero.
    if _EXPONENT.fullmatch(digits):
        digits = f"{Decimal(digits.replace(',', '.')).normalize():f}"
    number = _whole_number(digits)
    if number is None or number > limits.RATING:
        raise PairingError(f"The rating “{text}” is not a whole number up to {limits.RATING}.")
    return (-number if text.startswith("-") else number) or None


def title(text: str) -> str:
    if text.upper() not in TITLES:
        raise PairingError(f"The title “{text}” is not one of {', '.join(TITLES)}.")
    return text.upper()


def federation(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}", text):
        raise PairingError(f"The federation “{text}” is not a code such as NED.")
    return text.upper()


def member_id(text: str) -> str:
    if _EXPONENT.fullmatch(text):
        raise PairingError(f"The id “{text}” has lost digits. Format its column as text.")
    return plain_id(text)


def plain_id(text: str) -> str:
    """Spreadsheets drop the zeros at the start of a number, so they never count."""
    number = _whole_number(text)
    return text.upper() if number is None else str(number or "")


def sex(text: str) -> str:
    if text.lower() in _NO_SEX_TO_REPORT:
        return ""
    if text.lower() not in _SEXES:
        raise PairingError(f"The sex “{text}” is not m, w or f.")
    return _SEXES[text.lower()]


def born(text: str, *, day_first: bool | None = None) -> str:
    """A year, or YYYY/MM/DD."""
    year = _whole_number(re.sub(r"[./-]00[./-]00$", "", text))
    if year is not None and 1850 < year < 2200:
        return str(year)
    if serial := re.fullmatch(r"([1-6][0-9]{4})(?:[.,]0+)?", text):
        return f"{_DAY_ZERO + timedelta(int(serial[1])):%Y/%m/%d}"
    day = _TIME_OF_DAY.sub("", text)
    if day_first is not None:
        day = _DAY_AND_MONTH.sub(r"\3-\2-\1" if day_first else r"\3-\1-\2", day)
    found = unambiguous_date(day)
    if found is None:
        raise PairingError(f"The date of birth “{text}” is unclear. Write it as YYYY-MM-DD.")
    return found.isoformat().replace("-", "/")


def is_day_first(dates: Iterable[str]) -> bool | None:
    """Which way round a column's dates are, if those with a day past the 12th all agree."""
    found = (_DAY_AND_MONTH.match(text) for text in dates)
    numbers = [(int(each[1]), int(each[2])) for each in found if each]
    orders = {first > second for first, second in numbers if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def categories(text: str) -> str:
    names: dict[str, str] = {}
    for name in filter(None, map(str.strip, re.split("[,;]", text))):
        names.setdefault(folded(name), name)
    return ", ".join(names.values())


def _whole_number(text: str) -> int | None:
    """With or without separators of thousands, and zeros after the point."""
    found = _WHOLE_NUMBER.fullmatch(text)
    return int(re.sub(r"[^0-9]", "", found[1])) if found else None

"""One spelling for a person's name, however the list has it."""

import re

from pairing.formats.export import PARTICLES, name_parts

_NUMERALS = frozenset({"ii", "iii", "iv"})
_SUFFIXES = _NUMERALS | {"jr", "sr"}


def clean_name(text: str) -> str:
    """Such as "SMITH, John", which becomes "John Smith". Mixed case is taken as meant."""
    given, last, suffixes = _parts(text)
    words = [*given, *last, *suffixes]
    is_one_case = text.isupper() or text.islower()
    return " ".join(
        _recased(word, is_inner=0 < place < len(words) - 1)
        if is_one_case or _is_shouted(word, is_first=place == 0)
        else word
        for place, word in enumerate(words)
    )


def surname_of(text: str, name: str) -> str:
    """The surname that a comma marks, where the text's clean `name` would suggest another."""
    given, last, _ = _parts(text)
    surname = " ".join(name.split()[len(given) :][: len(last)])
    return surname if given and surname != name_parts(name)[0] else ""


def _parts(text: str) -> tuple[list[str], list[str], list[str]]:
    """The words after the first comma, those before it, and suffixes such as "Jr"."""
    parts = [part.strip() for part in text.replace("’", "'").split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if part.lower().rstrip(".") in _SUFFIXES]
    names = [part for part in parts if part not in suffixes]
    return " ".join(names[1:]).split(), " ".join(names[:1]).split(), suffixes


def _is_shouted(word: str, *, is_first: bool) -> bool:
    """Two capitals at the start of a name are more likely initials."""
    return word.isupper() and (len(word) > 2 or not is_first)


def _recased(word: str, *, is_inner: bool) -> str:
    lower = word.lower()
    if lower in _NUMERALS:
        return word.upper()
    if is_inner and lower in PARTICLES:
        return lower
    if any(map(str.isdigit, word)):
        return word  # A handle, not a name.
    return re.sub(r"\bMc(\w)", lambda found: "Mc" + found[1].upper(), word.title())

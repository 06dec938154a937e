"""Tidying, comparing and listing what people typed."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.text import get_text_list

# Joiners are left alone: Persian names and emoji need them.
_DIRECTION_MARKS = dict.fromkeys(
    [0x061C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF]
)
_LETTERS_WITHOUT_A_BASE = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae"})
# Control characters, and what UTF-8 or XML cannot hold.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Normalising a run of accents takes quadratic time, so long text is taken in pieces.
_PIECE = re.compile(".{1,250}")


def one_line(text: str) -> str:
    """The text with single spaces, and no control characters or direction marks."""
    spaced = _NOT_TEXT.sub(" ", text)
    composed = _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), spaced)
    return " ".join(composed.translate(_DIRECTION_MARKS).split())


def folded(text: str) -> str:
    """The text without case or accents, for searching and sorting."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS_WITHOUT_A_BASE)
    return "".join(char for char in letters if not unicodedata.combining(char))


def surname_first(name: str, surname: str) -> str:
    """Such as “García Lorca, Federico”. A name that lacks the surname, or has a comma, stays."""
    before, found, after = f" {name} ".rpartition(f" {surname} ")
    given = f"{before} {after}".strip()
    return f"{surname}, {given}" if found and given and "," not in name else name


def mailbox_of(address: str) -> str:
    """The same for the spellings that providers deliver together: A.na+cup@ and ana@."""
    local, _, domain = address.casefold().rpartition("@")
    return f"{re.sub(r'\W', '', local.partition('+')[0])}@{domain}"


def listed(items: Sequence[object], at_most: int = 20) -> str:
    """Such as “1, 2 and 5”. A long list ends in “and 30 more”."""
    words = [str(item) for item in items[:at_most]]
    if len(items) > at_most:
        words.append(f"{len(items) - at_most} more")
    return str(get_text_list(words, "and"))


def counted(number: int, noun: str) -> str:
    """Such as “1 game” or “31 games”."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"

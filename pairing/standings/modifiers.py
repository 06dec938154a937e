"""The modifiers that may follow a tie-break's code, as in `BH/C1` (C.07 Article 14)."""

import re

from pairing.errors import PairingError
from pairing.standings.criterion import Criterion

_EXAMPLES = {word[0]: word for word in ("C1", "M1", "L+1", "F", "P", "U1400", "W", "R")}
_SYNTAX = r"[CM][1-9]|L[+-]?[0-9]{1,2}|U[0-9]{1,4}|[FPWR]"


def modified(base: Criterion, words: list[str]) -> Criterion:
    """The tie-break with these modifiers, under a code and a name that say so."""
    allowed = [letter for letter in _EXAMPLES if letter in base.takes + "R"]
    for word in words:
        if not re.fullmatch(_SYNTAX, word) or word[0] not in allowed:
            examples = ", ".join(f"/{_EXAMPLES[letter]}" for letter in allowed)
            raise PairingError(f"{base.name} has no modifier “/{word}”. It takes {examples}.")
    if len({word[0].replace("M", "C") for word in words}) < len(words):
        raise PairingError(f"The modifiers in “{'/'.join([base.id, *words])}” repeat or clash.")
    for word in sorted(words, key=lambda word: allowed.index(word[0])):
        base = _apply(base, word)
    return base


def _apply(base: Criterion, word: str) -> Criterion:
    letter, number = word[0], int(word[1:] or 0)
    but = base.modifiers._replace
    some = "" if number == 1 else f"{number} "
    match letter:
        case "C":
            modifiers, label = but(cut_low=number), f"cut {number}"
            clause = f"without the {some}least significant"
        case "M":
            modifiers, label = but(cut_low=number, cut_high=number), f"median {number}"
            clause = f"without the {some}least and the {some}most significant"
        # FIDE's unsigned L1 is a step of half a point, and no limit is as low as 9%.
        case "L" if word[1].isdigit() and number >= 10:
            modifiers, label = but(limit_percent=number), f"limit {number}%"
            clause = f"but with that limit at {number}%"
        case "L":
            modifiers, label = but(limit_halves=number), f"limit {number / 2:+g}"
            clause = f"but with that limit moved by {number / 2:+g}"
        case "F":
            modifiers, label, clause = but(fore=True), "fore", "by their Fore Buchholz"
        case "P":
            modifiers, label = but(forfeits_played=True), "forfeits as played"
            clause = "counting forfeits as games played"
        case "U":
            modifiers, label = but(stand_in_rating=number), f"unrated as {number}"
            clause = f"taking unrated players as {number}"
        case "W":
            modifiers, label = but(by_wins=True), "by wins"
            clause = "counting wins in place of McMahon scores"
        case _:
            modifiers, label, clause = base.modifiers, "reversed", "but in reverse order"
    return base._replace(
        id=f"{base.id}/{word}",
        name=f"{base.name}, {label}",
        heading=f"{base.heading}/{word}",
        summary=f"{base.summary.removesuffix('.')}, {clause}.",
        modifiers=modifiers,
        reverse=letter == "R",
    )

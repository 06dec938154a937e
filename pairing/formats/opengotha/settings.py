"""OpenGotha's parameters as Tourney's. A default is what OpenGotha takes for a missing value."""

import re
from typing import Any

from pairing.errors import FileFormatError, PairingError
from pairing.formats.opengotha.document import Document, Element
from pairing.go.bands import Band, bands_down_to
from pairing.go.ranks import level
from pairing.go.rules import GoRules

_SCORES = ("MMS", "NBW")
_SUMS = re.compile(r"(SOS|SOSOS|SODOS|CUSS)([MW])((?<=^SOS.)-[12])?")
_OTHERS = {"NBW": "NBW", "RANK": "go-rank", "RATING": "go-rating", "DC": "DC", "SDC": "DC"}
_SEEDINGS = {"SPLITANDFOLD": "fold", "SPLITANDSLIP": "slide", "SPLITANDRANDOM": "random"}
_FLOATERS = {"TOP": "top", "MID": "middle", "BOT": "bottom"}


def ranking(document: Document, warnings: list[str]) -> tuple[str, tuple[str, ...]]:
    """The scorer, which is the first score among the criteria, and the tie-breaks after it."""
    elements = sorted(document.all("PlacementCriterion"), key=lambda each: each.whole("number", 0))
    names = [name for each in elements if (name := each.text("name").upper()) not in ("", "NULL")]
    scorer = next((name for name in names if name in _SCORES), "MMS")
    first = names.index(scorer) if scorer in names else 0
    warnings += [
        f"The file ranks by {name[:40]} before the score, but Tourney ranks by the score first."
        for name in names[:first]
    ]
    codes = []
    for name in dict.fromkeys(name for name in names[first:] if name != scorer):
        if code := _code(name, swiss=scorer == "NBW"):
            codes.append(code)
        else:
            warnings.append(f"Tourney lacks the criterion {name[:40]} in such an event.")
        if code == "DC":
            warnings.append(
                f"The criterion {name} becomes direct comparison by the EGF's rule, "
                "which may order tied players differently."
            )
    return scorer, tuple(codes)


def _code(name: str, *, swiss: bool) -> str | None:
    """OpenGotha has each sum twice: of McMahon scores (M), and of wins (W)."""
    match = _SUMS.fullmatch(name)
    if match is None:
        return _OTHERS.get(name)
    code, of_wins = match[1] + (match[3] or ""), match[2] == "W"
    if swiss:
        return code if of_wins else None
    return f"{code}/W" if of_wins else code


def rules(document: Document, *, swiss: bool) -> GoRules:
    options = (
        _scoring(document.one("GeneralParameterSet"))
        | _pairing(document.one("PairingParameterSet"))
        | _handicaps(document.one("HandicapParameterSet"))
    )
    try:
        return GoRules(swiss=swiss, **options)
    except PairingError as error:
        raise FileFormatError(f"The file's settings cannot be used. {error}") from None


def _scoring(general: Element) -> dict[str, Any]:
    try:
        komi = float(general.text("komi").replace(",", ".") or 7.5)
    except ValueError:
        raise general.unexpected("komi", "a number") from None
    return {
        "bar": general.rank("genMMBar", "4d"),
        "floor": general.rank("genMMFloor", "20k"),
        "zero": general.rank("genMMZero", "30k"),
        "absence_halves": general.whole("genMMS2ValueAbsent", 0),
        "bye_halves": general.whole("genMMS2ValueBye", 0),
        "absence_win_halves": general.whole("genNBW2ValueAbsent", 0),
        "bye_win_halves": general.whole("genNBW2ValueBye", 0),
        "rounding": "unplayed" if general.flag("genRoundDownNBWMMS", default=True) else "none",
        "unplayed_as_half": general.flag("genCountNotPlayedGamesAsHalfPoint", default=False),
        "komi": komi,
    }


def _pairing(pairing: Element) -> dict[str, Any]:
    return {
        "early_rounds": pairing.whole("paiMaLastRoundForSeedSystem1", 2),
        "early_seeding": pairing.choice("paiMaSeedSystem1", _SEEDINGS, "random"),
        "seeding": pairing.choice("paiMaSeedSystem2", _SEEDINGS, "fold"),
        "float_down_from": pairing.choice("paiMaDUDDUpperMode", _FLOATERS, "middle"),
        "float_up_from": pairing.choice("paiMaDUDDLowerMode", _FLOATERS, "middle"),
        "keep_apart": "below-top" if pairing.whole("paiSeAvoidSameGeo", 1) else "nobody",
        "top_rank": pairing.rank("paiSeRankThreshold", "4d"),
        "club_gap": pairing.whole("paiSePreferMMSDiffRatherThanSameClub", 3),
        "country_gap": pairing.whole("paiSePreferMMSDiffRatherThanSameCountry", 1),
    }


def _handicaps(handicaps: Element) -> dict[str, Any]:
    return {
        "max_handicap": handicaps.whole("hdCeiling", 9),
        "handicap_reduction": handicaps.whole("hdCorrection", 1),
        "handicap_by": "score" if handicaps.flag("hdBasedOnMMS", default=True) else "rank",
        "no_handicap_from": handicaps.rank("hdNoHdRankThreshold", "1d"),
        "even_at_bar": False,
    }


def bands(document: Document) -> tuple[Band, ...]:
    """OpenGotha's categories."""
    limits = [level(each.rank("lowerLimit", "30k")) for each in document.all("Category")]
    return bands_down_to(limits) if limits else ()


def time_control(general: Element) -> str:
    value = general.text
    overtime = {
        "STDBYOYOMI": f", then {value('stdByoYomiTime')} s a move",
        "CANBYOYOMI": f", then {value('nbMovesCanTime')} moves in {value('canByoYomiTime')} s",
        "FISCHER": f", plus {value('fischerTime')} s a move",
    }.get(value("complementaryTimeSystem").upper(), "")
    return f"{value('basicTime')} min{overtime}" if value("basicTime") else ""

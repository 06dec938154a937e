"""What the directives of a register do, and the directives that say what an event is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pairing.errors import PairingError
from pairing.formats.event_file import EventFile
from pairing.formats.export import go_rules
from pairing.formats.limits import MAX_ROUNDS
from pairing.formats.tde.lines import Directive
from pairing.formats.text import american_date
from pairing.go.bands import Band, band_between, bands_down_to, even_bands
from pairing.go.ranks import from_aga, level, looks_like_rank, parse_rank
from pairing.go.rules import GoRules
from pairing.standings import DEFAULT_TIEBREAKS, tiebreak_named
from pairing.state import Player

_KOMI = {"AGA": 7.5, "ING": 7.5, "CHINESE": 7.5, "JAPANESE": 6.5, "KOREAN": 6.5, "NZ": 7.0}
_HANDICAPS: dict[str, dict[str, Any]] = {
    "": {},
    "MIN": {"max_handicap": 0, "keep_apart": "nobody"},
    "MAX": {
        "handicap_by": "rank",
        "handicap_reduction": 0,
        "no_handicap_from": "9d",
        "even_at_bar": False,
    },
}
_DAY = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}")
_MOST_BANDS = 100


@dataclass(slots=True)
class Header:
    """The effect of a register's directives. OPTION and TIEBREAKS are Tourney's own."""

    name: str = ""
    rounds: int | None = None
    rules: str = ""
    handicaps: str = ""
    dates: tuple[str, str] = ("", "")
    round_robin: bool = False
    bands: list[Band] = field(default_factory=list)
    band_count: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    tiebreaks: tuple[str, ...] = DEFAULT_TIEBREAKS["mcmahon"]

    def apply(self, directive: Directive) -> None:
        """Raises `PairingError` for a value that a known directive cannot have."""
        key, value = directive.key, directive.value.partition("#")[0].strip()
        match key:
            case "TOURNEY":
                self.name = directive.value
            case "ROUNDS":
                self.rounds = whole(value, "ROUNDS", MAX_ROUNDS)
            case "RULES":
                self.rules = value
            case "HANDICAPS":
                self.handicaps = _one_of(key, value, ("MAX", "MIN"))
            case "DATE":
                days = [day[0] for day in _DAY.finditer(value)] or [value]
                self.dates = days[0], days[-1]
            case "PAIR":
                self.round_robin = _one_of(key, value, ("BEST", "ROUND_ROBIN")) != "BEST"
            case "FORCE_ROUND_ROBIN" | "NO_ROUND_ROBIN":
                self.round_robin = key == "FORCE_ROUND_ROBIN"
            case "TIEBREAKS":
                self.tiebreaks = tuple(tiebreak_named(code).id for code in words_of(value))
            case _:
                self._accumulate(key, words_of(value))

    def _accumulate(self, key: str, words: list[str]) -> None:
        if key == "BAND":
            ranks = [_rank(word) for word in words]
            if len(ranks) not in (1, 2):
                raise PairingError("BAND needs its strongest and weakest rank, as in BAND 6d 3d.")
            self.bands.append(band_between(ranks[0], ranks[-1]))
        elif key == "BANDS":
            self.band_count = whole(" ".join(words), key, _MOST_BANDS)
        elif key == "BAND_BREAKS" and words:
            self.bands += bands_down_to(level(_rank(word)) for word in words)
        elif key == "OPTION":
            name, *value = words or [""]
            self.options |= _option(name.lower(), " ".join(value).lower())

    def go_rules(self) -> GoRules:
        """A register names clubs so that their members are kept apart, whatever their rank."""
        komi = _KOMI.get(self.rules.upper(), GoRules().komi)
        implied = {"keep_apart": "everyone", "komi": komi} | _HANDICAPS[self.handicaps]
        return GoRules.of(implied | self.options)

    def bands_of(self, players: Sequence[Player]) -> tuple[Band, ...]:
        if self.bands or not self.band_count:
            return tuple(self.bands)
        return even_bands(players, self.band_count)


def words_of(value: str) -> list[str]:
    return value.partition("#")[0].replace(",", " ").split()


def whole(text: str, what: str, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or not 1 <= int(text) <= most:
        raise PairingError(f"{what} needs a number from 1 to {most}, not “{text[:40]}”.")
    return int(text)


def _one_of(key: str, value: str, choices: Sequence[str]) -> str:
    if value.upper() not in choices:
        raise PairingError(f"{key} must be {' or '.join(choices)}, not “{value[:40]}”.")
    return value.upper()


def _rank(word: str) -> str:
    if not looks_like_rank(word) and re.fullmatch(r"-?[1-9][0-9]?(\.[0-9]*)?", word):
        return from_aga(Decimal(word))[0]
    return parse_rank(word)


def _option(name: str, text: str) -> dict[str, Any]:
    value: object = {"true": True, "false": False}.get(text, text)
    if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,9})?", text):
        value = float(text) if "." in text else int(text)
    GoRules.of({"swiss": True, name: value})  # Checks it, but not against the other options.
    return {name: value}


type _Subject = tuple[Sequence[str], Callable[[Header], bool], list[str]]


def subjects(file: EventFile) -> Iterator[_Subject]:
    """For each thing that directives settle: their keys, whether a header has it as the event
    does, and the directives that would say so. The options are last, as the rest imply some.
    """
    state, name, rules = file.state, file.name, file.rules
    days = file.start_date, file.end_date or file.start_date
    is_table, total = file.system == "round-robin", state.total_rounds
    tiebreaks = file.tiebreaks
    yield ["TOURNEY"], lambda old: old.name == name, [f"TOURNEY {name}"] * bool(name)
    yield ["RULES"], lambda old: old.rules == rules, [f"RULES {rules}"] * bool(rules)
    yield ["ROUNDS"], lambda old: old.rounds == total, [f"ROUNDS {total}"] * bool(total)
    yield (
        ["DATE"],
        lambda old: _is_in_words(old.dates[0]) or tuple(map(american_date, old.dates)) == days,
        [f"DATE {' '.join(f'{day:%Y/%m/%d}' for day in dict.fromkeys(days))}"] if days[0] else [],
    )
    yield (
        ["PAIR", "FORCE_ROUND_ROBIN", "NO_ROUND_ROBIN"],
        lambda old: old.round_robin == is_table,
        ["PAIR ROUND_ROBIN"] * is_table,
    )
    yield (
        ["BAND", "BANDS", "BAND_BREAKS"],
        lambda old: old.bands_of(state.players) == tuple(file.bands),
        [f"BAND {strongest} {weakest}" for strongest, weakest in file.bands],
    )
    yield (
        ["TIEBREAKS"],
        lambda old: old.tiebreaks == tiebreaks,
        [f"TIEBREAKS {' '.join(tiebreaks)}"],
    )


def _is_in_words(date: str) -> bool:
    """Such a date was never taken over, so the event's own cannot be meant to replace it."""
    return bool(date) and american_date(date) is None


def option_directives(file: EventFile, old: Header) -> list[str] | None:
    """The OPTION directives that the event needs, or `None` if the old ones will do."""
    if file.system != "mcmahon":
        return None
    wanted = go_rules(file).options()
    implied = Header(rules=file.rules, handicaps=old.handicaps).go_rules().options()
    if implied | old.options == wanted:
        return None
    changed = {name: value for name, value in wanted.items() if value != implied[name]}
    return [f"OPTION {name} {str(value).lower()}" for name, value in changed.items()]

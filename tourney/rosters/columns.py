"""What a column holds, by its heading or, without one, by its cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from pairing.errors import PairingError
from pairing.go.ranks import parse_rank
from tourney.rosters import values
from tourney.rosters.grid import Line
from tourney.text import folded

MAX_CELL_LENGTH = 254
SAMPLE = 50
"""How many rows a guess looks at."""


class Field(StrEnum):
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    RATING = "rating"
    GO_RANK = "go_rank"
    TITLE = "title"
    FEDERATION = "federation"
    MEMBER_ID = "member_id"
    PIN = "pin"
    CLUB = "club"
    SEX = "sex"
    BORN = "born"
    CATEGORIES = "categories"

    @property
    def label(self) -> str:
        spelt_out = {Field.BORN: "Date of birth", Field.PIN: "EGD pin"}
        return spelt_out.get(self, self.replace("_", " ").capitalize())


CLEANERS: dict[Field, Callable[[str], object]] = {
    Field.EMAIL: values.email,
    Field.RATING: values.rating,
    Field.GO_RANK: parse_rank,
    Field.TITLE: values.title,
    Field.FEDERATION: values.federation,
    Field.MEMBER_ID: values.member_id,
    Field.PIN: values.member_id,
    Field.CLUB: str,
    Field.SEX: values.sex,
    Field.BORN: values.born,
    Field.CATEGORIES: values.categories,
}

# Without case, accents, spaces or punctuation. Of two columns for one field, the earlier word wins.
_WORDS = {
    Field.NAME: "fullname playername name names player players participant participants entrant "
    "attendee lastfirst lastnamefirstname firstandlastname spieler teilnehmer joueur nomprenom "
    "nom jugador nombre naam speler nome",
    Field.FIRST_NAME: "firstname firstnames givenname forename first vorname prenom voornaam",
    Field.LAST_NAME: "lastname surname familyname last nachname familienname nomdefamille "
    "apellido apellidos achternaam cognome",
    Field.EMAIL: "email emailaddress mail emailadresse courriel correo",
    Field.RATING: "rating elo rtg fiderating fideelo elofide standardrating rtgi irtg gor "
    "nationalrating rtgn nrtg uscfrating ecfrating dwz",
    Field.GO_RANK: "gorank rank grade strength level rang",
    Field.TITLE: "fidetitle title tit titel titre titulo",
    Field.FEDERATION: "federation fed country nation nationality land pays pais",
    Field.MEMBER_ID: "fideid idfide fideno fidenumber memberid membernumber membershipnumber "
    "membershipid agaid aganumber uscfid ecfcode playerid idnumber id",
    Field.PIN: "egfpin egdpin pin",
    Field.CLUB: "club clubname clubcity team school verein",
    Field.SEX: "sex gender geschlecht sexe sexo",
    Field.BORN: "dateofbirth birthdate born dob birthday birth bday yearofbirth birthyear "
    "geburtsdatum datedenaissance fechadenacimiento geboortedatum",
    Field.CATEGORIES: "categories category prizecategory agegroup kategorie categorie categoria",
}
_MEANINGS = {
    word: (field, place)
    for field, words in _WORDS.items()
    for place, word in enumerate(words.split())
}
# "Rank" may be a place in a list, "Title" may be Mrs, and "Country" may be spelled out.
_NEEDS_PROOF = (Field.GO_RANK, Field.TITLE, Field.FEDERATION)
_PLAIN_TO_SEE = (Field.EMAIL, Field.GO_RANK, Field.RATING)


def by_headings(headings: Sequence[str]) -> dict[Field, int]:
    """The column of each field that has a heading."""
    found = ((*meaning, n) for n, text in enumerate(headings) if (meaning := _meaning(text)))
    mapping: dict[Field, int] = {}
    for field, _, column in sorted(found):
        mapping.setdefault(field, column)
    return mapping


def guess_mapping(headings: Sequence[str], lines: Sequence[Line]) -> dict[Field, int]:
    """By the headings if any are known, and otherwise by what the cells look like."""
    mapping = by_headings(headings)
    if not mapping:
        return by_cells(lines)
    for field in _NEEDS_PROOF:
        if field in mapping and not _holds(field, _filled(lines, mapping[field])):
            del mapping[field]
    if Field.MEMBER_ID in mapping and _counts_rows(_filled(lines, mapping[Field.MEMBER_ID])):
        del mapping[Field.MEMBER_ID]
    halves = {Field.FIRST_NAME, Field.LAST_NAME}
    if Field.NAME in mapping and len(missing := halves - mapping.keys()) == 1:
        mapping[missing.pop()] = mapping.pop(Field.NAME)  # As in "Name" and "Surname".
    return mapping


def by_cells(lines: Sequence[Line]) -> dict[Field, int]:
    """Addresses, ranks and ratings show what they are. The first other words are the name."""
    mapping: dict[Field, int] = {}
    words: dict[int, list[str]] = {}
    for column in range(max((len(line.cells) for line in lines[:SAMPLE]), default=0)):
        cells = _filled(lines, column)
        if not cells or _counts_rows(cells):
            continue
        if field := next((each for each in _PLAIN_TO_SEE if _holds(each, cells)), None):
            mapping.setdefault(field, column)
        elif _mostly(any(map(str.isalpha, cell)) for cell in cells):
            words[column] = cells
    if not words:
        return mapping
    first = min(words)
    if first + 1 in words and _mostly(" " not in cell for cell in words[first]):
        return mapping | {Field.FIRST_NAME: first, Field.LAST_NAME: first + 1}
    return mapping | {Field.NAME: first}


def fits(field: Field, cell: str) -> bool:
    try:
        CLEANERS[field](cell[:MAX_CELL_LENGTH])
    except PairingError:
        return False
    return True


def _meaning(heading: str) -> tuple[Field, int] | None:
    """A form's question, such as "Your name (required)", means what its main words do."""
    words = re.sub(r"\(.*?\)|^your ", "", folded(heading[:MAX_CELL_LENGTH]))
    return _MEANINGS.get("".join(filter(str.isalnum, words)))


def _filled(lines: Sequence[Line], column: int) -> list[str]:
    cells = (line.cell(column) for line in lines[:SAMPLE])
    return [cell for cell in cells if not values.is_blank(cell)]


def _holds(field: Field, cells: Sequence[str]) -> bool:
    return _mostly(fits(field, cell) for cell in cells)


def _mostly(answers: Iterable[bool]) -> bool:
    return sum(1 if answer else -1 for answer in answers) >= 0


def _counts_rows(cells: Sequence[str]) -> bool:
    """1, 2, 3 and so on say where a row is in this list, and nothing about who it is."""
    numbers = (re.sub(r"[.,]0*$", "", cell) for cell in cells)
    return bool(cells) and all(text == str(n) for n, text in enumerate(numbers, 1))

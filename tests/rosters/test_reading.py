import csv
import re
from datetime import date
from functools import partial
from io import BytesIO, StringIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pairing.errors import FileFormatError, TooLargeError
from tests.support import archives
from tourney.rosters import MAX_BYTES, Field, RosterRow, entries, read_sheet

HEADER = ["Name", "Email", "Rating", "FIDE id", "Club", "Born"]
ROWS = [
    ["José Núñez", "jose@example.org", 1800, 2200123, "Peña, Cádiz", date(1990, 4, 8)],
    ["Anne van der Berg", "", 2105, "", "", date(2001, 12, 25)],
    ["Siobhán O'Brien-McKay", "s@example.org", "", 77, "Cork", ""],
]
PLAYERS = [
    RosterRow(
        0,
        "José Núñez",
        "jose@example.org",
        1800,
        member_id="2200123",
        club="Peña, Cádiz",
        born="1990/04/08",
    ),
    RosterRow(0, "Anne van der Berg", rating=2105, born="2001/12/25"),
    RosterRow(0, "Siobhán O'Brien-McKay", "s@example.org", member_id="77", club="Cork"),
]


def text_of(rows, separator=","):
    file = StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


workbook = partial(archives.workbook, first_column=1)


def edited(data, edit):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)))
    return file.getvalue()


def read(data, encoding=None):
    sheet = read_sheet(data.encode() if isinstance(data, str) else data, encoding)
    return entries(sheet, sheet.mapping)


def players(data):
    return [row._replace(number=0) for row in read(data)]


def names(data, encoding=None):
    return [row.name for row in read(data, encoding)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_separator_and_encoding_under_a_title_gives_the_same_players(separator, encoding):
    rows = [
        ["Spring Open; entries, 2027"],
        [],
        HEADER,
        ROWS[0],
        [""] * 6,
        HEADER,
        *ROWS[1:],
        ["Total"],
    ]
    data = text_of(rows, separator).encode(encoding)
    assert players(data) == PLAYERS
    assert [row.number for row in read(data)] == [4, 7, 8]


@pytest.mark.parametrize("top", ["Friday at Joe's\n\n", "Spring Open\n", "Friday 2027\n"])
@pytest.mark.parametrize("rest", ["Ann Lee\nBob Roe", "Ann Lee,1800\nBob Roe"])
def test_a_title_above_bare_names_is_never_taken_for_a_player(top, rest):
    title, *rows = read(f"{top}{rest}".encode())
    assert "This looks like a title" in title.errors[0]
    assert [(row.name, row.errors) for row in rows] == [("Ann Lee", ()), ("Bob Roe", ())]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Lee\nBob,Roe",
        "sep=;\nAnn;Lee\nBob;Roe",
        "Lee, Ann\nRoe,Bob",
        "Ann Lee,Hub\nBob Roe,Hex",
        "Ann Lee,33000\nBob Roe,34000",
        "Ann Lee\n\nBob Roe",
    ],
)
def test_a_list_with_no_headings_gives_just_the_names(text):
    assert [(row.name, row.errors) for row in read(text.encode())] == [
        ("Ann Lee", ()),
        ("Bob Roe", ()),
    ]


def test_a_workbook_gives_the_same_players_from_its_first_sheet_with_names():
    data = workbook([["Read me first"]], [["Spring Open"], [], HEADER, *ROWS])
    assert players(data) == PLAYERS
    assert [row.number for row in read(data)] == [4, 5, 6]


def test_other_spellings_give_the_same_players():
    text = (
        "Date of Birth;ELO;PLAYER;E-mail (optional);fide_id;VEREIN\n"
        "08/04/1990;1800.0;NÚÑEZ, Jose\u0301; Jose@Example.org\u200f;2200123.0;Peña, Cádiz\n"
        "25/12/2001;2.105;van der berg, anne;-;0;\n"
        ";unrated;SIOBHÁN  O’BRIEN-MCKAY;S <s@example.org>;00077;Cork\n"
    )
    assert players(text) == PLAYERS


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nBen Okri",
        "Lovelace, Ada\r\nOkri, Ben\r\n",
        '"Lovelace, Ada"\r"Okri, Ben"',
        "Club night\n\nName\nLovelace, Ada\nOkri, Ben",
        "Ada\tLovelace\nBen\tOkri",
        "1,Ada Lovelace,1800\n2,Ben Okri,1700",
        "Surname,Name\nLovelace,Ada\nOkri,Ben",
        "Nom;Prénom\nLOVELACE;Ada\nOKRI;Ben",
        "Pelaaja,Vahvuus\nAda Lovelace,1800\nBen Okri,1700",
        "sep=;\nName;Club\nAda Lovelace;\nBen Okri;",
    ],
)
def test_names_are_found_with_any_header_or_none(text):
    assert names(text) == ["Ada Lovelace", "Ben Okri"]


def test_without_a_header_the_cells_show_what_they_are():
    sheet = read_sheet(b"a@example.org\tAda Lovelace\t3 dan\t2300\n\tBen Okri\t12K\t900")
    assert sheet.headings == ("", "", "", "")
    assert sheet.mapping == {"email": 0, "name": 1, "go_rank": 2, "rating": 3}
    assert [row.go_rank for row in entries(sheet, sheet.mapping)] == ["3d", "12k"]


def test_headings_that_mean_something_else_here_are_not_mapped():
    sheet = read_sheet(b"ID,Rank,Title,Name,Country\n1,1,Mrs,Ada,England\n2,2,Mr,Ben,Nigeria")
    assert sheet.mapping == {"name": 3}


def test_the_organiser_can_choose_other_columns_and_another_encoding():
    sheet = read_sheet("Name,Handle\nЮрий,xX_yuri9".encode("cp1251"), "cp1251")
    assert entries(sheet, {Field.NAME: 1, Field.CLUB: 0}) == [RosterRow(2, "xX_yuri9", club="Юрий")]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("King, Martin, Jr.", "Martin King Jr."),
        ("HENRY FORD III", "Henry Ford III"),
        ("JJ deWitt", "JJ deWitt"),
        ("LI, Wei", "Wei Li"),
        ("李伟", "李伟"),
        ("=1+1", "=1+1"),
    ],
)
def test_a_name_keeps_what_was_meant(typed, name):
    assert names(f"Name\n{typed}") == [name]


@pytest.mark.parametrize(
    ("text", "name", "surname"),
    [
        ('Name\n"GARCÍA LORCA, Federico"', "Federico García Lorca", "García Lorca"),
        ("First name;Last name\nFederico;García Lorca", "Federico García Lorca", "García Lorca"),
        ('Name\n"King, Martin, Jr."', "Martin King Jr.", "King"),
        ('Name\n"van Dam, Mary Ann"', "Mary Ann van Dam", ""),
        ("Name\nFederico García Lorca", "Federico García Lorca", ""),
        ("First name;Last name\n;García Lorca", "García Lorca", ""),
    ],
)
def test_a_surname_is_kept_where_the_name_alone_would_mislead(text, name, surname):
    assert [(row.name, row.surname) for row in read(text)] == [(name, surname)]


def test_each_row_has_all_of_its_own_errors():
    good, bad = read(
        "Name,Email,Rating,Sex,Born,Member id,Category\n"
        'Ada,,,F,1990,ab12,"U18; junior,u18"\n'
        ",ben@,18oo,q,08/04/1990,1.23E+11,"
    )
    assert good == RosterRow(
        2, "Ada", sex="w", born="1990", member_id="AB12", categories="U18, junior"
    )
    assert bad.errors == (
        "There is no name.",
        "“ben@” is not an email address.",
        "The rating “18oo” is not a whole number up to 9999.",
        "The id “1.23E+11” has lost digits. Format its column as text.",
        "The sex “q” is not m, w or f.",
        "The date of birth “08/04/1990” is unclear. Write it as YYYY-MM-DD.",
    )


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"", None, "no players"),
        (b"Name,Rating\n,\n", None, "no players"),
        (b'Name,Club\n"Ada,x\nBen,y', None, "The quote before “Ada,x” is never closed"),
        (b"\xd0\xcf\x11\xe0 and so on", None, "old .xls"),
        (b"PK\x03\x04 and so on", None, "damaged"),
        (b"Ren\xe9", "utf-8", "not text in utf-8"),
        (b"Ada", "klingon", "not text in klingon"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(data, encoding, message):
    with pytest.raises(FileFormatError, match=message):
        read_sheet(data, encoding)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "larger than 5 MB"),
        (lambda: b"Ada\n" * 10_000, "more than 9,999 players"),
        (lambda: b"Ada\n" * 100_000, "more than 20,000 rows"),
        (lambda: b"Ada\t" * 101, "more than 100 columns"),
        (lambda: edited(workbook(ROWS), lambda xml: xml + b" " * 4_000_000), "more than 20 MB"),
        (lambda: workbook([["x" * 30_000]] * 700), "unpacks to more than 20 MB"),
        (lambda: edited(workbook(ROWS), lambda xml: xml.replace(b'"B3"', b'"XFD1048576"')), "rows"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, message):
    with pytest.raises(TooLargeError, match=message):
        read_sheet(make())


def test_a_false_count_of_texts_is_ignored():
    def inflate(xml):
        return re.sub(rb'uniqueCount="\d+"', b'uniqueCount="99999999999999"', xml)

    assert players(edited(workbook([HEADER, *ROWS]), inflate)) == PLAYERS


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        place = rng.randrange(len(data))
        data[place : place + rng.randint(0, 3)] = rng.choice(
            [b"", b'"', b"9", b"\n", rng.randbytes(1)]
        )
    return bytes(data)


def test_a_mangled_file_gives_rows_or_a_clear_error():
    text, book = text_of([HEADER, *ROWS]).encode(), workbook([HEADER, *ROWS])
    outcomes = set()
    for seed in range(200):
        rng = Random(seed)
        inside = edited(book, lambda xml, rng=rng: mangled(xml, rng) if rng.random() < 0.2 else xml)
        for data in (mangled(text, rng), mangled(book, rng), inside):
            try:
                outcomes.add(bool(read(data)))
            except FileFormatError:
                outcomes.add("refused")
    assert outcomes == {True, "refused"}

from decimal import Decimal

import pytest

from pairing.errors import FileFormatError
from pairing.formats.tde import Comment, Directive, PlayerLine, normal_id, parse_line

ANN = PlayerLine("USA1", "Lee", "Ann", "4k")
but = ANN._replace


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## TOURNEY Spring Open", Directive("TOURNEY", "Spring Open")),
        ("  ##Rounds 4 # four\r", Directive("ROUNDS", "4 # four")),
        ("## Aga-rated", Directive("AGA-RATED")),
        ("# # ROUNDS 4", Comment("# ROUNDS 4")),
        ("### Section A", Comment("## Section A")),
        ("", Comment()),
        ("usa001\tLee,Ann\t4K", ANN),
        ("00123 Kim  Min Su 3d", PlayerLine("USA123", "Kim Min Su", "", "3d")),
        ("1 Lee, 4k", but(first_name="")),
        ("1 Lee, Jr., Bob 4 kyu", but(first_name="Jr., Bob")),
        ("1 Lee, Ann 3p", but(strength="3p")),
        ("1 Lee, Ann 0.0", but(strength=Decimal(0))),
        ("1 Lee, Ann -12", but(strength=Decimal(-12))),
        ("1 Lee, Ann 4k club = Foo Bar=Baz odd", but(club="Foo", flags=("BAR=Baz", "odd"))),
        ('1 Lee, Ann 4k CLUB="Go #1" bye', but(club="Go #1", flags=("BYE",))),
        ("1 Lee, Ann 4k # drop3, DROP5 late", but(flags=("DROP3", "DROP5"), comment="late")),
    ],
)
def test_a_line_is_read_as_directors_type_it(text, expected):
    assert parse_line(text) == expected
    if isinstance(expected, PlayerLine):
        assert parse_line(str(expected)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Lee, Ann 4k", "needs an id before the name"),
        ("Ann Lee 4k", "needs an id before the name"),
        ("TMP-1 Lee, Ann 4k", "“TMP-1” is not an id"),
        ("1 4k", "needs an id and then a last name"),
        ("1 Lee, Ann", "must be followed by a rank"),
        ("1 Lee, Bob 2 4k", "a second rank or rating, “4k”"),
        ("1 Lee, Ann 20d", "The rank 20d is not between 1d and 19d"),
        ("1 Lee, Ann 0.5", "The rating 0.5 is out of range"),
        ("1 Lee, Ann -100", "The rating -100 is out of range"),
        ("1 Lee, Ann 4k CLUB= DROP", "unclear if DROP is a flag or the value of CLUB"),
        ("1 " * 6000, "at most 10,000 characters"),
    ],
)
def test_a_line_that_could_be_misread_is_refused_with_its_place(text, cause):
    with pytest.raises(FileFormatError, match=rf"^register\.tde, line 7: .*{cause}"):
        parse_line(text, 7, "register.tde")


def test_ids_are_normalised():
    ids = ["usa001", "1", "x002", "U00A030", "0"]
    assert [normal_id(id_) for id_ in ids] == ["USA1", "USA1", "X2", "U0A30", "USA0"]

from datetime import date
from random import Random

import pytest

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats import aga_members
from pairing.formats.aga_members import Member
from pairing.state import Player
from tests.pairing.go.events import mangled

TABS = (
    "Lee,  Ann\t1001\tFull\t2.34567\t4/5/2026\tNYGC\tNY\t0.4\t1/1/2020\n"
    "Müller, Bob\t1002\tYouth\t\t12/31/2025\t\tCA\n"
    "Lee, Anna\t1003\tLife\t-12.5\n"
)
COLUMNS = (
    "Lee, Ann         1001 Full    2.34567  4/5/2026 NYGC NY\n"
    "Müller, Bob      1002 Youth   0.0    12/31/2025 none CA\n"
    "Lee, Anna        1003 Life  -12.5\n"
)
SAVED = TABS.replace("\t", ";").replace("2.3", "2,3").replace("-12", "−12").replace("01;", "01.0;")
MEMBERS = (
    Member("1001", "Lee, Ann", "Full", "2d", 2184, date(2026, 4, 5), "NYGC", "NY"),
    Member("1002", "Müller, Bob", "Youth", "", None, date(2025, 12, 31), "", "CA"),
    Member("1003", "Lee, Anna", "Life", "12k", 900),
)


@pytest.mark.parametrize("text", [TABS, COLUMNS, SAVED])
def test_every_layout_gives_the_same_members(text):
    members = aga_members.read(text.encode("utf-8-sig"))
    assert (members.members, members.warnings) == (MEMBERS, ())


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("usa01002", ["1002"]),
        ("ann lee", ["1001"]),
        ("MULLER", ["1002"]),
        ("Lee, A", ["1001", "1003"]),
        ("9", []),
        (" ", []),
    ],
)
def test_a_member_is_found_by_number_or_by_name(query, numbers):
    assert [member.number for member in aga_members.read(TABS.encode()).find(query)] == numbers


def test_an_unrated_member_leaves_the_rank_that_was_typed():
    filled = MEMBERS[1].fill(Player(9, rank="8k"))
    assert filled == Player(9, "Müller, Bob", member_id="1002", rank="8k")


def test_a_line_that_is_no_member_is_named():
    members = aga_members.read(f"Members\n{TABS}Roe\t5\tFull\tstrong\n".encode())
    assert members.members == MEMBERS
    assert members.warnings == (
        "Line 1 is left out: It has no member number after the name.",
        "Line 5 is left out: “strong” is not a rating.",
    )


def test_a_row_of_totals_is_no_member_and_a_null_is_no_part_of_a_name():
    members = aga_members.read(b"Roe, Cy\0\t5\tFull\t-2.5\nTotal\t5\t\t-2.5\n" + TABS.encode())
    assert [each.name for each in members.members[:2]] == ["Roe, Cy", MEMBERS[0].name]
    assert members.warnings == ("Line 2 is left out: It names no member.",)


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="20 MB"):
        aga_members.read(bytes(aga_members.MAX_BYTES + 1))


@pytest.mark.parametrize("text", [TABS, COLUMNS])
def test_a_mangled_list_gives_a_clear_error_or_members_who_can_be_found(text):
    rng = Random(0)
    for _ in range(200):
        try:
            members = aga_members.read(mangled(text.encode(), rng))
        except FileFormatError:
            continue
        assert members.find(members.members[-1].number) == [members.members[-1]]

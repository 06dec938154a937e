from pathlib import Path

import pytest

from tests.pairing.trf_text import player

WRONG_COLOURS_IN_ROUND_TWO = [
    "XXR 3",
    player(1, "3 w 1", "2 w 1"),
    player(2, "4 b 1", "1 b 0"),
    player(3, "1 b 0", "4 w 1"),
    player(4, "2 w 0", "3 b 0"),
]
SECOND_ROUND = (
    "in: Round #2\n"
    "  Checker pairings        Tournament pairings \n"
    "      2 -   1                  1 -   2\n"
    "\n"
)


def test_only_the_boards_that_differ_are_listed_and_that_is_no_failure(command):
    answer = command("--dutch in.trf -c", *WRONG_COLOURS_IN_ROUND_TWO)
    assert answer == (0, f"in: Round #1\n{SECOND_ROUND}\n", "")


def test_one_round_can_be_checked(command):
    assert command("in.trf -c 2", *WRONG_COLOURS_IN_ROUND_TWO).out == f"{SECOND_ROUND}\n"


@pytest.mark.parametrize("number", ["0", "3", "last"])
def test_a_round_that_is_not_in_the_file_is_refused(command, number):
    assert command(f"in.trf -c {number}", *WRONG_COLOURS_IN_ROUND_TWO) == (
        3,
        "",
        f"tourney-pair: There is no round {number} to check: the file has 2.\n",
    )


def test_a_wrong_bye_is_a_board_against_0(command):
    lines = [player(1, "3 w 1"), player(2, "0000 - U"), player(3, "1 b 0"), "152 W"]
    assert command("in.trf -c", *lines).out.splitlines()[2:4] == [
        "      1 -   2                  1 -   3",
        "      3 -   0                  2 -   0",
    ]


def test_an_impossible_round_is_reported_and_is_no_failure(command):
    answer = command("in.trf -c 2", player(1, "2 w 1", "2 b 1"), player(2, "1 b 0", "1 w 0"))
    assert answer == (0, "in: Round #2\nNo valid pairing exists for round 2.\n\n\n", "")


def test_the_checklist_has_a_table_for_each_round(command):
    command("in.trf -c -l", *WRONG_COLOURS_IN_ROUND_TWO)
    starts = [line.split("\t")[0] for line in Path("in.list").read_text().splitlines() if line]
    table = ["ID", " 1", " 2", " 3", " 4"]
    assert starts == ["Round #1", *table, "Round #2", *table]

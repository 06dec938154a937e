import pytest

from tests.pairing.trf_text import player

EVENT = [
    player(1, "3 w 1", "2 b =", name="Ash, Ann"),
    player(2, "7 b 1", "1 w =", name="Bob"),
    player(3, "1 b 0", "7 w 1", name="=1+1"),
    player(7, "2 w 0", "3 b 0", name="Zoë"),
]
COLUMNS = "rank,number,name,points,wins,draws,losses"


def test_the_table_is_csv_with_the_codes_as_typed_and_the_files_numbers(command):
    assert command("in.trf --standings bh,SB", *EVENT) == (
        0,
        f"{COLUMNS},bh,SB\n"
        '1,1,"Ash, Ann",1.5,1,1,0,2.5,1.75\n'
        "2,2,Bob,1.5,1,1,0,1.5,0.75\n"
        "3,3,'=1+1,1,1,0,1,1.5,0\n"
        "4,7,Zoë,0,0,0,2,2.5,0\n",
        "",
    )


@pytest.mark.parametrize(
    ("lines", "codes"),
    [
        (["202 WIN,SB"], "WIN,SB"),
        ([], "BH/C1,BH,SB,DE,WIN"),
        (["092 Round robin"], "DE,WIN,SB,KS"),
    ],
)
def test_without_codes_the_files_own_or_the_usual_ones_apply(command, lines, codes):
    assert command("in.trf --standings", *lines, *EVENT).out.startswith(f"{COLUMNS},{codes}\n")


def test_a_tie_break_that_cannot_apply_is_empty_and_explained(command):
    code, out, err = command("in.trf --standings ARO", *EVENT)
    assert (code, out.splitlines()[2]) == (0, "1,2,Bob,1.5,1,1,0,")
    assert err.startswith("tourney-pair: warning: ")


def test_an_unknown_code_is_refused_with_a_suggestion(command):
    assert command("in.trf --standings BHH", *EVENT) == (
        3,
        "",
        "tourney-pair: There is no tie-break called “BHH”. Did you mean “BH”?\n",
    )


def test_a_bye_in_the_next_round_does_not_count_yet_and_is_mentioned(command):
    _, out, err = command("in.trf --standings WIN", *EVENT, "240 H   3    7", "240 Z   3    2")
    assert out.splitlines()[-1] == "4,7,Zoë,0,0,0,2,0"
    assert err == (
        "tourney-pair: warning: The bye of player 7 (Zoë) in round 3 will count once that round "
        "is paired.\n"
    )

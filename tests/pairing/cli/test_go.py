from pathlib import Path

import pytest

from pairing.cli import run

REGISTER = "## ROUNDS 2\n11 Lee, Ann 1d\n12 Roe, Bob 4k\n13 Kim, Cy 9k\n"


@pytest.fixture(autouse=True)
def register(command):
    Path("register.tde").write_text(REGISTER)


def test_a_register_is_paired_by_mcmahon_with_a_list_for_the_wall(command):
    assert command("register.tde -p -l") == (0, "2\n1 2\n3 0\n", "")
    assert Path("register.list").read_text().splitlines()[1].split("\t")[:5] == [
        *("1", "Lee, Ann 1d", "Roe, Bob 4k", "3", "0.5")
    ]


def test_a_round_file_is_written_filled_in_and_ranked(command):
    assert command("--mcmahon register.tde -p 1.tde") == (0, "", "")
    text = Path("1.tde").read_text()
    assert text == "USA11 USA12 ? 3 0.5 # Lee, Ann : Roe, Bob\n# BYE: USA13\n"
    Path("1.tde").write_text(text.replace("?", "b"))
    assert command("register.tde --standings NBW,SOS").out.splitlines() == [
        "rank,number,name,points,wins,draws,losses,NBW,SOS",
        '1,1,"Lee, Ann",30,0,0,1,0,30',
        '2,2,"Roe, Bob",27,1,0,0,1,27',
        '3,3,"Kim, Cy",22,0,0,0,1,21',
    ]
    assert command("register.tde -c") == (0, "register: Round #1\n\n", "")


def test_a_new_round_is_never_written_over_an_earlier_one(command):
    Path("1.tde").write_text("11 12 w 3 0\n# BYE: 13\n")
    message = "tourney-pair: This is round 2, so its file is 2.tde, not 1.tde.\n"
    assert command("register.tde -p 1.tde") == (3, "", message)


def test_round_files_are_found_beside_the_register(command, capfd, tmp_path, monkeypatch):
    Path("1.tde").write_text("11 99 w 3 0\n")
    monkeypatch.chdir(tmp_path.parent)
    assert run([str(tmp_path / "register.tde"), "--standings"]) == 3
    assert capfd.readouterr().err == "tourney-pair: 1.tde, line 1: USA99 is not in the register.\n"


def test_a_generated_mcmahon_event_passes_its_own_check(command):
    assert command("--mcmahon -g -s 5 -o out.trf").code == 0
    code, out, _ = command("out.trf -c -s 5")
    assert (code, "Checker" in out, "Round #5" in out) == (0, False, True)

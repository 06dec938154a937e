import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from pairing.formats import trf
from pairing.systems import SYSTEMS
from tests.pairing.trf_text import file_of, newcomers, player

FIVE = ["XXR 5", *newcomers(5)]
ROUND_ONE = "3\n1 3\n4 2\n5 0\n"
ONE_GAME = [player(1, "2 w 1"), player(2, "1 b 0")]
AFTER_ROUND_ONE = [
    "XXR 5",
    player(1, "3 w 1"),
    player(2, "4 b ="),
    player(3, "1 b 0"),
    player(4, "2 w ="),
    player(5, "0000 - U"),
]


@pytest.mark.parametrize("arguments", ["in.trf -p", "--dutch in.trf -p", "in.trf --dutch -p"])
def test_the_pairing_goes_to_standard_output_with_the_bye_last(command, arguments):
    assert command(arguments, *FIVE) == (0, ROUND_ONE, "")


def test_the_pairing_goes_to_a_file(command):
    assert command("--dutch in.trf -p out.txt", *FIVE) == (0, "", "")
    assert Path("out.txt").read_bytes() == ROUND_ONE.encode()


def test_absent_players_are_not_listed(command):
    assert command("in.trf -p", *FIVE, "XXZ 2").out == "2\n1 4\n5 3\n"


def test_the_output_keeps_the_files_numbers(command):
    assert command("in.trf -p", "XXR 3", "XXC rank", player(9), player(4)).out == "1\n9 4\n"


def test_baku_keeps_the_top_half_together(command):
    assert command("in.trf -b -p", "XXR 5", *newcomers(8)).out == "4\n1 3\n4 2\n5 7\n8 6\n"


@pytest.mark.parametrize("flag", [*SYSTEMS, "double-round-robin"])
def test_every_system_has_a_flag(command, flag):
    code, out, _ = command(f"--{flag} in.trf -p", *FIVE)
    count, *numbers = out.split()
    assert (code, count, sorted(numbers)) == (0, "3", list("012345"))


def test_the_files_system_is_used_unless_a_flag_names_another(command):
    lines = ["192 BERGER_ROUNDROBIN", "142 3", *newcomers(4)]
    assert command("in.trf -p", *lines).out == "2\n1 4\n2 3\n"
    assert command("--dutch in.trf -p", *lines).out == "2\n1 3\n4 2\n"


def test_a_double_round_robin_goes_on_where_a_single_one_ends(command):
    assert command("--round-robin in.trf -p", *ONE_GAME).code == 1
    assert command("--double-round-robin in.trf -p").out == "1\n2 1\n"


def test_the_seed_decides_a_random_draw(command):
    first = command("--tiers in.trf -p -s 1", *newcomers(20))
    assert first == command("--tiers in.trf -p -s 1") != command("--tiers in.trf -p -s 2")


@pytest.mark.parametrize(("option", "path"), [("-l", "in.list"), ("-l my.txt", "my.txt")])
def test_the_checklist_has_a_row_for_each_player_in_scoregroups(command, option, path):
    assert command(f"in.trf -p {option}", *AFTER_ROUND_ONE).out == "3\n2 1\n5 4\n3 0\n"
    assert Path(path).read_text().replace("\t", "|").split("\n") == [
        "",
        "ID|Pts|--|Pref|C2|C14|C16|  Cur||R1|",
        "",
        " 1|1.0| W| (B)| Y|   |   | (2B)|| 3|",
        " 5|1.0|  |  A | N|  D|   | (4W)||  |",
        "",
        " 2|0.5| B| (W)| Y|   |   | (1W)|| 4|",
        " 4|0.5| W| (B)| Y|   |   | (5B)|| 2|",
        "",
        " 3|0.0| B| (W)| Y|   |   |(bye)|| 1|",
        "",
        "",
        "",
    ]


def test_a_warning_goes_to_standard_error(command):
    code, out, err = command("in.trf -p", "XXR 3", player(1, points="1.0"), player(2))
    assert (code, out) == (0, "1\n1 2\n")
    assert err.startswith("tourney-pair: warning: Line 2: The file gives player 1 (Player 1) 1.0")


@pytest.mark.parametrize(
    ("arguments", "lines", "code", "cause"),
    [
        ("in.trf -p out.txt", ["XXR 3", *ONE_GAME], 1, ""),
        ("in.trf -p out.txt", ["XXR x", *ONE_GAME], 3, "Line 1: Record XXR has “x”"),
        ("in.trf -p out.txt", newcomers(2), 3, "must give the number of rounds"),
        ("in.trf -p out.txt", ["XXR 1", *ONE_GAME], 3, "The event is over"),
        ("in.trf -p", ["XXR 3", player(1, "2 w  "), player(2, "1 b  ")], 3, "1 - 2 of round 1"),
        ("in.trf -p in.trf", FIVE, 3, "would destroy the input"),
        ("in.trf", FIVE, 3, "Say what to do"),
        ("-p in.trf", FIVE, 3, "Name the event's file"),
        ("in.trf -p -c", FIVE, 3, "not allowed with"),
        ("in.trf -g", FIVE, 3, "-g and -o go together"),
        ("in.trf --standings -l", FIVE, 3, "-l goes with"),
        ("--burstein in.trf -p", FIVE, 3, "unrecognized arguments: --burstein"),
        ("in.trf -p out.txt", ["#" * trf.MAX_BYTES], 4, "at most 10 MB"),
        ("other.trf -p out.txt", FIVE, 5, "other.trf: No such file"),
        ("in.trf -p nowhere/out.txt", FIVE, 5, "nowhere/out.txt: No such file"),
    ],
)
def test_a_failure_has_its_code_and_a_message_and_writes_nothing(
    command, arguments, lines, code, cause
):
    answer = command(arguments, *lines)
    assert (answer.code, answer.out) == (code, "")
    assert answer.err.startswith("tourney-pair: ")
    assert cause in answer.err
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        "in.trf": file_of(*lines)
    }


def test_a_fault_of_our_own_is_code_2_and_no_traceback(command, monkeypatch):
    monkeypatch.setattr(trf, "read", lambda data: 1 // 0)
    code, _, err = command("in.trf -p", *FIVE)
    assert (code, err.count("\n")) == (2, 1)
    assert "ZeroDivisionError" in err


def test_the_version_comes_first(command):
    release = f"Tourney {version('tourney')}\n"
    assert command("") == command("-r") == (0, release, "")
    assert command("-r --dutch in.trf -p", *FIVE).out == release + ROUND_ONE


def test_the_installed_command_imports_nothing_that_pairing_does_not_use(tmp_path):
    (tmp_path / "in.trf").write_bytes(file_of(*FIVE))
    script = Path(sys.executable).with_name("tourney-pair")
    done = subprocess.run(
        [sys.executable, "-v", script, tmp_path / "in.trf", "-p"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, ROUND_ONE)
    watched = ["pairing.cli.pair", "django", "tourney", "pairing.standings", "pairing.simulate"]
    assert [name for name in watched if f"import '{name}'" in done.stderr] == ["pairing.cli.pair"]

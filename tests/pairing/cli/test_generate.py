from pathlib import Path

import pytest

from pairing.formats import trf
from pairing.history import history_of
from pairing.state import Outcome, Points
from pairing.systems import SYSTEMS
from tests.pairing.trf_text import newcomers


def generated():
    return trf.read(Path("out.trf").read_bytes())


@pytest.mark.parametrize("flag", [*SYSTEMS, "double-round-robin", "dutch -b"])
def test_a_generated_event_is_finished_and_passes_the_check(command, flag):
    Path("config").write_text("PlayersNumber=15\nRoundsNumber=5\nForfeitRate=8\n")
    assert command(f"--{flag} -g config -o out.trf -s 5") == (0, "", "")
    rounds = "".join(f"out: Round #{number}\n" for number in range(1, 6))
    assert command("out.trf -c -s 5") == (0, f"{rounds}\n", "")


def test_the_seed_is_in_the_name_and_makes_the_event_again(command):
    command("-g -o out.trf")
    seed = generated().name.split()[-1]
    command(f"-g {seed} -o javafo.trf")
    command(f"--dutch -g -o bbp.trf -s {seed}")
    assert len({path.read_bytes() for path in Path().glob("*.trf")}) == 1


def test_the_configuration_is_followed(command):
    Path("config").write_text(
        "# All draws\n\nPlayersNumber = 10\nroundsnumber=3\nDrawPercentage=100\nForfeitRate=0\n"
        "RetiredRate=0\nHalfPointByeRate=0\nHighestRating=1200\nLowestRating=1200\n"
        "PointsForWin=3.0\nPointsForDraw=1\n"
    )
    command("-g config -o out.trf -s 1 -l")
    state = generated().state
    assert [each.rating for each in state.players] == [1200] * 10
    outcomes = [turn.outcome for turns in history_of(state).values() for turn in turns]
    assert (outcomes, state.points) == ([Outcome.DRAW] * 30, Points(3, 1))
    assert Path("out.list").read_text().count("Round #") == 3


def test_a_model_supplies_the_players_the_rounds_and_the_points(command):
    command("in.trf -g -o out.trf -s 1", "XXR 3", "BBW  2.0", *newcomers(12))
    state = generated().state
    assert [each.name for each in state.players] == [f"Player {n}" for n in range(1, 13)]
    assert (len(state.rounds), state.points) == (3, Points(win=2))


def test_a_round_robin_is_played_to_its_end(command):
    command("--double-round-robin in.trf -g -o out.trf -s 1", *newcomers(4))
    assert len(generated().state.rounds) == 6


@pytest.mark.parametrize(
    ("config", "code", "cause"),
    [
        ("\nPlayerNumber=9", 3, "Line 2: There is no setting called “PlayerNumber”. Did you mean"),
        ("ForfeitRate=often", 3, "Line 1: ForfeitRate needs a number"),
        ("PlayersNumber=1", 3, "from 2 to 9999"),
        ("PlayersNumber=10000", 4, "from 2 to 9999"),
        ("HighestRating=1000\nLowestRating=2000", 3, "lowest rating is above the highest"),
        ("PlayersNumber=4\nRoundsNumber=9\nForfeitRate=0", 1, ""),
    ],
)
def test_a_bad_configuration_is_refused(command, config, code, cause):
    Path("config").write_text(config)
    answer = command("-g config -o out.trf -s 1")
    assert (answer.code, Path("out.trf").exists()) == (code, False)
    assert cause in answer.err

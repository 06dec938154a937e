from datetime import date

import pytest

from pairing.formats import aga_results, egf
from pairing.state import Game, Outcome, Player, Result, Round, State
from tests.pairing.go.events import go_file, random_file

LONG = "Wolfeschlegelsteinhausenbergerdorff"
FILE = go_file(
    State(
        (
            Player(
                30, "Van Dam, Zoé", federation="nl", member_id="1001", rank="2d", pin="12345678"
            ),
            Player(7, f"Bob {LONG}", member_id="TMP1", rank="2k", club="New York"),
            Player(12, "O_NEIL, CY", 1610, member_id="99999"),
        ),
        (
            Round((Game(30, 7, Result.SECOND_WINS, handicap=2),), {12: Outcome.ALLOCATED_BYE}),
            Round((Game(7, 12, Result.FIRST_WINS, handicap=1),)),
            Round((Game(12, 30, Result.SECOND_BY_FORFEIT),), {7: Outcome.ALLOCATED_BYE}),
            Round((Game(30, 7, Result.FIRST_WINS, komi=6.5),)),
        ),
    ),
    ("SOS",),
    name="Spring Open",
    city="Springfield",
    rules="AGA",
    start_date=date(2025, 4, 5),
    end_date=date(2025, 4, 6),
)
FORFEIT = "Round 3: O_NEIL, CY against Van Dam, Zoé is a forfeit, and is"


def test_the_aga_gets_the_games_that_were_played_and_won():
    data, warnings = aga_results.write(FILE)
    assert data.decode().splitlines() == [
        "TOURNEY Spring Open, Springfield",
        "        start=4/5/2025",
        "        finish=4/6/2025",
        "        rules=AGA",
        "PLAYERS",
        "1001 Van Dam, Zoé 2d",
        f"99998 {LONG}, Bob 2k",
        "99999 O_NEIL, CY 5k",
        "GAMES",
        "1001 99998 b 2 0",
        "99998 99999 w 0 0",
        "1001 99998 w 0 6",
    ]
    assert warnings == (
        f"{FORFEIT} left out.",
        f"Bob {LONG} has no AGA number of their own, and is 99998.",
    )


def test_the_egf_table_has_whole_names_in_ascii_and_ends_a_row_in_its_pin():
    data, warnings = egf.write(FILE, "A", 75)
    assert [" ".join(line.split()) for line in data.decode("ascii").splitlines()] == [
        "; CL[A]",
        "; EV[Spring Open]",
        "; PC[,Springfield]",
        "; DT[2025-04-05,2025-04-06]",
        "; HA[h1]",
        "; KM[7.5]",
        "; TM[75]",
        "; Pl Name Rk Co Club MMS SOS",
        "1 Van_Dam Zoe 2D NL xxxx 33 121 2-/w2 0= 0+ 2+/w0 |12345678",
        f"2 {LONG} Bob 2K XX New_ 31 119 1+/b2 3+/w1 0+ 1-/b0",
        "3 O_Neil Cy 5K XX xxxx 26 113 0+ 2-/b1 0- 0=",
    ]
    assert warnings == (f"{FORFEIT} written without opponents.",)


@pytest.mark.parametrize("seed", range(20))
def test_every_game_is_either_in_a_report_or_named_in_a_warning(seed):
    file = random_file(seed)
    games = sum(len(round_.games) for round_ in file.state.rounds)
    for write, count in (
        (aga_results.write, lambda text: text.partition("GAMES\n")[2].count("\n")),
        (egf.write, lambda text: text.count("/w")),
    ):
        data, warnings = write(file)
        assert count(data.decode()) + sum(w.startswith("Round ") for w in warnings) == games

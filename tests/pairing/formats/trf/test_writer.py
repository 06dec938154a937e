from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairing.acceleration import baku
from pairing.errors import FileFormatError, TooLargeError
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import (
    Adjustment,
    Forbidden,
    Game,
    Outcome,
    Player,
    Points,
    Result,
    Round,
    Side,
    State,
)
from pairing.systems import SYSTEMS, system_named

HALF = Fraction(1, 2)
PAIR = (Player(1, "Ann"), Player(2, "Bob"))


def lines_of(state):
    return trf.write(EventFile(state)).decode().split("\r\n")


def there_and_back(file):
    return trf.read(trf.write(file))


def test_players_are_numbered_by_position_and_the_next_round_has_its_absentees():
    elise = Player(70, "Example, Elise", 2098, "WFM", "FRA", "12345678", "w", "2001/07/09")
    state = State(
        (elise, Player(5, "Bob", withdrawn=True), Player(31, "Cy")),
        (Round((Game(5, 70, Result.DRAW),), {31: Outcome.ALLOCATED_BYE}),),
        total_rounds=3,
        top_side=Side.SECOND,
        booked_byes={2: {31: Outcome.HALF_BYE}, 3: {70: Outcome.ZERO_BYE}},
        virtual_points={1: {70: Fraction(1), 5: Fraction(1)}},
        forbidden=(Forbidden(frozenset({31, 70})),),
    )
    assert lines_of(state) == [
        "062 3",
        "072 1",
        "142 3",
        "152 B",
        "XXC black1",
        "XXR 3",
        "001    1 wWFM Example, Elise                    2098 FRA    12345678 2001/07/09  0.5    2"
        "     2 b =",
        "001    2      Bob                                                                0.5    3"
        "     1 w =  0000 - Z",
        "001    3      Cy                                                                 1.5    1"
        "  0000 - U  0000 - H",
        "240 Z   3    1",
        "XXA    1  1.0",
        "XXA    2  1.0",
        "250       1.0   1   1    1    2",
        "260   1 999    1    3",
        "XXP    1    3",
        "### tourney 2 withdrawn",
        "",
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_header_comes_back(system):
    file = EventFile(
        State(PAIR, total_rounds=2),
        name="Open de Béziers",
        city="Béziers",
        federation="FRA",
        start_date=date(2026, 4, 8),
        start_text="2026/04/08",
        end_text="09/04/2026",
        round_dates=("26/04/08", "26/04/09"),
        arbiter="Chief, Carla",
        deputy_arbiters=("Deputy, Dan", "Deputy, Dee"),
        time_control="90 min + 30 s",
        system=system,
        scorer={"keizer": "keizer", "mcmahon": "MMS"}.get(system, "points"),
        system_options={"cycles": 2} if system == "round-robin" else {},
        tiebreaks=("BH/C1", "SB"),
    )
    assert there_and_back(file) == file


@pytest.mark.parametrize("result", Result)
def test_every_result_comes_back(result):
    file = EventFile(State(PAIR, (Round((Game(2, 1, result),)),)))
    assert there_and_back(file) == file


@pytest.mark.parametrize(
    "changes",
    [
        {"rounds": (Round((Game(1, 2, Result.DRAW, rated=False),)),)},
        {"points": Points(Fraction(3), Fraction(1), bye=Fraction(2))},
        {"points": Points(absence=HALF, forfeit_loss=-HALF, half_bye=Fraction(1, 4))},
        {"points": Points(win=Fraction(201, 10), forfeit_win=HALF, full_bye=HALF)},
        {"adjustments": (Adjustment(2, 1, -HALF), Adjustment(1, 3, Fraction(2)))},
        {"forbidden": (Forbidden(frozenset({1, 2})), Forbidden(frozenset({1, 2}), 2, 3))},
        {"booked_byes": {2: {1: Outcome.FULL_BYE}, 4: {1: Outcome.HALF_BYE, 2: Outcome.ZERO_BYE}}},
        {"virtual_points": {2: {2: HALF}}},
    ],
)
def test_every_setting_comes_back(changes):
    state = State(PAIR, (Round((Game(1, 2, Result.FIRST_WINS),)),), total_rounds=5)
    file = EventFile(replace(state, **changes))
    assert there_and_back(file) == file


@pytest.mark.parametrize("seed", range(30))
def test_a_simulated_event_comes_back_at_any_stage(seed):
    recipe = Recipe(14 + seed, 5, forfeits=0.1, half_byes=0.05, withdrawals=0.03, late_entries=0.1)
    start = baku(new_event(recipe, seed)) if seed % 2 else None
    state = simulate(system_named("dutch"), recipe, seed, start).as_of(1 + seed % 5)
    assert there_and_back(EventFile(state)) == EventFile(state)


@pytest.mark.parametrize(
    ("name", "in_columns"),
    [
        ("Müller, Jörg", "Muller, Jorg"),
        ("Ødegård-Weiß, Łukasz", "Odegard-Weiss, Lukasz"),
        ("王 Ｗang", "? Wang"),
        ("Long" * 10, "Long" * 8 + "L"),
    ],
)
def test_a_name_is_plain_in_its_columns_and_comes_back_in_full(name, in_columns):
    file = EventFile(State((Player(1, name, 2000),)))
    (line,) = (line for line in lines_of(file.state) if line.startswith("001"))
    assert (line[14:47].rstrip(), line[48:52]) == (in_columns, "2000")
    assert there_and_back(file) == file


def test_a_line_break_starts_no_record():
    file = EventFile(State((Player(1, "Ann\r\nXXR 9"),)), name="Open\n142 9")
    assert there_and_back(file) == EventFile(State((Player(1, "Ann  XXR 9"),)), name="Open 142 9")


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(), st.text(), st.text())
def test_no_text_shifts_a_column_or_spoils_the_file(name, other, title):
    players = (Player(1, name, 2000, other, other, other, other, other), Player(2, other))
    state = State(players, (Round((Game(1, 2, Result.DRAW),)),))
    data = trf.write(EventFile(state, name=title))
    assert [line[80:] for line in data.split(b"\r\n") if line.startswith(b"001")] == [
        b" 0.5    1     2 w =",
        b" 0.5    2     1 b =",
    ]
    back = trf.read(data).state
    assert back.rounds == state.rounds
    if name.isprintable():
        assert back.players[0].name == name.strip()


def test_an_edit_to_a_players_line_outranks_the_notes():
    data = trf.write(EventFile(State((Player(1, "Jörg", withdrawn=True),))))
    edited = data.replace(b"Jorg", b"Anna").replace(b"0000 - Z", b"")
    assert trf.read(edited).state.players == (Player(1, "Anna"),)


@pytest.mark.parametrize(
    ("state", "error", "cause"),
    [
        (State(tuple(map(Player, range(10_000)))), TooLargeError, "9,999 players"),
        (State(PAIR, total_rounds=201), TooLargeError, "200 rounds"),
        (State(PAIR, points=Points(draw=Fraction(1, 3))), FileFormatError, "1/3 points"),
        (State((Player(1, "Ann", 12345),)), FileFormatError, "rating of Ann"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(state, error, cause):
    with pytest.raises(error, match=cause):
        trf.write(EventFile(state))

from datetime import date
from fractions import Fraction

import pytest

from pairing.formats import trf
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
)
from tests.pairing.trf_text import file_of, newcomers, player, read

HALF = Fraction(1, 2)
ONE_GAME = [player(1, "2 w 1"), player(2, "1 b 0")]


def test_every_field_of_a_player_is_read():
    line = (
        "001    3 wWFM Example, Elise                    2098 FRA    12345678 2001/07/09  0.0    3"
    )
    assert read(line).state.players == (
        Player(3, "Example, Elise", 2098, "WFM", "FRA", "12345678", "w", "2001/07/09"),
    )


def test_old_titles_and_placeholders_are_normalised():
    line = "001    1 F wm Old, Olga                         0000               0     .  .    0.0"
    assert read(line).state.players == (Player(1, "Old, Olga", title="WIM", sex="w"),)


def test_the_header_is_read():
    file = read(
        "012 Spring Open ",
        "022 Lyon",
        "032 FRA",
        "042 2026/04/08",
        "052 09/04/2026",
        "102 Chief, Carla",
        "112 Deputy, Dan",
        "112",
        "222 5400+30",
        "132".ljust(91) + "26/04/08  26/04/09",
        "XXR 007",
        "212 PTS,BH/C1, SB",
        "DDD SSSS sTTT NNNN",
        "### a comment",
        *newcomers(2),
    )
    assert (file.name, file.city, file.federation) == ("Spring Open", "Lyon", "FRA")
    assert (file.start_date, file.end_date, file.end_text) == (date(2026, 4, 8), None, "09/04/2026")
    assert (file.arbiter, file.deputy_arbiters) == ("Chief, Carla", ("Deputy, Dan",))
    assert (file.time_control, file.round_dates) == ("5400+30", ("26/04/08", "26/04/09"))
    assert (file.state.total_rounds, file.tiebreaks, file.warnings) == (7, ("BH/C1", "SB"), ())


@pytest.mark.parametrize(
    ("line", "system", "options"),
    [
        ("192 FIDE_DUTCH_2026", "dutch", {}),
        ("192 BERGER_ROUNDROBIN", "round-robin", {}),
        ("192 FIDE_DOUBLEROUNDROBIN", "round-robin", {"cycles": 2}),
        ("092 Individual: Round-Robin", "round-robin", {}),
        ("092 Keizer", "keizer", {}),
        ("092 Individual: Swiss-System", None, {}),
    ],
)
def test_the_system_comes_from_its_code_or_from_words(line, system, options):
    file = read(line, *newcomers(2))
    assert (file.system, file.system_options, file.warnings) == (system, options, ())


def test_a_system_that_is_missing_is_named_in_a_warning():
    file = read("192 FIDE_DUBOV", *newcomers(2))
    assert file.warnings == (
        "The file asks for the system FIDE_DUBOV, which Tourney does not have.",
    )


@pytest.mark.parametrize(
    ("one", "two", "game"),
    [
        ("2 w 1", "1 b 0", Game(1, 2, Result.FIRST_WINS)),
        ("2 b 1", "1 w 0", Game(2, 1, Result.SECOND_WINS)),
        ("2 W =", "1 B =", Game(1, 2, Result.DRAW)),
        ("2 w d", "1 b D", Game(1, 2, Result.DRAW, rated=False)),
        ("2 b +", "1 w -", Game(2, 1, Result.SECOND_BY_FORFEIT)),
        ("2 - +", "1 - -", Game(1, 2, Result.FIRST_BY_FORFEIT)),
        ("2 w -", "1 b -", Game(1, 2, Result.DOUBLE_FORFEIT)),
        ("2 w 0", "1 b =", Game(1, 2, Result.SECOND_HALF)),
        ("2 w 1", "1 b 1", Game(1, 2, Result.BOTH_WIN)),
        ("2 w  ", "1 b  ", Game(1, 2, Result.PENDING)),
    ],
)
def test_two_cells_make_a_game(one, two, game):
    assert read(player(1, one), player(2, two)).state.rounds == (Round((game,)),)


@pytest.mark.parametrize(
    ("cell", "byes"),
    [
        ("0000 - U", {3: Outcome.ALLOCATED_BYE}),
        ("0000 - +", {3: Outcome.ALLOCATED_BYE}),
        ("0000 - F", {3: Outcome.FULL_BYE}),
        ("h", {3: Outcome.HALF_BYE}),
        ("0000 - =", {3: Outcome.HALF_BYE}),
        ("0000 - Z", {3: Outcome.ZERO_BYE}),
        ("", {3: Outcome.NOT_ENTERED}),
        ("0000 - -", {}),
        ("0000 -  ", {}),
    ],
)
def test_a_cell_without_an_opponent_is_a_bye_or_an_absence(cell, byes):
    assert read(*ONE_GAME, player(3, cell)).state.rounds[0].byes == byes


def test_games_come_in_board_order():
    state = read(
        player(1, "3 w 0", "2 b 1"),
        player(2, "4 b 0", "1 w 0"),
        player(3, "1 b 1", "4 w 1"),
        player(4, "2 w 1", "3 b 0"),
    ).state
    assert [[game[:2] for game in each.games] for each in state.rounds] == [
        [(1, 3), (4, 2)],
        [(3, 4), (2, 1)],
    ]


def test_byes_after_the_last_paired_round_are_booked():
    state = read(
        player(1, "2 w 1", "0000 - H", points="1.5"),
        player(2, "1 b 0", "", "0000 - F", points="0.0"),
        player(3, "0000 -  ", points="0.5"),
        "240 H   1    3",
        "240 Z   4    1    3",
        "XXZ 3",
    ).state
    assert state.rounds == (Round((Game(1, 2, Result.FIRST_WINS),), {3: Outcome.HALF_BYE}),)
    assert state.booked_byes == {
        2: {1: Outcome.HALF_BYE, 3: Outcome.ZERO_BYE},
        3: {2: Outcome.FULL_BYE},
        4: {1: Outcome.ZERO_BYE, 3: Outcome.ZERO_BYE},
    }


@pytest.mark.parametrize(
    ("points", "byes"),
    [
        ("0.0", [None, None]),
        ("0.5", [Outcome.HALF_BYE, None]),
        ("1.0", [Outcome.HALF_BYE, Outcome.HALF_BYE]),
        ("1,5", [Outcome.FULL_BYE, Outcome.HALF_BYE]),
        ("2.0", [Outcome.FULL_BYE, Outcome.FULL_BYE]),
    ],
)
def test_uncoded_byes_take_their_value_from_the_points(points, byes):
    file = read(
        player(1, "2 w 1", "2 b 1"),
        player(2, "1 b 0", "1 w 0"),
        player(3, "0000 -  ", "-  ", points=points),
    )
    assert ([each.byes.get(3) for each in file.state.rounds], file.warnings) == (byes, ())


def test_points_that_no_bye_explains_are_recomputed_with_a_warning():
    file = read(*ONE_GAME, player(3, "0000 -  ", name="Lost, Leo", points="1.5"))
    assert file.state.rounds[0].byes == {}
    assert file.warnings == (
        "Line 3: The file gives player 3 (Lost, Leo) 1.5 points, but the results add up to 0.0, "
        "which is what counts.",
    )


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["162  W 3.0    D 1.0    L 0.0    P 3.0"], Points(3, 1)),
        (["162  A 0.5    X 0.5"], Points(absence=HALF, forfeit_loss=HALF)),
        (["BBW  3.0", "BBD  1.0", "BBU  2.0", "BBF  0.5"], Points(3, 1, bye=2, forfeit_loss=HALF)),
        (["XXS W=3 D=1"], Points(3, 1, bye=1)),
        (["XXS W=3 D=1 PAB=1", "XXS PAB=3 HPB=.5"], Points(3, 1, half_bye=HALF)),
        (["299 +         0.5"], Points(forfeit_win=HALF)),
    ],
)
def test_each_spelling_of_a_point_system_is_read(lines, points):
    assert read(*lines, *newcomers(2)).state.points == points


@pytest.mark.parametrize("points", ["1.0", "0.5"])
def test_a_penalty_may_or_may_not_be_in_the_points_field(points):
    file = read(player(1, "2 w 1", points=points), ONE_GAME[1], "299          -0.5    1    1")
    assert (file.state.adjustments, file.warnings) == ((Adjustment(1, 1, -HALF),), ())


def test_a_result_with_a_value_of_its_own_becomes_an_adjustment():
    state = read(*ONE_GAME, "299 W         1.5    1    1").state
    assert state.adjustments == (Adjustment(1, 1, HALF),)


@pytest.mark.parametrize(
    "lines",
    [
        ["250       1.0   1   1    1    2", "250       0.5   3   3    1    2"],
        ["XXA    1  1.0  0.0  0.5", "XXA    2  1.0       0.5"],
        [
            "250       1.0   1   1    1    2",
            "250       0.5   3   3    1    2",
            "192 FIDE_DUTCH_BAKU",
        ],
    ],
)
def test_virtual_points_are_read(lines):
    assert read(*lines, *newcomers(4)).state.virtual_points == {
        1: {1: 1, 2: 1},
        3: {1: HALF, 2: HALF},
    }


def test_the_baku_code_accelerates_the_top_half():
    state = read("142 3", "192 FIDE_DUTCH_BAKU", *newcomers(4)).state
    assert state.virtual_points == {1: {1: 1, 2: 1}, 2: {1: HALF, 2: HALF}}


def test_forbidden_pairs_are_read():
    assert read("260   2   3    1    2    3", "XXP 3 4", *newcomers(4)).state.forbidden == (
        Forbidden(frozenset({1, 2, 3}), 2, 3),
        Forbidden(frozenset({3, 4})),
    )


@pytest.mark.parametrize(("lines", "order"), [([], [2, 5, 9]), (["XXC rank"], [9, 2, 5])])
def test_players_are_ordered_by_number_unless_the_file_says_otherwise(lines, order):
    state = read(*lines, player(9), player(2), player(5)).state
    assert [each.id for each in state.players] == order


@pytest.mark.parametrize(
    ("lines", "side"),
    [
        (newcomers(2), Side.FIRST),
        (["152 B", *ONE_GAME], Side.SECOND),
        (["XXC rank black1", *newcomers(2)], Side.SECOND),
        ([player(1, "2 b 1"), player(2, "1 w 0")], Side.SECOND),
        ([player(1, "0000 - H"), player(2, "3 b 1"), player(3, "2 w 0")], Side.SECOND),
        ([player(1, "0000 - U"), player(2, "3 b 1"), player(3, "2 w 0")], Side.FIRST),
    ],
)
def test_the_initial_colour_is_stated_or_follows_from_the_first_games(lines, side):
    assert read(*lines).state.top_side == side


def test_more_rounds_than_announced_are_kept_with_a_warning():
    file = read("XXR 1", player(1, "2 w 1", "2 b 1"), player(2, "1 b 0", "1 w 0"))
    assert file.state.total_rounds == 2
    assert file.warnings == ("Line 1: The file announces 1 rounds, but holds 2.",)


ACCENTED = [
    "012 Open de Béziers",
    player(1, "2 w 1", name="Müller, Jörg", points="1.0"),
    player(2, "1 b 0", name="Lefèvre, René", points="0.0"),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "   \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_line_ends_and_encodings_change_nothing(ending, encoding):
    assert trf.read(ending.join(ACCENTED).encode(encoding)) == read(*ACCENTED)


def test_columns_counted_in_bytes_are_read_too():
    by_bytes = file_of(*ACCENTED).replace("Jörg  ".encode(), "Jörg".encode())
    assert trf.read(by_bytes) == read(*ACCENTED)


def test_spaces_copied_from_a_web_page_are_spaces():
    assert read(*(line.replace(" ", "\xa0") for line in ONE_GAME)) == read(*ONE_GAME)

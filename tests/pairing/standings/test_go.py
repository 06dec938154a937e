import pytest

from pairing.go.wall_list import wall_list
from pairing.standings import Settings, build_by_id, plain
from pairing.state import Game, Outcome, Result, Round
from tests.pairing.go.events import field
from tests.pairing.records import wins

# Start scores 30, 29 and 26.
EVENT = field(
    "1d 1k 4k",
    Round((Game(1, 2, Result.FIRST_WINS),), {3: Outcome.ALLOCATED_BYE}),
    Round((Game(1, 3, Result.SECOND_WINS, handicap=2),)),
    Round((Game(2, 3, Result.DRAW),), {1: Outcome.ZERO_BYE}),
)


def table(state, *codes, **options):
    return build_by_id(state, "MMS", codes, Settings(go=options))


def values(state, code, **options):
    standings = table(state, code, **options)
    return " ".join(plain(standings.row(player.id).tiebreaks[0]) for player in state.players)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("MMS", "31 29.5 28.5"),
        ("NBW", "1 0.5 2.5"),
        ("SOS", "90 88.5 84.5"),
        ("SOS-1", "60.5 60 58.5"),
        ("SOS-2", "30.5 31 29.5"),
        ("SOSOS", "263 261.5 256.5"),
        ("SODOS", "29.5 14.25 43.75"),
        ("CUSS", "93 87.5 83.5"),
        ("SOS/W", "3 3.5 1.5"),
    ],
)
def test_each_value_allows_for_handicaps_and_missed_rounds(code, expected):
    assert values(EVENT, code) == expected


def test_a_swiss_starts_on_zero_whatever_bar_and_start_scores_are_stored():
    state = field("1d 9k", wins((2, 1)))
    fixed = tuple(player._replace(start_score=20) for player in state.players)
    assert values(type(state)(fixed, state.rounds), "MMS", swiss=True, bar="2k") == "0 1"


def test_a_swiss_is_ranked_by_wins_and_ignores_handicaps():
    assert [row.player.id for row in table(EVENT, swiss=True)] == [3, 1, 2]
    assert values(EVENT, "SOS", swiss=True) == "3 3.5 1.5"


@pytest.mark.parametrize(
    ("rounding", "expected"),
    [("unplayed", "31 29.5 28.5"), ("total", "31 30 28"), ("none", "31 30 28.5")],
)
def test_rounding_is_a_choice(rounding, expected):
    assert values(EVENT, "MMS", rounding=rounding) == expected


def test_absences_score_only_in_twos():
    scores = [values(field("1d", *[Round()] * missed), "MMS") for missed in range(4)]
    assert scores == ["30", "30", "31", "31"]


def test_an_opponents_unplayed_rounds_can_count_as_halves():
    assert values(EVENT, "SOS", unplayed_as_half=True) == "90 88.5 85.5"


def test_the_working_shows_the_start_score_and_the_handicap():
    standings = table(EVENT, "SOS")
    assert standings.working(2).formula == "29 + 0 + ½ + ½ - ½ = 29½"
    assert [(term.text, term.note) for term in standings.working(3, 1).terms] == [
        ("26", "Bye: your own start score"),
        ("29", "Win: the opponent's score, -2 for the handicap"),
        ("29½", "Draw: the opponent's score"),
    ]


def test_direct_comparison_is_applied_again_to_those_still_tied():
    state = field("1d 1d 1d 1d", wins((1, 2), (3, 4)), wins((1, 3), (2, 4)), wins((4, 1), (2, 3)))
    standings = build_by_id(state, "keizer", ["DC"])
    measure = standings.tiebreaks[0].measure(standings.event)
    assert measure.parts([1, 2, 3, 4]) == [[1], [2], [3], [4]]
    assert values(state, "DC") == "1 2 1 2"


def test_direct_comparison_needs_all_to_have_met_equally_often():
    state = field("1d 1d 1d 1d", wins((1, 2), (3, 4)), wins((2, 3), (4, 1)))
    assert values(state, "DC") == "0 0 0 0"


def test_the_wall_list_has_start_score_wins_and_cells_and_a_bye_is_a_full_point():
    lines = wall_list(table(EVENT, "NBW"))
    assert [(line.start_score, line.row.wins, [c.text for c in line.cells]) for line in lines] == [
        (30, 1, ["2+/w0", "3-/w2", "0-"]),
        (29, 0, ["1-/b0", "0=", "3=/w0"]),
        (26, 1, ["0+", "1+/b2", "2=/b0"]),
    ]

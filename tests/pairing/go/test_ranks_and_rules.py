from decimal import Decimal

import pytest

from pairing.errors import PairingError
from pairing.go.bands import band_label, band_rows, bands_down_to, even_bands
from pairing.go.ranks import (
    RANKS,
    aga_rating,
    from_aga,
    level,
    parse_rank,
    rank_of_rating,
    rating_of_rank,
)
from pairing.go.rules import GoRules, suggest_bar
from pairing.standings import build_by_id
from pairing.state import Game, Player, Result
from tests.pairing.go.events import field


def test_ranks_are_on_one_scale_with_no_gap_between_kyu_and_dan():
    ranks = ["30k", "1k", "1d", "9d", "1p", "3p", "4p", "9p"]
    assert [level(rank) for rank in ranks] == [-30, -1, 0, 8, 6, 6, 7, 8]


def test_a_rank_may_be_typed_in_any_usual_way():
    assert [parse_rank(text) for text in (" 3D", "04 kyu", "2Pro")] == ["3d", "4k", "2p"]
    assert tuple(map(parse_rank, RANKS)) == RANKS


@pytest.mark.parametrize("text", ["", "0k", "100k", "20d", "10p", "3", "d3"])
def test_anything_else_is_no_rank(text):
    with pytest.raises(PairingError, match="rank"):
        parse_rank(text)


def test_a_rating_gives_the_rank_around_it():
    ratings = [-5000, 2049, 2050, 2149, 5000]
    assert [rank_of_rating(rating) for rating in ratings] == ["30k", "1k", "1d", "1d", "9d"]
    assert rating_of_rank("1d") == 2100


@pytest.mark.parametrize(
    ("typed", "rank", "rating"),
    [("3.99", "3d", 2349), ("-4.7", "4k", 1680), ("-1.0", "1k", 2050), ("1.0", "1d", 2050)],
)
def test_an_aga_rating_converts_both_ways(typed, rank, rating):
    assert from_aga(Decimal(typed)) == (rank, rating)
    assert aga_rating(Player(1, rating=rating, rank=rank)) == Decimal(typed)


def test_a_start_score_is_the_rank_between_floor_and_bar():
    players = field("7d 4d 1d 20k 28k").players
    assert [GoRules().start_score(player) for player in players] == [33, 33, 30, 10, 10]


def test_a_fixed_start_score_outlasts_an_edit_of_the_rank():
    (player,) = GoRules().with_start_scores(field("5k").players)
    assert GoRules().start_score(player._replace(rank="1d", rating=2100)) == 25


def test_changing_another_option_leaves_the_bar_and_the_floor():
    rules = GoRules.of(GoRules(bar="2k", floor="9k").options() | {"komi": 6.5, "swiss": True})
    assert (rules.bar, rules.floor) == ("2k", "9k")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bar": "25k"}, "The floor, 20k, is above the bar, 25k."),
        ({"seeding": "x"}, "The option seeding must be one of fold, slide, random, not “x”."),
        ({"bye_halves": 3}, "The option bye_halves must be a whole number from 0 to 2, not “3”."),
        ({"barr": "1d"}, "There is no McMahon option called “barr”. Did you mean “bar”?"),
    ],
)
def test_a_mistaken_option_is_named(options, message):
    with pytest.raises(PairingError) as error:
        GoRules.of(options)
    assert str(error.value) == message


def test_the_suggested_top_group_grows_with_the_rounds():
    players = field("6d 5d 4d 4d 3d 3d 2d 2d 2d 1d 1d 1d 1k 1k 2k 2k 3k 3k 9k 9k").players
    assert [suggest_bar(players, rounds) for rounds in (3, 5, 9)] == ["3d", "2d", "3k"]


def test_the_suggested_bar_leaves_the_handicaps_to_a_small_and_uneven_field():
    fields = ["4k 14k", "3d 2d 2d 1d", "1d 1k 9k 14k 20k", "7d 1d 1d 1k 1k 2k 5k 6k 7k 8k 9k 9k"]
    assert [suggest_bar(field(each).players, 3) for each in fields] == ["4k", "1d", "1k", "2k"]


def test_bands_divide_between_whole_ranks():
    assert bands_down_to([0, -2]) == (("9d", "1d"), ("1k", "2k"), ("3k", "30k"))
    bands = even_bands(field("3d 1d 2k 2k 2k 9k 9k").players, 3)
    assert [band_label(band) for band in bands] == ["9d–1d", "1k–2k", "3k–30k"]


def test_a_band_is_ranked_by_itself():
    table = build_by_id(field("3d 2k 2k 4k 9k"), "NBW", ["go-rank"])
    rows = band_rows(table, ("1k", "5k"))
    assert [(row.rank, row.player.id) for row in rows] == [(1, 2), (1, 3), (3, 4)]


def test_swapping_the_colours_of_a_finished_game_keeps_its_winner():
    game = Game(1, 2, Result.FIRST_WINS, scores=(5, 3))
    assert game.swapped() == Game(2, 1, Result.SECOND_WINS, scores=(3, 5))
    assert [Game(1, 2, result).swapped().swapped().result for result in Result] == list(Result)

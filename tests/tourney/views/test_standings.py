import csv
from io import BytesIO

import pytest
from openpyxl import load_workbook

from pairing.state import Result
from tests.tourney.builders import new_event, organiser, pair, play, player, record
from tests.tourney.pages import Page, submit, text, url
from tourney.actions import players


@pytest.fixture
def event():
    """Ana beats Ben and Cleo; Cleo beats Dev; Ben and Dev draw."""
    event = new_event("chess", system="adjacent", tiebreaks=["SB"])
    play(event)
    top, bottom = pair(event).games.all()
    record(top)
    record(bottom, Result.DRAW)
    return event


def table(response):
    return [[row[0], row[1].split()[0], *row[2:]] for row in Page(response).rows[1:]]


def csv_rows(response):
    return list(csv.reader(response.content.decode("utf-8-sig").splitlines()))


def test_true_ties_share_a_rank(client, event):
    assert table(client.get(url("standings", event))) == [
        ["1", "Ana", "2", "2-0-0", "1½"],
        ["2", "Cleo", "1", "1-1-0", "½"],
        ["3", "Ben", "½", "0-1-1", "¼"],
        ["3", "Dev", "½", "0-1-1", "¼"],
    ]


def test_standings_are_shown_as_of_any_round(client, event):
    rows = table(client.get(url("standings", event), {"after": 1}))
    assert [row[:2] for row in rows] == [["1", "Ana"], ["1", "Cleo"], ["3", "Ben"], ["3", "Dev"]]


def test_a_correction_shows_at_once(client, event):
    client.get(url("standings", event))
    record(event.rounds.last().games.first(), Result.SECOND_WINS)
    assert table(client.get(url("standings", event)))[0][:3] == ["1", "Cleo", "2"]


def test_a_value_opens_into_its_terms_and_neighbours_can_be_compared(client, event):
    rows = Page(client.get(url("why_rank", event, 1))).rows
    assert [(row[0], row[1].split()[0], row[2]) for row in rows[-2:]] == [
        ("1", "Ben", "½"),
        ("2", "Cleo", "1"),
    ]
    assert "This decides" in text(client.get(url("why_rank", event, 1), {"with": 3}))


def test_a_profile_charts_the_rank_after_each_round(client, event):
    assert "Rank after each round: 1; 2." in client.get(url("profile", event, 3)).text


def test_a_category_is_one_however_it_is_spelt_and_filters_the_download(client, desk, event):
    submit(desk, url("desk:player", event, 3), categories="Junior; Local")
    submit(desk, url("desk:player", event, 4), categories=" junior,")
    query = {"category": "Junior"}
    rows = table(client.get(url("standings", event), query))
    assert [row[:2] for row in rows] == [["1", "Cleo"], ["2", "Dev"]]
    rows = csv_rows(client.get(url("spreadsheet", event, "csv"), query))
    assert [row[2] for row in rows[1:]] == ["Cleo", "Dev"]


def test_both_downloads_hold_the_table_and_no_formula(client, event):
    players.change_player(player(event, "Ana"), {"name": '=1+1,"é"'}, by=organiser())
    assert csv_rows(client.get(url("spreadsheet", event, "csv")))[:2] == [
        ["rank", "number", "name", "points", "wins", "draws", "losses", "SB"],
        ["1", "1", '\'=1+1,"é"', "2", "2", "0", "0", "1.5"],
    ]
    book = load_workbook(BytesIO(client.get(url("spreadsheet", event, "xlsx")).content))
    assert [cell.value for cell in book.active[2]] == [1, 1, '=1+1,"é"', 2, 2, 0, 0, 1.5]
    assert book.active["C2"].data_type == "s"
    assert client.get(url("spreadsheet", event, "pdf")).status_code == 404


def test_the_crosstable_and_the_checklist_give_opponents_and_colours(desk, event):
    assert Page(desk.get(url("crosstable", event))).rows[2][3:] == ["4w1", "1b0", "1", "½"]
    ana = Page(desk.get(url("desk:checklist", event))).rows[1]
    assert (ana[:5], ana[-1]) == (["1", "Ana", "2", "WW", "Black, absolute"], "2, 3")


def test_the_tabletop_table_shows_byes_so_that_a_row_adds_up(client):
    event = new_event(size=3, system="adjacent")
    play(event)
    rows = {row[1]: row[2:5] for row in table(client.get(url("standings", event)))}
    assert rows["Cleo"] == ["2", "0-0-0", "1"]

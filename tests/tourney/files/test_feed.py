from fractions import Fraction

import pytest

from tests.tourney.builders import add, new_event, organiser, pair, player, record
from tests.tourney.files.events import EVENTS, chess_with_a_draft, go_event, tabletop_in_mid_round
from tests.tourney.pages import Page, text, url
from tourney.actions.armies import submit_army


def feed(client, event):
    return client.get(url("feed", event)).json()


def number(shown):
    if shown == "–":
        return None
    if shown.endswith("%"):
        return pytest.approx(float(shown[:-1]) / 100, abs=1e-4)
    return pytest.approx(float(Fraction(shown.replace("½", ".5"))), abs=0.006)


@pytest.mark.parametrize("make", EVENTS)
def test_the_standings_are_those_of_the_page(client, make):
    event = make()
    found = feed(client, event)
    names = {each["id"]: each["name"] for each in found["players"]}
    _, *rows = Page(client.get(url("standings", event))).rows
    tiebreaks = len(found["criteria"]) - 1

    for each, row in zip(found["standings"], rows, strict=True):
        assert str(each["rank"]) == row[0]
        assert names[each["player"]] in row[1]
        assert "{wins}-{losses}-{draws}".format(**each) == row[3]
        for value, shown in zip(each["values"], [row[2], *row[-tiebreaks:]], strict=True):
            assert (value and float(value)) == number(shown)


def test_the_games_are_those_of_the_published_rounds(client):
    event = tabletop_in_mid_round()
    first, second = feed(client, event)["rounds"]
    game = event.current_round.games.with_players().first()

    assert (first["number"], first["ends_at"]) == (1, None)
    assert second["bye"] == event.current_round.bye.entry
    assert {each["table"]: each for each in second["games"]}[game.table] == {
        "table": game.table,
        "map": game.map.name,
        "streamed": False,
        "first": game.first.entry,
        "second": game.second.entry,
        "handicap": 0,
        "komi": None,
        "result": "second_wins",
        "scores": [0, 120],
        "provisional": False,
    }
    assert [each["result"] for each in second["games"]].count("pending") == 2


def test_a_draft_is_not_shown(client):
    assert [each["number"] for each in feed(client, chess_with_a_draft())["rounds"]] == [1, 2]


@pytest.mark.parametrize("make", [tabletop_in_mid_round, chess_with_a_draft])
def test_nothing_private_is_shown_even_to_the_organiser(desk, make):
    event = make()
    shown = desk.get(url("feed", event)).text
    keys = [each for row in event.players.values_list("token", "code") for each in row]
    assert [each for each in ["@", "Wanda", "1990/", "olga", *keys] if each in shown] == []


def test_an_army_is_secret_until_the_start(client, time):
    event = new_event(started=False)
    submit_army(player(event, "Ana"), "Dragon", 480, by=organiser())
    assert feed(client, event)["players"][0]["army"] is None
    time.shift(2 * 60 * 60)
    assert feed(client, event)["players"][0]["army"] == {"units": "Dragon", "points": 480}


def test_a_rating_that_the_pages_hide_behind_a_rank_is_hidden(client):
    event = go_event("")
    add(event, "Ann", go_rank="2d", rating=2234)
    assert "2234" not in text(client.get(url("profile", event, 1)))
    assert [(p["go_rank"], p["rating"]) for p in feed(client, event)["players"]] == [("2d", None)]


def test_any_site_may_read_it_and_is_told_when_nothing_has_changed(client):
    event = new_event()
    game = pair(event).games.first()
    response = client.get(url("feed", event))
    again = {"path": url("feed", event), "headers": {"If-None-Match": response["ETag"]}}

    assert response["Access-Control-Allow-Origin"] == "*"
    assert client.get(**again).status_code == 304
    assert client.post(url("feed", event)).status_code == 405
    record(game)
    assert "first_wins" in client.get(**again).text

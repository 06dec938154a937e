import pytest

from pairing.state import Result
from tests.tourney.builders import (
    add,
    cancel,
    fresh,
    new_event,
    organiser,
    pair,
    pairs,
    play,
    player,
    record,
)
from tests.tourney.pages import Page, submit, text, typed, url
from tourney.actions import armies
from tourney.queries.standings import standings_of


def scores(event):
    return {row.player.name: row.score for row in standings_of(fresh(event))}


def test_a_pasted_list_becomes_numbered_tables(desk):
    event = new_event(size=0)
    submit(desk, url("desk:maps", event), names="Pass\r\n\r\n  Ridge x3 \r\nIsles", tables=2)
    assert [(each.name, each.table_numbers) for each in event.maps.all()] == [
        ("Pass", [1, 2]),
        ("Ridge", [3, 4, 5]),
        ("Isles", [6, 7]),
    ]


@pytest.mark.parametrize(
    ("names", "refusal"),
    [
        ("Pass\nmap 1", "“map 1” would be in the list twice."),
        ("Pass\n" + "x" * 81, "Line 2 is longer than 80 characters."),
        ("Pass x9999", "at most 5,000 tables"),
    ],
)
def test_a_refused_list_adds_no_map_and_is_kept(desk, names, refusal):
    event = new_event(size=2)
    page = submit(desk, url("desk:maps", event), names=names)
    assert refusal in text(page)
    assert (typed(page, "names"), event.maps.count()) == (names, 1)


def test_an_edited_map_streams_the_top_game_and_an_inactive_one_is_left_out(desk):
    event = new_event(tables=3)
    one, _, three = event.maps.all()
    submit(desk, url("desk:map", event, one.pk), is_active=None)
    submit(desk, url("desk:map", event, three.pk), name="Arena", streaming=3)
    games = pair(event).games.values_list("map__name", "is_streamed")
    assert list(games) == [("Arena", True), ("Map 2", False)]
    refused = desk.post(url("desk:remove_map", event, three.pk), follow=True)
    assert "Make it inactive instead." in text(refused)


def test_players_get_the_map_that_they_have_not_played():
    event = new_event(size=2, tables=3, system="adjacent")
    assert len({play(event).games.get().map for _ in range(3)}) == 3


def test_a_player_is_added_by_name_alone_even_late_and_over_the_cap(desk):
    event = new_event(player_cap=4)
    play(event)
    page = text(submit(desk, url("desk:players", event), name="Zoe"))
    assert "Zoe is added, and joins in round 2." in page
    assert "over its cap of 4" in page


def test_a_refused_edit_keeps_what_was_typed_and_stores_none_of_it(desk):
    event = new_event()
    page = submit(desk, url("desk:player", event, 1), name="ben", email="", categories="Junior")
    assert "Ben is already entered." in text(page)
    assert (typed(page, "categories"), player(event, "Ana").categories) == ("Junior", "")


def test_an_inactive_player_is_not_paired_keeps_their_results_and_can_return(desk):
    event = new_event(system="adjacent")
    play(event)
    desk.post(url("desk:set_active", event, 1), {"active": "no"})
    assert pairs(play(event)) == [("Cleo", "Ben")]
    assert scores(event) == {"Ana": 2, "Ben": 0, "Cleo": 4, "Dev": 2}
    assert "Ana Withdrawn" in text(desk.get(url("standings", event)))
    desk.post(url("desk:set_active", event, 1), {"active": "yes"})
    assert pairs(pair(event)) == [("Cleo", "Ana"), ("Dev", "Ben")]


def test_only_a_player_who_never_played_can_be_removed(desk):
    event = new_event(size=5, system="adjacent")
    armies.submit_army(player(event, "Elin"), "Wolves", 1, by=organiser())
    pair(event)
    for entry in (1, 5):
        page = desk.post(url("desk:remove_player", event, entry), follow=True)
        assert "make them inactive instead" in text(page)
    cancel(event)
    for entry in (1, 5):
        desk.post(url("desk:remove_player", event, entry))
    assert list(event.players.values_list("number", "name")) == [
        (1, "Ben"),
        (2, "Cleo"),
        (3, "Dev"),
    ]
    assert "Added entry 5" in text(desk.get(url("desk:log", event)))
    assert add(event, "Zoe").entry == 6


@pytest.mark.parametrize(
    ("result", "points"),
    [
        (Result.FIRST_WINS, (2, 0)),
        (Result.DRAW, (1, 1)),
        (Result.SECOND_WINS, (0, 2)),
        (Result.FIRST_BY_FORFEIT, (2, 0)),
        (Result.SECOND_BY_FORFEIT, (0, 2)),
        (Result.DOUBLE_FORFEIT, (0, 0)),
    ],
)
def test_each_kind_of_result_is_entered_and_scored(desk, result, points):
    event = new_event(size=2, system="adjacent")
    path = url("desk:result", event, pair(event).games.get().pk)
    submit(desk, path, first_score="", result=result)
    assert scores(event) == dict(zip(["Ana", "Ben"], points, strict=True))


def test_an_earlier_result_is_corrected_and_logged_with_who_and_when(desk, time):
    event = new_event(size=2, system="adjacent", time_zone="Asia/Tokyo")
    path = url("desk:result", event, play(event).games.get().pk)
    pair(event)
    preview = submit(
        desk, path, result="second_wins", first_score=0, second_score=75, reason="Typo"
    )
    assert scores(event) == {"Ana": 2, "Ben": 0}
    desk.post(*Page(preview).form_with("result"))
    assert scores(event) == {"Ana": 0, "Ben": 2}
    assert (
        "Round 1, table 1, Ana against Ben: changed “Ana wins” to “Ben wins, "
        "0–75”. Reason: Typo olga · 1 Jun 2030, 21:00:00"
    ) in text(desk.get(url("desk:log", event)))
    preview = submit(desk, path, result="pending", reason="Unsure")
    assert "so it must keep a result" in text(desk.post(*Page(preview).form_with("result")))


@pytest.mark.parametrize(
    ("game", "second", "refusal"),
    [("tabletop", "", "Give both scores, or neither."), ("cards", "2", "1–2 do not fit")],
)
def test_scores_that_make_no_sense_are_refused_and_kept(desk, game, second, refusal):
    event = new_event(game, 2)
    path = url("desk:result", event, pair(event).games.get().pk)
    page = submit(desk, path, result="first_wins", first_score=1, second_score=second)
    assert refusal in text(page)
    assert (typed(page, "result"), typed(page, "first_score")) == ("first_wins", "1")


def test_a_stale_form_overwrites_a_result_only_when_sent_again(desk):
    event = new_event(size=2, system="adjacent")
    game = pair(event).games.get()
    action, data = Page(desk.get(url("desk:result", event, game.pk))).form_with("result")
    record(game, Result.DRAW)
    page = desk.post(action, data | {"result": "first_wins"})
    assert "Someone has just changed table 1: it is Ana against Ben, “Draw”." in text(page)
    assert scores(event) == {"Ana": 1, "Ben": 1}
    desk.post(*Page(page).form_with("result"))
    assert scores(event) == {"Ana": 2, "Ben": 0}


def test_a_cancelled_round_takes_no_result(desk):
    event = new_event(size=2)
    pair(event)
    press = Page(desk.get(url("desk:home", event))).form_with("choice")
    cancel(event)
    assert "Round 1 is cancelled, so it takes no results." in text(desk.post(*press, follow=True))


def test_one_press_enters_a_best_of_three_which_the_card_tiebreaks_count(desk):
    event = new_event("cards", 2, system="adjacent")
    pair(event)
    action, data = Page(desk.get(url("desk:home", event))).form_with("choice")
    row = desk.post(action, data | {"choice": 1}, headers={"HX-Request": "true"})
    assert "Ana Won, 2 Ben Lost, 1" in text(row)
    ana = standings_of(fresh(event)).rows[0]
    assert (ana.score, round(float(ana.tiebreaks[1]) % 1, 3)) == (3, 0.667)


def test_finishing_waits_for_every_result_and_can_be_undone(desk):
    def finish():
        return text(desk.post(url("desk:finish", event), follow=True))

    event = new_event(size=2)
    assert "No round has been played" in finish()
    game = pair(event).games.get()
    assert "Round 1 has no result yet for table 1." in finish()
    record(game)
    assert "Final standings" in finish()
    assert "Pair next round" in text(desk.post(url("desk:reopen", event), follow=True))

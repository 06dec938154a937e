"""The short cuts of a crowded event give what the plain views give, no later than they say."""

import gzip
import re

import pytest
from django.test import Client

from pairing.state import Outcome, Result
from tests.tourney.builders import (
    add,
    cancel,
    fresh,
    game_of,
    organiser,
    pair,
    player,
    record,
)
from tests.tourney.pages import text, url
from tests.tourney.safety.crowds import Phone, crowded_event
from tourney.actions import armies, bracket, events, hand_edits, players, results, rulings
from tourney.actions.clock import extend_clock, extend_table
from tourney.actions.erasure import delete_event
from tourney.actions.repairs import repair_round
from tourney.models import Verdict
from tourney.queries import pulse
from tourney.queries.bracket import seeds_of
from tourney.views import crowd

CSRF_TOKEN = r'csrfmiddlewaretoken" value="\w+'
PAGES = ["event", "pairings", "standings", "crosstable", "projector", "clock", "bracket", "feed"]


@pytest.fixture
def _recheck_seconds():
    """As in the product."""


@pytest.fixture
def soon(clock):
    """A function that lets so much time pass that a write is noticed."""

    def wait():
        clock.now += pulse.RECHECK_SECONDS

    return wait


def plainly(path, **options):
    """A browser with a session gets no short cut, even if that session is nobody's."""
    return Client().get(path, HTTP_COOKIE="sessionid=none", **options)


def is_glance(response):
    return response.status_code == 200 and "<hx-partial" in response.text


def opponent_of(event, name):
    return next(each for each in game_of(event, name).players if each.name != name)


@pytest.mark.parametrize("game", ["tabletop", "chess"])
def test_a_shared_page_is_the_plain_page(game, client, soon, time, django_assert_num_queries):
    event = crowded_event(game, round_minutes=50)
    record(pair(event).games.first())
    soon()
    paths = [url(name, event) for name in PAGES] + [url("profile", event, 1)]
    paths += [f"{url('standings', event)}?{query}" for query in ("page=2", "q=ana")]
    for path in paths:
        first = client.get(path)
        with django_assert_num_queries(0):
            second = Client().get(path)
        assert first.content == second.content == plainly(path).content, path
        packed = client.get(path, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.content) == first.content
        for header in ("Content-Security-Policy", "Cache-Control", "Referrer-Policy"):
            assert second[header] == first[header]


def test_a_page_with_a_form_is_never_shared():
    event = crowded_event()
    for name in ("enter_code", "sign_up"):
        answers = [Client().get(url(name, event)) for _ in range(2)]
        tokens = {re.search('token" value="(.+?)"', each.text)[1] for each in answers}
        assert len(tokens) == len({each.cookies["csrftoken"].value for each in answers}) == 2


def test_a_remembered_player_gets_to_their_page_through_a_shared_one(desk):
    event = crowded_event()
    for name in ("Ana", "Ben"):
        own = player(event, name).private_path
        browser = Phone(own).browser
        assert url("own_page", event) in browser.get(url("event", event)).text
        assert browser.get(url("own_page", event)).url == own
    assert "olga" in desk.get(url("event", event)).text
    assert not re.search("olga|Open your page", Client().get(url("event", event)).text)


def test_an_idle_poll_makes_no_query_but_one_look_for_the_whole_hall(
    clock, django_assert_num_queries
):
    event = crowded_event()
    pair(event)
    paths = [player(event, "Ana").private_path, *(url(name, event) for name in PAGES[:-1])]
    phones = [Phone(path) for path in paths]
    phones[0].poll()
    for queries in (0, 1):
        with django_assert_num_queries(queries):
            assert {phone.poll().status_code for phone in phones} == {204}
        clock.now += pulse.RECHECK_SECONDS


def test_a_phone_gets_its_game_first_and_its_whole_page_after_the_rush(clock, soon, time):
    event = crowded_event()
    for each in event.players.filter(entry__lte=4):
        armies.submit_army(each, f"Wolves of {each}", 1, by=organiser())
    ana = player(event, "Ana")
    phone = Phone(ana.private_path)
    pair(event)
    soon()
    glance = phone.poll()
    assert is_glance(glance)
    assert f"Table {game_of(event, 'Ana').table}" in text(glance)
    whole, brief = (re.sub(CSRF_TOKEN, "", each.text) for each in (plainly(phone.path), glance))
    parts = re.findall("<hx-partial[^>]*>(.*?)</hx-partial>", brief, re.DOTALL)
    assert [part.strip() in whole for part in parts] == [True] * 4
    clock.now += crowd.RUSH_SECONDS - 0.5
    assert phone.poll().status_code == 204
    clock.now += 0.5
    assert "Your results" in text(phone.poll())
    assert phone.poll().status_code == 204


def test_whole_pages_are_rationed_and_nobody_waits_for_their_game(clock, soon):
    event = crowded_event()
    phones = [Phone(player(event, name).private_path) for name in ("Ana", "Ben")]
    pair(event)
    soon()
    pulse.pulse_of(event.slug)
    clock.now += crowd.RUSH_SECONDS
    assert [is_glance(phone.poll()) for phone in phones] == [False, True]
    clock.now += 1
    assert "Your results" in text(phones[1].poll())


def repair_without_the_opponent(event):
    repair_round(event.current_round, [opponent_of(event, "Ana").entry], by=organiser())


def swap_the_opponent(event):
    other = add(event, "Zoe")
    repair_round(fresh(event).current_round, by=organiser())
    hand_edits.swap_players(
        fresh(event).current_round, opponent_of(event, "Ana"), other, by=organiser()
    )


def end_round(event):
    results.assume_draws(event.current_round, by=organiser())
    event.current_round.games.update(is_provisional=False)


def finish(event):
    end_round(event)
    events.finish_event(event, by=organiser())


CHANGES = {
    "You are in": cancel,
    "You have the bye": repair_without_the_opponent,
    "Opponent Zoe": swap_the_opponent,
    "Result Drew": lambda event: record(game_of(event, "Ana"), Result.DRAW),
    "Your opponent reported": lambda event: results.report_result(
        opponent_of(event, "Ana"), game_of(event, "Ana"), Verdict(Result.DRAW)
    ),
    "7 min extra": lambda event: extend_table(game_of(event, "Ana"), 7, by=organiser()),
    "55:00": lambda event: extend_clock(event.current_round, 5, by=organiser()),
    "Pizza": lambda event: rulings.announce(event, "Pizza", by=organiser()),
    "Ash Dragon": lambda event: armies.submit_army(
        opponent_of(event, "Ana"), "Ash Dragon", 1, by=organiser()
    ),
    "Thanks for playing": finish,
}


@pytest.mark.parametrize("news", CHANGES)
def test_news_reaches_a_phone_even_in_the_rush(news, soon, time):
    event = crowded_event(round_minutes=50)
    phone = Phone(player(event, "Ana").private_path)
    pair(event)
    soon()
    assert news not in text(phone.poll())
    CHANGES[news](fresh(event))
    assert phone.poll().status_code == 204
    soon()
    assert news in text(phone.poll())
    assert phone.poll().status_code == 204


def test_before_round_one_the_hall_gets_news_without_whole_pages(soon, django_assert_num_queries):
    event = crowded_event()
    phones = [Phone(player(event, name).private_path) for name in ("Ana", "Ben")]
    rulings.announce(event, "Pizza", by=organiser())
    soon()
    phones[0].poll()
    with django_assert_num_queries(0):
        answer = phones[1].poll()
    assert is_glance(answer)
    assert "You are in" in text(answer)
    assert "Pizza" in text(answer)


def test_a_bracket_hurries_only_the_phones_of_those_in_it(clock, soon):
    event = crowded_event(total_rounds=1)
    pair(event)
    end_round(fresh(event))
    bracket.make_cut(event, top=4, by=organiser())
    soon()
    seeds = seeds_of(fresh(event).cut)
    inside = Phone(event.players.get(entry=seeds[0]).private_path)
    outside = Phone(event.players.exclude(entry__in=seeds).first().private_path)
    bracket.start_games(event, None, by=organiser())
    soon()
    assert "Semi-final" in text(inside.poll())
    assert outside.poll().status_code == 204
    clock.now += crowd.RUSH_SECONDS
    assert outside.poll().status_code == 200
    record(fresh(event).current_round.games.first())
    clock.now += crowd.RUSH_SECONDS
    assert (inside.poll().status_code, outside.poll().status_code) == (200, 204)


def test_one_query_serves_every_phone_whose_game_has_changed(soon, django_assert_num_queries):
    event = crowded_event()
    games = list(pair(event).games.with_players()[:3])
    soon()
    phones = [Phone(game.first.private_path) for game in games]
    phones[0].version = "old"
    phones[0].poll()
    for game in games:
        record(game)
    soon()
    answers = [phones[0].poll()]
    with django_assert_num_queries(0):
        answers += [phone.poll() for phone in phones[1:]]
    assert ["Result Won" in text(answer) for answer in answers] == [True] * 3


def test_lists_lag_behind_results_by_two_seconds_and_no_more(clock, soon):
    event = crowded_event()
    first, second, *_ = pair(event).games.all()
    soon()
    page = Phone(url("standings", event))
    record(first)
    clock.now += pulse.SETTLE_SECONDS - 0.125
    assert page.poll().status_code == 204
    clock.now += 0.125
    assert text(page.poll()) == text(plainly(page.path))
    record(second)
    rulings.announce(event, "Pizza", by=organiser())
    soon()
    assert text(page.poll()) == text(plainly(page.path))


def test_a_reissued_link_stops_working(soon):
    event = crowded_event()
    phone = Phone(player(event, "Ana").private_path)
    pair(event)
    soon()
    assert is_glance(phone.poll())
    players.reissue_link(player(event, "Ana"), by=organiser())
    assert Client().get(phone.path).status_code == 404
    soon()
    assert phone.poll().status_code == 404
    new = Phone(player(event, "Ana").private_path)
    record(game_of(event, "Ana"), Result.DRAW)
    soon()
    assert "Result Drew" in text(new.poll())


@pytest.mark.parametrize("game", ["tabletop", "chess"])
@pytest.mark.parametrize("change", ["added", "admitted", "removed"])
def test_no_page_fails_while_the_lists_lag_behind_the_field(client, clock, soon, game, change):
    event = crowded_event(game)
    idle, waiting = add(event, "Idle"), add(event, "Zoe")
    event.players.filter(pk=waiting.pk).update(is_waiting=True, is_active=False, number=0)
    players.book_bye(idle, 1, Outcome.HALF_BYE, by=organiser())
    pair(event)
    soon()
    client.get(url("profile", event, 1))
    if change == "added":
        subject = add(event, "Late")
    elif change == "admitted":
        players.set_active(subject := waiting, True, by=organiser())
    else:
        players.remove_player(subject := idle, by=organiser())
    own = [url(name, event, subject.entry) for name in ("profile", "why_rank")]
    lists = [f"{url(name, event)}?page={page}" for name in PAGES for page in (1, 3)]
    assert {client.get(path).status_code for path in lists} == {200}
    assert {client.get(path).status_code for path in own} == {404}
    clock.now += pulse.SETTLE_SECONDS
    assert {client.get(path).status_code for path in own} == {404 if change == "removed" else 200}


def test_a_deleted_event_is_gone_and_its_address_can_be_used_again(client, soon):
    event = crowded_event()
    phone = Phone(player(event, "Ana").private_path)
    assert (phone.poll().status_code, client.get(url("event", event)).status_code) == (204, 200)
    delete_event(event)
    soon()
    assert (phone.poll().status_code, client.get(url("event", event)).status_code) == (404, 404)
    again = crowded_event(description="Second edition")
    assert again.slug == event.slug
    assert "Second edition" in client.get(url("event", again)).text

"""Typing that races the live updates. Answers are held back, so that each race is certain."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE

NAMES = [f"{first} {last}" for first in ("Ada", "Ben", "Cy", "Di") for last in "UVWXYZ"]


def pressed(organiser):
    return organiser.page.locator("[data-game] [aria-pressed=true]")


def test_a_late_poll_does_not_undo_a_check_in_search(hall, organiser, signed_in):
    event = organiser.create_event("Queue", "Card game")
    organiser.import_players("Ada", "Ben", "Benita")
    organiser.follow("Check-in")
    page, held = organiser.page, organiser.hold("/check-in/$")
    colleague = hall.organiser(storage_state=signed_in)
    colleague.page.goto(f"{event}desk/check-in/")
    colleague.press("Ada")
    organiser.poll()
    poll = organiser.first_of(held)

    page.keyboard.type("ben")
    names = page.get_by_role("listitem")
    expect(names).to_have_text(["Ben", "Benita"])
    with page.expect_request_finished(lambda request: request.url == poll.request.url):
        poll.continue_()
    page.wait_for_timeout(200)

    assert names.count() == 2
    page.keyboard.type("i")
    expect(names).to_have_text(["Benita"])
    expect(page.get_by_role("searchbox")).to_have_value("beni")


def test_a_key_pressed_just_before_an_update_is_still_searched_for(hall, organiser, signed_in):
    event = organiser.create_event("Second Queue", "Card game")
    organiser.import_players("Ada", "Ben")
    organiser.follow("Check-in")
    held = organiser.hold("/check-in/$")
    colleague = hall.organiser(storage_state=signed_in)
    colleague.page.goto(f"{event}desk/check-in/")
    colleague.press("Ada")
    organiser.poll()
    poll = organiser.first_of(held)
    news = poll.fetch()

    organiser.page.keyboard.type("b")
    poll.fulfill(response=news)

    expect(organiser.page.get_by_role("listitem")).to_have_text(["Ben"])
    expect(organiser.page.get_by_role("searchbox")).to_be_focused()


def test_fast_keys_lose_no_result_and_a_key_too_many_changes_none(organiser):
    games = organiser.start_small_event("Fast Fingers", NAMES)
    organiser.type_results(games[0], "123451234512" + "5", delay=25)
    organiser.sees("Round 2 is ready to pair")
    organiser.page.reload()
    expect(pressed(organiser)).to_have_text((["2–0", "2–1", "1–1", "1–2", "0–2"] * 3)[:12])


def test_results_on_their_way_survive_leaving_the_page(organiser):
    games = organiser.start_small_event("Hasty Exit", NAMES)
    organiser.type_results(games[0], "1" * 12)
    organiser.page.reload()
    expect(pressed(organiser)).to_have_count(12)


def test_a_result_that_never_arrived_is_pointed_out(hall, organiser):
    first, second = organiser.start_small_event("Thin Wifi")
    organiser.page.route("**/quick/", lambda route: route.abort(), times=1)
    organiser.type_results(first, "1")
    organiser.sees("A result did not reach the server")
    organiser.quick_result(second, 0)
    organiser.sees("1 of 2")
    organiser.sees("A result did not reach the server")
    hall.errors = [each for each in hall.errors if not re.search("ERR_FAILED|fetch", each)]


def test_a_club_nights_first_game_is_on_a_phones_first_screen(organiser):
    games = organiser.start_small_event("Club Night", NAMES[:8])
    organiser.page.set_viewport_size(PHONE)
    expect(organiser.row(games[0])).to_be_in_viewport(ratio=1)

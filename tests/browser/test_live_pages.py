"""Pages that keep themselves up to date, and what happens when they cannot."""

import re
import signal
import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.people import Hall
from tests.support import sites


def mark(page):
    """Returns a function that says whether the page has been loaded again since."""
    page.evaluate("window.marked = true")
    return lambda: not page.evaluate("window.marked")


def deadline_shown(person, address):
    """The two moments between which the page's clock must run out, however slowly it loads."""
    asked = time.monotonic()
    person.page.goto(address)
    left = person.seconds_left()
    return asked + left - 2, time.monotonic() + left


def test_an_army_appears_in_the_standings_when_the_start_passes(hall, organiser):
    event = organiser.create_event("Secret Armies")
    player, watcher = hall.visitor(), hall.visitor()
    player.sign_up(event, "Ada")
    player.submit_army("Ash Dragon", 480)
    answer = watcher.page.goto(f"{event}standings/")
    was_reloaded = mark(watcher.page)
    assert "Army submitted" in answer.text()
    assert "Ash Dragon" not in answer.text()

    organiser.open("Settings")
    field = organiser.field("Start time")
    # It offers whole minutes, but the form takes seconds.
    field.evaluate("field => field.step = 1")
    start = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=7)
    field.fill(f"{start:%Y-%m-%dT%H:%M:%S}".removesuffix(":00"))
    field.press("Enter")

    watcher.sees("Ash Dragon")
    assert datetime.now(UTC) >= start
    assert not was_reloaded()


def test_a_live_update_keeps_the_focus_and_a_half_filled_form(hall, organiser):
    event = organiser.create_event("Half Typed", "Chess")
    visitor = hall.visitor()
    visitor.page.goto(event)
    was_reloaded = mark(visitor.page)
    visitor.fill({"Email address": "chloe@exam", "Rating": 15, "Your name": "Ché"})
    visitor.page.keyboard.press("ArrowLeft")

    organiser.add_players("Bruno")
    visitor.sees("Bruno")

    visitor.page.keyboard.type("lo")
    expect(visitor.field("Your name")).to_have_value("Chloé")
    expect(visitor.field("Email address")).to_have_value("chloe@exam")
    expect(visitor.field("Rating")).to_have_value("15")
    assert not was_reloaded()


def test_a_result_from_elsewhere_keeps_the_desks_place(hall, organiser, signed_in):
    first, second = organiser.start_small_event("Two Desks")
    organiser.page.get_by_label("Minutes to add").fill("17")
    organiser.result_buttons(second).first.focus()
    colleague = hall.organiser(storage_state=signed_in)
    colleague.page.goto(organiser.page.url)

    colleague.quick_result(first, 0)

    expect(organiser.result_buttons(first).first).to_have_attribute("aria-pressed", "true")
    expect(organiser.result_buttons(second).first).to_be_focused()
    expect(organiser.page.get_by_label("Minutes to add")).to_have_value("17")


def test_the_clock_counts_down_by_the_servers_time_and_can_be_paused(hall, organiser):
    organiser.start_small_event("Wrong Watch")
    phone = hall.visitor()
    phone.page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=5))
    phone.page.goto(organiser.event)
    timer = phone.page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    assert 48 * 60 < phone.seconds_left() < 50 * 60

    organiser.press("Pause")
    phone.sees("Round 1: paused")
    assert phone.seconds_left() == organiser.seconds_left()


def test_a_killed_server_is_noticed_and_the_clock_goes_on_after_the_restart(browser):
    with sites.laptop() as site, Hall(browser, site) as hall:
        organiser, phone = hall.first_organiser(), hall.visitor()
        organiser.start_small_event("Power Cut")
        earliest, latest = deadline_shown(phone, organiser.event)
        was_reloaded = mark(phone.page)
        notice = phone.page.get_by_role("alert").filter(has_text="No connection")
        expect(notice).to_be_hidden()

        site.processes["web"].stop(signal.SIGKILL)
        expect(notice).to_be_visible()
        site.serve()
        expect(notice).to_be_hidden()

        assert not was_reloaded()
        earliest_now, latest_now = deadline_shown(organiser, organiser.event)
        assert max(earliest, earliest_now) <= min(latest, latest_now)
        organiser.add_minutes(-50)
        organiser.sees("Time was called")
        hall.errors = [each for each in hall.errors if not re.search("ERR_CONN|fetch", each)]


def test_an_event_can_be_run_without_javascript(hall, signed_in):
    organiser = hall.organiser(storage_state=signed_in, java_script_enabled=False)
    player = hall.visitor(java_script_enabled=False)
    event = organiser.create_event("No Scripts", settings={"Rounds": 1, "Army points limit": 500})
    organiser.add_maps(["Frozen Pass"])
    organiser.add_players("Bruno")
    player.sign_up(event, "Ada")

    player.submit_army("Ash Dragon", 501)
    player.sees(re.compile(r"501.*500|500.*501|over the limit"))
    expect(player.field("Army list")).to_have_value("Ash Dragon")
    player.fill({"Points": 500})
    player.press("Submit Army")

    organiser.start()
    (game,) = organiser.pair()
    player.page.reload()
    player.sees("Frozen Pass")
    organiser.quick_result(game, 0)
    organiser.finish()
    player.page.goto(event)
    assert [row["Player"] for row in player.table()] == [game.first, game.second]

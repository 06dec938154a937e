"""A player's phone in a full hall, where the server is busy and the wifi is thin."""

from playwright.sync_api import expect

from tests.browser.people import PATIENCE_MS
from tourney.queries.pulse import CROWD
from tourney.views.crowd import GLANCE, RUSH_SECONDS

NAMES = [f"Player {number:03}" for number in range(1, CROWD)]
WEIGHTS = "performance.getEntries().map(entry => entry.transferSize ?? 0)"


def prolong_the_rush(route):
    """As the server does until the rush is over, so that the test need not race it."""
    if route.request.headers["tourney-version"].endswith(GLANCE):
        route.fulfill(status=204)
    else:
        route.continue_()


def sees_the_clock_run(phone):
    timer = phone.page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    assert 55 * 60 < phone.seconds_left() < 60 * 60


def test_a_phone_gets_its_game_first_and_its_whole_page_later(hall, organiser):
    event = organiser.create_event("Full Hall", settings={"Round length": 60})
    organiser.add_maps(["Frozen Pass", "Ember Ridge"], tables=CROWD // 4)
    organiser.import_players(*NAMES)
    phone = hall.visitor()
    phone.sign_up(event, "Ada")
    organiser.start()
    phone.page.reload()
    phone.sees("You are in")
    phone.page.route(phone.link, prolong_the_rush)
    results = phone.page.get_by_role("heading", name="Your results")

    organiser.press("Pair next round")
    phone.sees("Ada · Round 1")
    organiser.page.goto(f"{event}desk/?q=Ada")
    (game,) = organiser.games()
    (opponent,) = game.players - {"Ada"}
    facts = [f"Table {game.table}", f"Army of {opponent}", "Round 1 of", "Your private link"]
    for fact in facts:
        phone.sees(fact)
    sees_the_clock_run(phone)
    expect(results).to_have_count(0)
    phone.page.get_by_role("button", name="I won").click()
    phone.sees("You reported “Ada wins”")

    phone.page.unroute(phone.link)
    expect(results).to_be_visible(timeout=RUSH_SECONDS * 1000 + PATIENCE_MS)
    for fact in facts:
        phone.sees(fact)
    sees_the_clock_run(phone)

    organiser.quick_result(game, 1)
    phone.poll()
    expect(phone.page.get_by_role("listitem").filter(has_text=opponent)).to_contain_text("Dr")


def test_a_players_page_weighs_under_60_kb_with_an_empty_cache(hall, organiser):
    organiser.start_small_event("Light Page")
    organiser.open_player("Ann")
    link = organiser.page.get_by_role("link", name="/p/").get_attribute("href")
    phone = hall.visitor()
    phone.page.goto(link)
    assert 10_000 < sum(phone.page.evaluate(WEIGHTS)) < 60_000

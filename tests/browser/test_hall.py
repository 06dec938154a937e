"""The projector, the stream overlay and the printer."""

import re

import pytest
from playwright.sync_api import expect

SCREENS = [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}]
NAMES = [f"Alexandra {first}{last}son" for first in "BDFGHKLM" for last in "aeiouyäö"]

COUNT_TONES = """
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
"""
COUNT_TURNS = "window.turns = 0; document.addEventListener('turn', () => window.turns++, true)"
CUT_OFF = """() => [...document.querySelectorAll(".slide bdi")].filter(name =>
    name.scrollWidth > name.clientWidth + 1 || name.getBoundingClientRect().bottom > innerHeight
).map(name => name.textContent)"""


def sheets(page):
    """Of US Letter, which is shorter than A4."""
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))


def test_the_projector_turns_its_pages_while_results_come_in(hall, organiser):
    games = organiser.start_small_event("Busy Wall", NAMES[:8])
    wall = hall.visitor(viewport=SCREENS[0])
    wall.page.clock.install()
    wall.page.add_init_script(COUNT_TURNS)
    wall.page.goto(f"{organiser.event}projector/")
    live = wall.page.get_by_role("main")

    for game, next_page in zip(games, [2, 1], strict=False):
        turns = wall.page.evaluate("window.turns")
        wall.page.clock.run_for(6000)
        before = live.get_attribute("hx-headers")
        organiser.quick_result(game, 0)
        wall.poll()
        expect(live).not_to_have_attribute("hx-headers", before)
        wall.page.clock.run_for(4000)
        assert wall.page.evaluate("window.turns") > turns
        wall.sees(f"Hold page {next_page} of 2")


def test_the_projector_sounds_once_for_the_warning_and_once_at_time(hall, organiser):
    first, _ = organiser.start_small_event("Loud Wall")
    wall = hall.visitor(viewport=SCREENS[0])
    wall.page.add_init_script(COUNT_TONES)
    wall.page.goto(f"{organiser.event}projector/")
    wall.button("Turn the sound on").click()

    def tones_once_it_shows(text):
        wall.sees(text)
        return wall.page.evaluate("window.tones")

    assert tones_once_it_shows("The sound is on") == 1
    organiser.add_minutes(-41)
    assert tones_once_it_shows("last ten minutes") == 1 + 2
    organiser.open("Hall")
    organiser.fill({"Announcement": "Soup is served"})
    organiser.press("Announce")
    wall.poll()
    assert tones_once_it_shows("Soup is served") == 1 + 2
    organiser.add_minutes(-10)
    assert tones_once_it_shows("time is up") == 1 + 2 + 5
    organiser.quick_result(first, 0)
    organiser.add_minutes(5)
    wall.poll()
    assert tones_once_it_shows("last ten minutes") == 1 + 2 + 5


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_overlay_lets_the_stream_show_through(hall, organiser, scheme):
    event = organiser.create_event(f"Stream {scheme}")
    organiser.add_maps(["Frozen Pass"])
    organiser.follow("Edit Frozen Pass")
    organiser.check("Table 1 is a streaming table")
    organiser.click(organiser.page.get_by_role("button", name="Save"))
    organiser.import_players("Ada", "Ben")
    organiser.start()
    organiser.pair()
    studio = hall.visitor(viewport=SCREENS[0], color_scheme=scheme)

    def lower_half():
        clip = {"x": 0, "y": 540, "width": 1920, "height": 540}
        return studio.page.screenshot(omit_background=True, clip=clip)

    studio.page.set_content("<html style='background: transparent'>")
    nothing = lower_half()
    studio.page.goto(f"{event}overlay/1/")
    for text in ("Ada", "Ben", "Frozen Pass"):
        studio.sees(text)
    assert lower_half() == nothing


def test_a_bracket_of_64_fits_each_screen_and_two_sheets(hall, organiser):
    event = organiser.create_event("Big Cup", "Card game", {"Rounds": 0})
    organiser.import_players(*NAMES)
    organiser.start()
    organiser.follow("Set up the bracket")
    organiser.check("Double elimination")
    organiser.press("Make the cut")
    organiser.open()
    organiser.press("Start the games")

    wall = hall.visitor()
    wall.page.goto(f"{event}projector/")
    slides = int(wall.page.get_by_text("Hold page").inner_text().split()[-1])
    for slide in range(slides):
        wall.page.goto(f"{event}projector/?hold=1&slide={slide}")
        for screen in SCREENS:
            wall.page.set_viewport_size(screen)
            assert wall.page.evaluate(CUT_OFF) == []
    wall.page.goto(f"{event}bracket/")
    assert sheets(wall.page) == 2


def test_paper_has_no_buttons_and_holds_64_names_on_two_sheets(organiser):
    organiser.start_small_event("On Paper", NAMES)
    organiser.open("Hall")
    organiser.follow("Pairings by name")
    organiser.page.emulate_media(media="print")
    expect(organiser.page.get_by_role("row")).to_have_count(1 + 64)
    expect(organiser.page.locator("a, button").filter(visible=True)).to_have_count(0)
    assert sheets(organiser.page) == 2

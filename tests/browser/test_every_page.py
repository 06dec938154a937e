"""Every page passes axe, fits the screen and logs no error: light and dark, phone and desktop."""

import re
from itertools import product
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.template.loader import render_to_string
from django.urls import URLResolver, get_resolver, resolve

from tests.browser.people import DESKTOP, PHONE, Hall
from tests.support import sites
from tests.support.chess_files import write_half_played_event

SHEETS = ["names", "tables", "slips", "standings", "signs", "cards"]

# The name of the view, the address to start from, and the links that lead from there to the page.
FOR_VISITORS = [
    ("home", "/"),
    ("account_login", "/", "Organiser sign-in"),
    ("account_inactive", "/accounts/inactive/"),
    ("join", "{invitation}"),
    ("event", "{open}"),
    ("event", "{playing}"),
    ("event", "{finished}"),
    ("sign_up", "{open}sign-up/"),
    ("lost_link", "{open}", "Lost your link"),
    ("pairings", "{open}rounds/"),
    ("pairings", "{playing}rounds/"),
    ("round", "{finished}rounds/2/"),
    ("why_pairing", "{playing}rounds/", "Why this pairing"),
    ("why_pairing", "{finished}rounds/3/", "Why this pairing"),
    ("schedule", "{league}schedule/"),
    ("standings", "{playing}standings/"),
    ("standings", "{finished}standings/"),
    ("crosstable", "{finished}crosstable/"),
    ("crosstable", "{go}crosstable/"),
    ("profile", "{playing}players/1/"),
    ("why_rank", "{playing}players/1/rank/"),
    ("why_rank", "{finished}players/1/rank/", "Compare with"),
    ("bracket", "{cup}bracket/"),
    ("enter_code", "{open}code/"),
    ("projector", "{open}projector/"),
    ("projector", "{playing}projector/"),
    ("projector", "{cup}projector/"),
    ("overlay", "{playing}overlay/1/"),
    ("player:home", "{waiting_player}"),
    ("player:home", "{seated_player}"),
    ("player:army", "{waiting_player}", "Change army"),
    ("player:report", "{league_player}games/{league_game}/"),
    ("player:withdraw", "{seated_player}", "Withdraw"),
]
FOR_ORGANISERS = [
    ("home", "/"),
    ("new_event", "/", "New event"),
    ("import", "/", "Import a file"),
    ("import_preview", "{preview}"),
    ("organisers", "/organisers/"),
    ("account_logout", "/accounts/logout/"),
    ("account_change_password", "/accounts/password/"),
    ("desk:home", "{open}desk/"),
    ("desk:home", "{playing}desk/"),
    ("desk:home", "{finished}desk/"),
    ("desk:home", "{league}desk/"),
    ("desk:round", "{playing}desk/rounds/1/"),
    ("desk:cancel", "{playing}desk/", "Cancel current round"),
    ("desk:finish", "{playing}desk/finish/"),
    ("desk:result", "{playing}desk/", "Edit the result"),
    ("desk:move_game", "{league}desk/games/{league_game}/move/"),
    ("desk:edit_pairings", "{league}desk/pairings/{league_round}/edit/"),
    ("desk:draft", "{drafted}desk/draft/"),
    ("desk:repair", "{playing}desk/repair/"),
    ("desk:cut", "{playing}desk/bracket/"),
    ("desk:cut", "{cup}desk/bracket/"),
    ("desk:slips", "{playing}desk/slips/"),
    ("desk:check_in", "{open}desk/check-in/"),
    ("desk:close_check_in", "{open}desk/check-in/close/"),
    ("desk:keep_apart", "{open}desk/keep-apart/"),
    ("desk:hall", "{playing}desk/hall/"),
    *(("desk:print", f"{{playing}}desk/print/{sheet}/") for sheet in SHEETS),
    ("desk:penalise", "{playing}desk/players/1/penalties/"),
    ("desk:players", "{open}desk/players/"),
    ("desk:add_player", "{open}desk/players/add/"),
    ("desk:book_bye", "{league}desk/players/1/byes/"),
    ("desk:player", "{open}desk/players/1/"),
    ("desk:player", "{league}desk/players/1/"),
    ("desk:army", "{open}desk/players/1/army/"),
    ("desk:erase_player", "{playing}desk/players/1/", "Erase"),
    ("desk:delete", "{playing}desk/settings/", "Delete"),
    ("desk:maps", "{playing}desk/maps/"),
    ("desk:map", "{playing}desk/maps/", "Edit "),
    ("desk:outbox", "{open}desk/mail/"),
    ("desk:mail", "{open}desk/mail/", "[Ll]ink"),
    ("desk:log", "{playing}desk/log/"),
    ("desk:checklist", "{imported}desk/checklist/"),
    ("desk:files", "{playing}desk/", "Files and snapshots"),
    ("desk:files", "{go}desk/files/"),
    ("desk:export", "{go}desk/files/", "Download .*AGA"),
    ("desk:report_details", "{go}desk/files/", "Report details"),
    ("desk:restore_snapshot", "{go}desk/files/", "Restore"),
    ("desk:roster", "{open}desk/players/", "Import"),
    ("desk:roster_preview", "{roster}"),
    ("desk:members", "{go}desk/members/?q=Sato"),
    ("desk:home", "{go}desk/"),
    ("desk:handicap", "{go}desk/", "Edit the result", "Change the handicap"),
    ("desk:pairing", "{go}desk/settings/pairing/"),
    ("desk:settings", "{open}desk/settings/"),
    ("desk:day", "{open}desk/settings/day/"),
    ("desk:pairing", "{open}desk/settings/pairing/"),
    ("desk:scoring", "{open}desk/settings/scoring/"),
    ("desk:tiebreaks", "{imported}desk/settings/tie-breaks/"),
    ("desk:organisers", "{open}desk/settings/organisers/"),
]
NOT_PAGES = {"clock", "desk:event_file", "feed", "healthz", "own_page", "spreadsheet"}

# The dark scheme changes only colours, so it needs only the rules about them.
AUDIT = """async (scheme) => {
    const rules = scheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html}`));
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...faults, "too wide"] : faults;
}"""


@pytest.fixture(scope="module")
def site():
    with sites.laptop("--demo") as site:
        yield site


@pytest.fixture(scope="module")
def places(browser, site, signed_in):
    """The addresses that the lists start from."""
    places = {
        "open": "/e/spring-skirmish-demo/",
        "playing": "/e/winter-clash-demo/",
        "finished": "/e/autumn-open-demo/",
        "invitation": site.run("tourney", "invite", check=True).stdout.strip(),
    }
    file = write_half_played_event(site.folder / "harbour.trf")
    with Hall(browser, site) as hall:
        organiser = hall.organiser(storage_state=signed_in)
        places["imported"] = organiser.import_event(file)
        organiser.preview_import(file)
        places["preview"] = organiser.page.url
        places |= league(organiser) | drafted_event(organiser) | cup(organiser) | go(organiser)
        organiser.event = places["open"]
        organiser.preview_roster("Name;Email", "Yann;yann@nowhere", "Ada Okafor;", "Xu;")
        places["roster"] = organiser.page.url
        organiser.add_players("Zoë", email="zoe@example.org")
        for player, event in [("waiting", "open"), ("seated", "playing"), ("league", "league")]:
            organiser.page.goto(f"{places[event]}desk/players/1/")
            link = organiser.page.get_by_role("link", name="/p/")
            places[f"{player}_player"] = link.get_attribute("href")
    return places


def league(organiser):
    event = organiser.create_event("League", "Chess", system="Round robin")
    organiser.add_players("Ann", "Bob", "Cy", "Wolfeschlegelsteinhausenbergerdorff, Hubert")
    organiser.start()
    (game,) = (each for each in organiser.pair() if "Ann" in (each.first, each.second))
    return {
        "league": event,
        "league_game": id_in(organiser.row(game).get_by_role("link", name="Edit the result")),
        "league_round": id_in(organiser.page.get_by_role("link", name="Cancel current round")),
    }


def id_in(link):
    return re.search(r"/(\d+)/", link.get_attribute("href"))[1]


def drafted_event(organiser):
    event = organiser.create_event("Drafted", "Card game")
    organiser.import_players("Ann", "Bob", "Cy")
    organiser.use_drafts()
    organiser.start()
    organiser.press("Pair next round")
    return {"drafted": event}


def cup(organiser):
    event = organiser.create_event("Cup", "Card game")
    organiser.import_players("Ann", "Bob", "Cy", "Di", "Ed")
    organiser.start()
    organiser.page.goto(f"{event}desk/bracket/")
    organiser.press("Make the cut")
    return {"cup": event}


def go(organiser):
    event = organiser.create_event("Stones", "Go")
    organiser.preview_roster("Name;Rank", "Ann;2d", "Bob;1k", "Cy;5k", "Di;12k")
    organiser.press("Add 4 players")
    organiser.follow("Member list")
    members = {"name": "list.txt", "mimeType": "text/plain", "buffer": b"Sato, Yui\t101\tFull\t2.5"}
    organiser.page.get_by_label("AGA member list").set_input_files(members)
    organiser.press("Upload")
    organiser.start()
    organiser.pair()
    return {"go": event}


@pytest.fixture(scope="module")
def one_window(browser, site):
    """Shared, since opening a window takes longer than checking a page."""
    with Hall(browser, site) as hall:
        yield hall.visitor(), hall.errors


@pytest.fixture
def visitor(one_window):
    visitor, errors = one_window
    yield visitor
    visitor.page.goto("about:blank")  # A live page would reload itself on losing its sign-in.
    visitor.page.context.clear_cookies()
    logged, errors[:] = errors.copy(), []
    assert logged == []


def faults_of(page):
    page.evaluate(AXE_SCRIPT)
    faults = []
    for scheme, screen in product(["light", "dark"], [PHONE, DESKTOP]):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(screen)
        found = page.evaluate(AUDIT, scheme)
        faults += [f"{scheme}, {screen['width']} px: {fault}" for fault in found]
    return faults


def check(person, places, view, start, *links):
    assert person.page.goto(start.format(**places)).ok
    for link in links:
        person.click(person.page.get_by_role("link", name=re.compile(link)).first)
    assert resolve(urlsplit(person.page.url).path).view_name == view
    assert faults_of(person.page) == []


@pytest.mark.parametrize("way", FOR_VISITORS, ids=" ".join)
def test_a_public_page_is_sound(visitor, places, way):
    check(visitor, places, *way)


@pytest.mark.parametrize("way", FOR_ORGANISERS, ids=" ".join)
def test_an_organisers_page_is_sound(visitor, signed_in, places, way):
    visitor.page.context.add_cookies(signed_in["cookies"])
    check(visitor, places, *way)


def test_a_form_with_errors_is_sound(visitor, places):
    visitor.sign_up(places["open"], "Yann", "yann@nowhere")
    visitor.sees("Enter a valid email address")
    assert faults_of(visitor.page) == []


def test_the_page_for_a_wrong_address_is_sound(hall):
    page = hall.visitor().page
    assert page.goto("/e/nothing/").status == 404
    assert faults_of(page) == []
    assert "404" in hall.errors.pop()


@pytest.mark.parametrize("status", [400, 403, "403_csrf", 413, 429, 500, 503])
def test_the_page_for_a_failure_is_sound(visitor, status):
    body = render_to_string(f"{status}.html", {"is_change": True})
    answer = {"body": body, "content_type": "text/html"}
    visitor.page.route("/", lambda route: route.fulfill(**answer), times=1)
    visitor.page.goto("/")
    visitor.sees("All events")
    assert faults_of(visitor.page) == []


def test_planted_faults_are_found(visitor):
    visitor.page.goto("/")
    visitor.page.get_by_role("heading", level=1).evaluate(
        "heading => Object.assign(heading.style, { color: '#222', width: '500px', flex: 'none' })"
    )
    found = {re.sub(r": <.*", "", fault) for fault in faults_of(visitor.page)}
    assert found == {
        "light, 360 px: too wide",
        "dark, 360 px: too wide",
        "dark, 360 px: color-contrast",
        "dark, 1280 px: color-contrast",
    }


def test_every_address_that_answers_get_is_listed(site):
    listed = NOT_PAGES | {view for view, *_ in FOR_VISITORS + FOR_ORGANISERS}
    paths = {resolve(path).view_name: path for path in sample_paths(get_resolver())}
    unlisted = {view: path for view, path in paths.items() if view not in listed}
    assert [view for view, path in unlisted.items() if site.http.get(path).status_code != 405] == []
    assert listed <= set(paths)


def sample_paths(resolver, prefix="/"):
    for each in resolver.url_patterns:
        path = prefix + re.sub("<.*?>", "1", str(each.pattern))
        yield from sample_paths(each, path) if isinstance(each, URLResolver) else [path]

"""What organisers and players do on the pages, found by role, label and visible text."""

import re
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

PASSWORD = "hexes and hills 42"
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}

# A poll takes 3 s to come round, and the machine may be busy.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


class Hall(ExitStack):
    """Everyone's browsers. Leaving it fails the test if any of them logged an error."""

    def __init__(self, browser, site):
        super().__init__()
        self.browser, self.site, self.errors = browser, site, []

    def __exit__(self, kind, *rest):
        super().__exit__(kind, *rest)
        assert kind or not self.errors, self.errors

    def page(self, **options):
        options = {"base_url": self.site.url, "timezone_id": "UTC", "locale": "en-GB"} | options
        page = self.enter_context(self.browser.new_context(**options)).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(f"{page.url}: {error}"))
        page.on("console", self._note)
        return page

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.location['url']}: {message.text}")

    def organiser(self, **options):
        return Organiser(self.page(**{"viewport": DESKTOP} | options))

    def first_organiser(self, **options):
        organiser = self.organiser(**options)
        organiser.join(self.site.invitation)
        return organiser

    def visitor(self, **options):
        return Visitor(self.page(**{"viewport": PHONE} | options))


class Person:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Press a button that loads a page."""
        self.click(self.button(name))

    def follow(self, name):
        self.click(self.page.get_by_role("link", name=name, exact=True).first)

    def click(self, element):
        with self.page.expect_navigation():
            element.click()

    def field(self, label):
        name = re.compile(rf"^{re.escape(label)}( address)?\W*(optional\W*)*$", re.IGNORECASE)
        return self.page.get_by_label(name)

    def fill(self, values):
        for label, value in values.items():
            self.field(label).fill(str(value))

    def check(self, label):
        self.page.get_by_label(label).check()

    def choose(self, option):
        self.page.get_by_role("radio", name=option, exact=True).check()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def seconds_left(self):
        minutes, seconds = self.page.get_by_role("timer").inner_text().split(":")
        return 60 * int(minutes) + int(seconds)

    def poll(self):
        """Have a live page ask for news now, as it does on coming back into sight."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def hold(self, address):
        """Requests for the address pile up in the list that is returned."""
        held = []
        self.page.route(re.compile(address), lambda route: held.append(route))
        return held

    def first_of(self, held):
        for _ in range(PATIENCE_MS // 50):
            if held:
                return held[0]
            self.page.wait_for_timeout(50)
        raise TimeoutError("No request came.")

    def table(self, name="Standings table"):
        """Each row as a dictionary by column heading. A player is given by name alone."""
        rows = self.page.get_by_role("region", name=name).get_by_role("row")
        headings, *body = rows.evaluate_all(
            """rows => rows.map(row => [...row.cells].map(
                cell => (cell.querySelector("bdi") ?? cell).textContent.trim()))"""
        )
        return [dict(zip(headings, row, strict=True)) for row in body]


class Visitor(Person):
    """Anyone with a phone. Signing up makes them a player."""

    def sign_up(self, event, name, email=""):
        self.page.goto(event)
        self.fill({"Your name": name, "Email address": email})
        self.press("Sign up")
        self.link = self.page.url

    def submit_army(self, units, points):
        self.follow("Submit Army")
        self.fill({"Army list": units, "Points": points})
        self.press("Submit Army")

    def enter_code(self, event, code):
        self.page.goto(event)
        self.follow("Enter your code")
        self.fill({"Personal code": code})
        self.press("Open my page")

    def report(self, result):
        self.follow("Report with scores")
        self.choose(result)
        self.press("Report")


@dataclass(frozen=True)
class Game:
    table: int
    first: str
    second: str
    text: str

    @property
    def players(self):
        return {self.first, self.second}


class Organiser(Person):
    """`event` is the public address of the event that they are running."""

    event = None

    def join(self, invitation, name="marta", email="marta@example.org"):
        self.page.goto(invitation)
        self.fill({"Username": name, "Email": email, "Password": PASSWORD})
        self.press("Create account")

    def create_event(self, name, kind="Tabletop", settings=(), system=None):
        starts_at = datetime.now(UTC) + timedelta(days=1)
        self.page.goto("/")
        self.follow("New event")
        self.click(self.page.get_by_role("link", name=re.compile(f"^{kind}")))
        self.fill({"Name": name, "Start time": f"{starts_at:%Y-%m-%dT%H:%M}", **dict(settings)})
        if system:
            self.page.get_by_role("radio", name=re.compile(f"^{system}")).check()
        self.press("Create event")
        return self._note_event()

    def preview_import(self, file):
        self.page.goto("/")
        self.follow("Import a file")
        self.page.get_by_label(re.compile("file", re.IGNORECASE)).first.set_input_files(file)
        self.press("Preview")

    def import_event(self, file):
        self.preview_import(file)
        self.press("Import event")
        return self._note_event()

    def _note_event(self):
        self.event = re.match(r".*?/e/[^/]+/", self.page.url)[0]
        return self.event

    def open(self, tab="Desk"):
        self.page.goto(f"{self.event}desk/")
        if tab != "Desk":
            tabs = self.page.get_by_role("navigation", name="Event", exact=True)
            self.click(tabs.get_by_role("link", name=tab, exact=True))

    def add_maps(self, names, tables=1):
        self.open("Maps")
        self.fill({"Map names": "\n".join(names), "Tables for each map": tables})
        self.press("Add maps")

    def add_players(self, *names, email=""):
        self.open("Players")
        for name in names:
            self.fill({"Name": name, "Email address": email})
            self.press("Add player")

    def preview_roster(self, *rows):
        self.open("Players")
        self.follow("Import")
        self.fill({"Or rows pasted from a spreadsheet": "\n".join(rows)})
        self.press("Preview")

    def import_players(self, *names):
        self.preview_roster("Name", *names)
        self.press(f"Add {len(names)} players")

    def open_player(self, name):
        self.open("Players")
        self.follow(f"Edit {name}")

    def code_of(self, name):
        self.open_player(name)
        return self.page.get_by_text("Personal code:").locator("strong").inner_text()

    def use_drafts(self):
        self.open("Settings")
        self.follow("The day")
        self.check("as a draft first")
        self.click(self.page.get_by_role("button", name="Save"))

    def switch_player(self, name):
        self.open("Players")
        self.click(self.page.get_by_role("switch", name=f"{name} is active"))

    def start(self):
        self.open()
        self.press("Start now")

    def pair(self):
        self.open()
        self.press("Pair next round")
        return self.games()

    def start_small_event(self, name, players=("Ann", "Bob", "Cy", "Di")):
        """A card event, which needs no maps, with its first round paired."""
        self.create_event(name, "Card game")
        self.import_players(*players)
        self.start()
        return self.pair()

    def cancel_round(self, number):
        self.open()
        self.follow("Cancel current round")
        self.press(f"Cancel round {number}")

    def add_minutes(self, minutes):
        self.open()
        self.page.get_by_label("Minutes to add").fill(str(minutes))
        self.press("Add minutes")

    def rows(self):
        return self.page.get_by_role("listitem").filter(has=self._pencil(r"\d+"))

    def row(self, game):
        return self.rows().filter(has=self._pencil(game.table))

    def _pencil(self, table):
        return self.page.get_by_role("link", name=re.compile(rf"^Edit the result of \w+ {table}$"))

    def games(self):
        rows = self.rows().evaluate_all(
            """rows => rows.map(row => [
                row.textContent, ...[...row.querySelectorAll("bdi")].map(name => name.textContent)
            ])"""
        )
        return [
            Game(int(re.search(r"\d+", text)[0]), first, second, " ".join(text.split()))
            for text, first, second, *_ in rows
        ]

    def open_game(self, game):
        self.click(self._pencil(game.table))

    def result_buttons(self, game):
        return self.row(game).get_by_role("button")

    def quick_result(self, game, position):
        button = self.result_buttons(game).nth(position)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")

    def type_results(self, game, keys, **options):
        """One key for each game, from this one down."""
        self.result_buttons(game).first.focus()
        self.page.keyboard.type(keys, **options)

    def download(self, link):
        self.open()
        self.follow("Files and snapshots")
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link).click()
        return download.value.path()

    def correct_result(self, game, result, scores, reason):
        self.open_game(game)
        self.choose(result)
        self.fill({f"Score of {game.first}": scores[0], f"Score of {game.second}": scores[1]})
        self.fill({"Reason": reason})
        self.press("Preview correction")
        self.press("Confirm result")

    def finish(self):
        self.open()
        self.follow("Finish the event")
        self.press("Finish the event")

    def logged(self, text):
        """How many lines of the log say this."""
        self.open("Log")
        return self.page.get_by_text(text).count()

"""A tabletop event from the first link to the final standings, on a laptop and on a server."""

import re
from collections import Counter
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.people import Hall
from tests.browser.tabletop_ledger import heroscape_standings
from tests.support import services, sites
from tests.support.processes import wait_until

NAMES = [
    "Ada", "Bruno", "Chloé", "Dev", "Elena", "Farid", "Greta",
    "Hiro", "Inés", "Jonas", "Keisha", "Liam O'Connor", "Mei",
]  # fmt: skip
DROPS, COMES_LATE = "Farid", "Noor"
ADDRESSES = {name: f"player{n}@example.org" for n, name in enumerate([*NAMES, COMES_LATE])}
MAPS = ["Frozen Pass", "Ember Ridge", "Sunken Temple", "Windward Isles"]


def army_of(name):
    return f"Guards of house {list(ADDRESSES).index(name):02}"


def text_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content()


@pytest.mark.parametrize("installation", [sites.laptop, sites.server])
def test_an_event_runs_from_sign_up_to_final_standings(browser, installation):
    with (
        services.smtp() as inbox,
        installation(EMAIL_URL=inbox.url) as site,
        Hall(browser, site) as hall,
    ):
        day = Day(hall, inbox)
        day.sign_everyone_up()
        day.organiser.start()

        day.pair(1)
        day.run_out_the_clock()

        day.pair(2)
        day.cancel(2)
        day.drop(DROPS)
        day.pair(2)
        day.enter_results()

        day.enter_late(COMES_LATE)
        day.pair(3)
        day.enter_results()
        day.correct_the_first_result()

        day.pair(4)
        day.enter_results()
        day.organiser.finish()

        day.check_standings()
        day.check_nothing_came_twice()
        assert site.complaints() == []


class Day:
    """Acts through the pages, checks each step, and keeps its own record of the results."""

    def __init__(self, hall, inbox):
        self.hall, self.inbox = hall, inbox
        self.organiser = hall.first_organiser()
        self.phone = hall.visitor()
        self.active, self.links, self.winners, self.byes = set(NAMES), {}, {}, {}
        self.mails_due = Counter()

    def new_mails(self, subject, count):
        before = self.mails_due[subject]
        self.mails_due[subject] += count
        mails = self.inbox.wait_for(before + count, subject)[before:]
        assert len(mails) == count
        return {mail["To"]: mail for mail in mails}

    def sign_everyone_up(self):
        settings = {"Rounds": 4, "Round length": 60, "Army points limit": 500}
        event = self.organiser.create_event("Spring Skirmish", settings=settings)
        self.organiser.add_maps(MAPS, tables=2)
        for name in NAMES:
            self.phone.page.context.clear_cookies()
            self.phone.sign_up(event, name, ADDRESSES[name])
            self.phone.submit_army(army_of(name), 500)
            self.links[name] = self.phone.link
        mails = self.new_mails("Your link", len(NAMES))
        assert all(self.links[name] in text_of(mails[ADDRESSES[name]]) for name in NAMES)

    def pair(self, number):
        self.round, self.games = number, self.organiser.pair()
        seated = [name for game in self.games for name in (game.first, game.second)]
        self.byes[number] = self.active - set(seated)
        assert sorted([*seated, *self.byes[number]]) == sorted(self.active)
        assert len({game.table for game in self.games}) == len(self.active) // 2
        mails = self.new_mails(f"Round {number}:", len(self.active))
        for game in self.games:
            for player, opponent in [(game.first, game.second), (game.second, game.first)]:
                self.check_matchup(mails[ADDRESSES[player]], game, player, opponent)
        for name in self.byes[number]:
            assert "you have the bye" in mails[ADDRESSES[name]]["Subject"]

    def check_matchup(self, mail, game, player, opponent):
        (map_,) = (name for name in MAPS if name in game.text)
        assert f"table {game.table} against {opponent}" in mail["Subject"]
        facts = [map_, self.links[player], "The round ends at"]
        facts += [] if opponent == COMES_LATE else [army_of(opponent)]
        for kind in ("plain", "html"):
            assert [fact for fact in facts if fact not in text_of(mail, kind)] == []
        if player == NAMES[-1]:  # Their page has been open since they signed up.
            self.phone.sees(f"{player} · Round {self.round}")
            self.phone.sees(re.compile(rf"^\s*Table {game.table}\s*$"))
            self.phone.sees(f"Army of {opponent}")

    def run_out_the_clock(self):
        *finished, slow = self.games
        self.enter_results(finished)
        self.organiser.add_minutes(-51)
        self.phone.sees("last ten minutes")
        self.wait_for_warning()
        self.organiser.add_minutes(-10)
        (mail,) = self.new_mails("Time is up in round 1", 1).values()
        assert mail["To"] == "marta@example.org"
        assert f"Still playing: table {slow.table}." in text_of(mail)
        self.organiser.sees(f"Still playing: table {slow.table}.")
        expect(self.phone.page.get_by_role("timer")).to_have_text(re.compile(r"^\+\d+:\d\d$"))
        self.enter_results([slow])

    def wait_for_warning(self):
        wait_until(lambda: self.organiser.logged("Ten minutes are left"), "the warning")

    def cancel(self, number):
        self.organiser.cancel_round(number)
        told = self.new_mails(f"Round {number} is cancelled", len(self.active))
        assert set(told) == {ADDRESSES[name] for name in self.active}
        self.phone.sees(f"{NAMES[-1]} · Round {number - 1}")

    def drop(self, name):
        self.organiser.switch_player(name)
        self.active.remove(name)

    def enter_late(self, name):
        self.organiser.add_players(name, email=ADDRESSES[name])
        self.active.add(name)
        (mail,) = self.new_mails("Your link", 1).values()
        self.links[name] = re.search(r"http\S+", text_of(mail))[0]

    def enter_results(self, games=None):
        for game in games or self.games:
            position = [0, 2, 0, 1, 2][len(self.winners) % 5]
            self.organiser.quick_result(game, position)
            self.winners[self.round, game] = [game.first, None, game.second][position]

    def correct_the_first_result(self):
        (number, game), winner = next(iter(self.winners.items()))
        assert winner == game.first
        self.organiser.page.goto(f"{self.organiser.event}desk/rounds/{number}/")
        self.organiser.correct_result(game, f"{game.second} wins", (0, 120), "Slip misread")
        told = self.new_mails("corrected", 2)
        assert set(told) == {ADDRESSES[game.first], ADDRESSES[game.second]}
        self.winners[number, game] = game.second
        assert self.organiser.logged(re.compile(f"Round {number}, table {game.table},.*0–120")) == 1

    def check_standings(self):
        self.phone.page.goto(self.organiser.event)
        self.phone.sees("Final standings")
        rows = self.phone.table()
        shown = {
            row["Player"]: {
                "rank": int(row["Rank"]),
                "points": int(row["Pts"]),
                "record": row["W-L-D"],
                "strength": Decimal(row["SoS"]),
            }
            for row in rows
        }
        games = [(game.first, game.second, won) for (_, game), won in self.winners.items()]
        byes = [name for names in self.byes.values() for name in names]
        assert shown == heroscape_standings(games, byes)
        assert [row["Rank"] for row in rows] == sorted((row["Rank"] for row in rows), key=int)
        assert len({frozenset(game[:2]) for game in games}) == len(games) == 24
        assert len(set(byes)) == len(byes) == 3

    def check_nothing_came_twice(self):
        assert len(self.inbox.mails()) == self.mails_due.total()
        assert self.organiser.logged("Ten minutes are left") == 1
        assert self.organiser.logged("Called time") == 1

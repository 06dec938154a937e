"""A tabletop weekend on which much goes wrong, from the waitlist to the final."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE

EARLY = ["Ada", "Bruno", "Chloé", "Dev", "Elena", "Farid", "Greta", "Hiro", "Inés"]
NO_SHOW, WAITING, LATE = "Inés", "Jonas", "Keisha"
GRUDGE = {"Ada", "Bruno"}


def test_a_weekend_runs_from_the_waitlist_to_the_final(hall, organiser, signed_in):
    weekend = Weekend(hall, organiser, hall.organiser(storage_state=signed_in, viewport=PHONE))
    weekend.fill_the_event()
    weekend.check_in_on_two_devices()
    weekend.publish_a_draft_with_a_pin()
    weekend.seat_a_late_arrival()
    weekend.extend_one_table()
    weekend.settle_a_dispute()
    weekend.type_in_slips()
    weekend.play_round_two()
    weekend.correct_round_one()
    weekend.cut_to_the_top_four()
    weekend.play_the_bracket()


class Weekend:
    """The organiser has a laptop, and a colleague a phone."""

    def __init__(self, hall, organiser, colleague):
        self.hall, self.organiser, self.colleague = hall, organiser, colleague

    def phone_of(self, name):
        phone = self.hall.visitor()
        phone.enter_code(self.event, self.organiser.code_of(name))
        return phone

    def fill_the_event(self):
        settings = {"Rounds": 2, "Player cap": len(EARLY)}
        self.event = self.organiser.create_event("Grand Melee", settings=settings)
        self.colleague.event = self.event
        self.organiser.add_maps(["Frozen Pass", "Ember Ridge", "Sunken Temple"], tables=2)
        self.organiser.import_players(*EARLY)
        self.organiser.use_drafts()
        self.waiting = self.hall.visitor()
        self.waiting.sign_up(self.event, WAITING)
        self.waiting.sees("Number 1 on the waitlist")

    def check_in_on_two_devices(self):
        desks = [self.organiser, self.colleague]
        for desk in desks:
            desk.open()
            desk.follow("Check-in")
        for number, name in enumerate(EARLY):
            desk = desks[number % 2]
            expect(desk.page.get_by_role("searchbox")).to_be_focused()
            desk.page.keyboard.type(name[:3])
            expect(desk.page.get_by_role("listitem")).to_have_count(1)
            desk.press(f"{name} No army")
            desk.sees(f"{name} is checked in")
        self.organiser.press("Undo")
        self.colleague.poll()
        self.colleague.sees("8 of 9 checked in")
        self.colleague.press(f"{WAITING} Waitlist No army")
        self.colleague.follow("Close check-in")
        self.colleague.sees(f"Dropped for not checking in: {NO_SHOW}")
        self.colleague.sees(f"Admitted from the waitlist: {WAITING}")
        self.colleague.press("Drop and admit")
        self.waiting.poll()
        self.waiting.sees("You are in")

    def publish_a_draft_with_a_pin(self):
        self.organiser.start()
        self.organiser.press("Pair next round")
        self.organiser.fill(dict(zip(["One player", "The other"], GRUDGE, strict=True)))
        self.organiser.press("Make them meet")
        self.organiser.press("Pair the rest again")
        self.waiting.page.reload()
        self.waiting.sees("You are in")
        self.organiser.press("Publish")
        self.games = self.organiser.games()
        (self.grudge,) = (game for game in self.games if game.players == GRUDGE)
        self.waiting.poll()
        self.waiting.sees(f"{WAITING} · Round 1")

    def seat_a_late_arrival(self):
        seated = {name for game in self.games for name in game.players}
        (bye,) = {*EARLY, WAITING} - {NO_SHOW} - seated
        self.organiser.add_players(LATE)
        self.organiser.open()
        self.organiser.follow("See the smallest repair")
        self.organiser.sees("The other 4 games")
        self.organiser.press("Make this repair")
        before, self.games = self.games, self.organiser.games()
        assert [game.players for game in self.games if game not in before] == [{bye, LATE}]
        assert len(self.games) == 5

    def extend_one_table(self):
        self.phones = {name: self.phone_of(name) for name in GRUDGE}
        self.colleague.open()
        self.colleague.open_game(self.grudge)
        self.colleague.fill({"Extra minutes": 7})
        self.colleague.press("Set extra time")
        expect(self.colleague.row(self.grudge)).to_contain_text("+7 min")
        for phone in self.phones.values():
            phone.sees("7 min extra")
            expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"^1:0[0-6]:"))
        assert self.waiting.seconds_left() < 60 * 60

    def settle_a_dispute(self):
        for name, phone in self.phones.items():
            phone.report(f"{name} wins")
        phone.sees("Your two reports differ")
        self.organiser.open()
        self.organiser.sees(f"The players' reports differ at table {self.grudge.table}")
        self.organiser.sees("0 of 5")
        self.organiser.press("Accept the report of Ada")
        self.organiser.sees("1 of 5")

    def type_in_slips(self):
        self.organiser.follow("Type in slips")
        others = [game for game in self.games if game != self.grudge]
        for game in [others[0], *others]:
            expect(self.organiser.field("Table and result")).to_be_focused()
            with self.organiser.page.expect_navigation():
                self.organiser.page.keyboard.type(f"{game.table} 1 240 80\n")
            self.organiser.sees(f"{game.first} wins, 240–80")
        self.organiser.sees("Every result is in")
        assert self.organiser.logged("240–80") == len(others)

    def play_round_two(self):
        self.organiser.pair()
        self.organiser.press("Publish")
        self.round_two = self.organiser.games()
        self.organiser.type_results(self.round_two[0], "10101")
        self.organiser.sees("Every round has been played")

    def correct_round_one(self):
        self.organiser.follow("1")
        self.organiser.open_game(self.grudge)
        self.organiser.choose("Bruno wins")
        self.organiser.fill({"Reason": "The slip was misread"})
        self.organiser.press("Preview correction")
        self.organiser.sees("Nothing is changed yet")
        self.organiser.sees(re.compile(r"Bruno: from rank \d+ to \d+"))
        self.organiser.press("Confirm result")
        assert self.organiser.logged("The slip was misread") == 1
        self.organiser.open()
        pairs = [game.players for game in self.organiser.games()]
        assert pairs == [game.players for game in self.round_two]

    def ranking(self):
        self.waiting.page.goto(f"{self.event}standings/")
        return [row["Player"] for row in self.waiting.table()]

    def cut_to_the_top_four(self):
        ranked = self.ranking()
        self.organiser.follow("Cut to a bracket")
        self.organiser.fill({"The top": 4})
        self.organiser.press("Make the cut")
        seeds = self.organiser.page.get_by_role("list").locator("strong")
        expect(seeds).to_have_text(ranked[:4])
        self.organiser.press(f"Replace {ranked[2]}")
        self.seeds = [*ranked[:2], *ranked[3:5]]
        expect(seeds).to_have_text(self.seeds)
        leader = self.phone_of(ranked[0])
        leader.press("Confirm that I will play")
        leader.sees("Confirmed")

    def play_the_bracket(self):
        one, two, three, four = self.seeds
        self.organiser.open()
        self.organiser.press("Start the games")
        semi_finals = self.organiser.games()
        assert {(game.first, game.second) for game in semi_finals} == {(one, four), (two, three)}
        expect(self.organiser.result_buttons(semi_finals[0])).to_have_text(["Wins", "Wins"])
        self.organiser.type_results(semi_finals[0], "11")
        self.organiser.sees("1 bracket game can start")
        self.organiser.press("Start the game")
        (final,) = self.organiser.games()
        assert (final.first, final.second) == (one, two)
        self.organiser.quick_result(final, 1)
        self.organiser.finish()
        assert self.ranking()[:4] == [two, one, three, four]

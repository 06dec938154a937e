"""150 players in three sections, seven rounds, run through the pages."""

from fractions import Fraction
from random import Random

from django.test import Client

from pairing.formats import trf
from pairing.history import history_of
from pairing.state import Outcome, Result, Side
from pairing.systems.dutch import Dutch
from tests.tourney.builders import add, fresh, game_of, player, record, seating, staff
from tests.tourney.pages import Page, press, submit, text, url
from tourney.models import Event, Game, Role
from tourney.queries.standings import standings_of
from tourney.queries.state import state_of

SECTIONS = {"Open": (92, 1), "Major": (50, 51), "Minor": (8, 81)}


def create(desk, name):
    size, first_board = SECTIONS[name]
    submit(desk, "/new/?game=chess", name=name, starts_at="2030-06-01T09:30")
    event = Event.objects.get(name=name)
    limits = {"half_bye_limit": 2, "half_bye_last_round": 5}
    submit(desk, url("desk:day", event), first_table=first_board, **limits)
    # Whether the Minor runs out of legal rounds hangs on who has White, so that is not left to lot.
    submit(desk, url("desk:pairing", event), top_side="first")
    for number in range(1, size + 1):
        add(event, f"{name} {number:02}", rating=2400 - 10 * number, email="")
    return fresh(event)


class Section:
    def __init__(self, desk, event):
        self.desk, self.event, self.chance = desk, event, Random(1)

    def at(self, name, *args):
        return url(name, self.event, *args)

    @property
    def round(self):
        return fresh(self.event).current_round

    def report(self):
        return trf.read(self.desk.get(self.at("desk:export", "trf"), {"anyway": 1}).content)

    def turns(self, entry):
        return history_of(state_of(fresh(self.event)))[entry]

    def pair(self):
        """Another program, given the report, would pair the same."""
        expected = Dutch().pair(self.report().state).games
        press(self.desk, self.at("desk:home"), "Pair next round")
        games = self.round.games.values_list("first__number", "second__number")
        assert list(games) == [game[:2] for game in expected]

    def finish_round(self):
        for game in self.round.games.pending():
            record(game, self.chance.choice([Result.FIRST_WINS, Result.DRAW, Result.SECOND_WINS]))

    def morning(self):
        page = press(self.desk, self.at("desk:check_in") + "?q=07", "Open 07")
        assert "Open 07 is checked in." in text(page)
        bye = self.at("desk:book_bye", 5)
        for number in (1, 3):
            submit(self.desk, bye, round_number=number, outcome="half_bye")
        assert "at most 2 half-point byes" in text(submit(self.desk, bye, round_number=4))
        assert "only up to round 5" in text(submit(self.desk, bye, round_number=6))
        submit(self.desk, self.at("desk:book_bye", 6), round_number=1, outcome="zero_bye")
        submit(self.desk, self.at("desk:player", 90), rating=2385)
        assert player(self.event, "Open 90").number == 2
        submit(self.desk, self.at("desk:player", 30), fixed_table=45)
        apart = submit(
            self.desk, self.at("desk:keep_apart"), first="Open 01", second="Open 47", is_hard="on"
        )
        assert "departs from FIDE" not in text(apart)

    def wrong_section(self, other):
        press(self.desk, self.at("desk:player", 92), "Remove")
        submit(self.desk, other.at("desk:players"), name="Open 92", rating=1480)

    def round_one(self):
        self.pair()
        assert "departs from FIDE" in text(self.desk.get(self.at("desk:keep_apart")))
        assert game_of(self.event, "Open 30").table == 45
        rows = Page(self.desk.get(self.at("desk:print", "names"))).rows[1:]
        assert [row[0] for row in rows] == [f"Open {n:02}" for n in range(1, 92) if n not in {5, 6}]
        assert text(self.desk.get(self.at("desk:print", "slips"))).count("Signature") == 88

    def default_time(self):
        for line in ("10 +", "11 -", "12 +", "13 x"):
            submit(self.desk, self.at("desk:slips"), slip=line)
        game = self.round.games.get(table=10)
        self.forfeit_winner = game.first
        assert self.turns(game.first.entry)[0].outcome is Outcome.FORFEIT_WIN

    def late_entry_and_wrong_colours(self):
        submit(self.desk, self.at("desk:players"), name="Late", rating=2000)
        late = player(self.event, "Late")
        assert "Not yet entered" in text(self.desk.get(late.get_absolute_url()))
        submit(self.desk, self.at("desk:book_bye", late.entry), round_number=1, outcome="half_bye")
        assert standings_of(fresh(self.event)).row(late.entry).score == Fraction(1, 2)
        game = self.round.games.get(table=2)
        press(self.desk, self.at("desk:result", game.pk), "Swap colours")
        assert self.turns(game.first.entry)[0].side is Side.SECOND

    def three_arbiters(self):
        arbiters = [staff(self.event, f"arbiter{number}", Role.JUDGE) for number in range(3)]
        forms = Page(arbiters[0].get(self.at("desk:home") + "?open=1")).forms
        last, *wins = [(action, data) for action, data in forms if data.get("choice") == "0"]
        for number, form in enumerate(wins):
            assert "Won" in text(arbiters[number % 3].post(*form, headers={"HX-Request": "true"}))
        action, data = wins[0]
        stale = arbiters[1].post(action, data | {"choice": 2}, follow=True)
        assert "Someone has just changed board 2" in text(stale)
        assert self.round.games.get(table=2).result == Result.FIRST_WINS
        self.slow = self.round.games.pending().get()
        assert str(self.slow.pk) in last[0]

    def pair_on_a_provisional_result(self):
        path = self.at("desk:result", self.slow.pk)
        page = submit(self.desk, path, result="draw", is_provisional="on")
        press(self.desk, page, "Drop them")
        assert self.event.players.filter(is_active=False).count() == 5
        self.pair()
        flag = "Round 1 has only a provisional result for board 1."
        assert flag in text(self.desk.get(self.at("desk:home")))
        assert flag not in text(submit(self.desk, path, result="first_wins", is_provisional=None))
        self.finish_round()

    def a_correction_and_a_dispute(self):
        self.pair()
        before, game = seating(self.round), self.event.rounds.get(number=1).games.get(table=3)
        preview = submit(self.desk, self.at("desk:result", game.pk), result="draw", reason="Slip")
        assert "Nothing is changed yet." in text(preview)
        press(self.desk, preview, "Confirm result")
        assert (Game.objects.get(pk=game.pk).result, seating(self.round)) == (Result.DRAW, before)
        why = text(Client().get(self.at("why_pairing", 3, 1))).lower()
        assert [word for word in ("score", "colour") if word not in why] == []
        met, opponent = game_of(self.event, game.first.name), game.second
        edit = self.at("desk:edit_pairings", self.round.pk)
        page = press(self.desk, edit, "Make them meet", one=game.first.name, other=opponent.name)
        assert "Rematch:" in text(page)
        assert "against the rules: rematch" in text(self.desk.get(self.at("desk:log")))
        assert game_of(self.event, game.first.name) != met
        self.finish_round()

    def overnight(self):
        self.pair()
        self.finish_round()
        submit(self.desk, self.at("desk:player", 91), rating=2700)
        assert player(self.event, "Open 91").number > 80
        before = [(row.player.id, row.values) for row in standings_of(fresh(self.event))]
        leaving = [entry for entry, _ in before[10:20]]
        for entry in leaving:
            self.desk.post(self.at("desk:set_active", entry), {"active": "no"})
        assert [(row.player.id, row.values) for row in standings_of(fresh(self.event))] == before
        rows = Page(self.desk.get(self.at("standings"))).rows[11:21]
        assert ["Withdrawn" in row[1] for row in rows] == [True] * 10

    def sunday(self):
        for _ in range(3):
            self.pair()
            self.finish_round()
        byes = [each.bye for each in self.event.rounds.exclude(bye=None)]
        assert len(byes) == len({*byes} - {self.forfeit_winner}) > 1

    def prizes(self):
        for entry in (40, 70):
            submit(self.desk, self.at("desk:player", entry), categories="Junior, Local")
        press(self.desk, self.at("desk:finish"), "Finish the event")
        for category in ("Junior", "Local"):
            rows = Page(self.desk.get(self.at("standings"), {"category": category})).rows[1:]
            assert sorted(row[1][:7] for row in rows) == ["Open 40", "Open 70"]
        first, second, *_ = standings_of(fresh(self.event))
        working = self.desk.get(self.at("why_rank", first.player.id), {"with": second.player.id})
        assert "This decides" in text(working)
        game = game_of(self.event, first.player.name)
        opponent = game.second if game.first.entry == first.player.id else game.first
        last_round = Page(self.desk.get(self.at("crosstable"))).rows[1][9]
        assert last_round.startswith((f"{opponent.number}w", f"{opponent.number}b"))
        file = self.report()
        assert (len(file.state.players), len(file.state.rounds), file.warnings) == (92, 7, ())


def test_the_open_runs_from_check_in_to_the_rating_report(desk, time, seeded):
    seeded(1)
    top, major, minor = (Section(desk, create(desk, name)) for name in SECTIONS)
    assert "may not be possible without a rematch" in text(desk.get(minor.at("desk:home")))
    top.morning()
    top.wrong_section(major)
    top.round_one()
    for section, boards in [(major, range(51, 76)), (minor, range(81, 85))]:
        section.pair()
        assert sorted(seating(section.round)) == list(boards)
        section.finish_round()
    top.default_time()
    top.late_entry_and_wrong_colours()
    top.three_arbiters()
    top.pair_on_a_provisional_result()
    top.a_correction_and_a_dispute()
    top.overnight()
    top.sunday()
    top.prizes()

    for _ in range(6):
        major.pair()
        major.finish_round()
    relaxed = 0
    for _ in range(6):
        page = press(desk, minor.at("desk:home"), "Pair next round")
        if "No legal round exists" in text(page):
            assert "Finish early" in text(page)
            press(desk, page, "Allow the fewest rematches")
            relaxed += 1
        minor.finish_round()
    assert (major.round.number, minor.round.number, relaxed > 0) == (7, 7, True)
    assert not fresh(minor.event).is_finished

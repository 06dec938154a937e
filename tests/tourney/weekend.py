"""The tabletop weekend up to its first pairing: the event, its field and their needs."""

from datetime import UTC, datetime, timedelta

from django.test import Client

from tests.tourney.builders import fresh, mailed, player, record, staff
from tests.tourney.pages import Page, press, submit, text, url
from tourney.models import Event, Role

NAMES = [f"Player {number:02}" for number in range(1, 72)]
WHEELCHAIR, MINOR, SIBLINGS, GRUDGE, CLUB = (
    NAMES[10],
    NAMES[11],
    NAMES[12:14],
    NAMES[14:16],
    NAMES[20:26],
)
NO_SHOWS = NAMES[60:63]


def address(name):
    return f"{name.replace(' ', '').lower()}@example.org"


def names(game):
    return [each.name for each in game.players]


class Preparations:
    def __init__(self, desk, smtp, time):
        self.desk, self.smtp, self.time, self.phone = desk, smtp, time, Client()

    def at(self, name, *args):
        return url(name, self.event, *args)

    def of(self, page, name):
        return self.at(f"desk:{page}", player(self.event, name).entry)

    def own(self, name):
        return player(self.event, name).private_path

    def home(self):
        return self.desk.get(self.at("desk:home"))

    @property
    def round(self):
        return fresh(self.event).current_round

    def slip(self, line):
        data = {"slip": line, "round": self.round.pk}
        return self.desk.post(self.at("desk:slips"), data)

    def finish_round(self):
        for game in self.round.games.pending():
            record(game, scores=(200 + game.table, game.table))

    def next_round(self):
        press(self.desk, press(self.desk, self.home(), "Pair next round"), "Publish")

    def set_up(self):
        when = {"starts_at": "2030-06-22T09:00", "time_zone": "Europe/Oslo"}
        submit(
            self.desk, "/new/", name="Open", total_rounds=5, player_cap=64, army_limit=520, **when
        )
        self.event = Event.objects.get()
        maps = [f"Map {letter} x5" for letter in "ABCDEF"] + ["Map G x2", "Map H x2"]
        submit(self.desk, self.at("desk:maps"), names="\n".join(maps))
        for map_ in self.event.maps.all()[:2]:
            submit(
                self.desk,
                self.at("desk:map", map_.pk),
                name=map_.name,
                streaming=map_.table_numbers[0],
            )
        submit(self.desk, self.at("desk:day"), army_deadline="2030-06-20T23:59", uses_drafts="on")
        self.second = staff(self.event, "second", Role.ORGANISER)
        self.judge = staff(self.event, "judge", Role.JUDGE)
        assert self.event.tables.count() == 34

    def sign_up(self):
        action, data = Page(self.phone.get(self.at("event"))).form_with("name")
        for name in NAMES:
            self.phone.post(action, data | {"name": name, "email": address(name)})
        again = self.phone.post(action, data | {"name": NAMES[0], "email": address(NAMES[0])})
        assert "Player 01 is already entered." in text(again)
        assert self.event.players.active().count() == 64
        assert [each.name for each in self.event.players.waitlist()] == NAMES[64:]
        press(self.phone, self.own(NAMES[63]) + "withdraw/", "Withdraw")
        assert mailed(self.event, "admitted") == [NAMES[64]]
        assert "Number 1 on the waitlist" in text(self.phone.get(self.own(NAMES[65])))

    def army_deadline(self):
        for index, each in enumerate(self.event.players.active()[6:]):
            army = {"units": f"Army of {each}", "points": 510 if index < 2 else 500}
            self.phone.post(each.private_path + "army/", army)
        submit(self.desk, self.at("desk:settings"), army_limit=500)
        self.time.move_to(datetime(2030, 6, 20, 21, 59, tzinfo=UTC), tick=False)
        army, late = self.own(NAMES[6]) + "army/", {"units": "Fewer wolves", "points": 495}
        assert "Your army is locked." in text(self.phone.post(army, late))
        offenders = self.desk.get(self.at("desk:players"), {"armies": 1})
        assert [name for name in NAMES[:65] if name in text(offenders)] == NAMES[:8]
        press(self.desk, offenders, "Remind")
        assert mailed(self.event, "army_reminder") == NAMES[:8]
        submit(self.desk, self.of("player", NAMES[6]), army_lock="unlocked")
        self.phone.post(army, late)
        assert [each.points for each in player(self.event, NAMES[6]).army_versions.all()] == [
            495,
            510,
        ]

    def check_in(self):
        self.time.move_to(datetime(2030, 6, 22, 6, tzinfo=UTC), tick=False)
        done = press(self.second, self.at("desk:check_in") + "?q=+61", "Player 61")
        assert "Player 61 is checked in." in text(done)
        press(self.second, done, "Undo")
        assert "Player 01 is checked in." in text(press(self.desk, self.own(NAMES[0]), "Check in"))
        for index, each in enumerate(self.event.players.active().exclude(name__in=NO_SHOWS)):
            (self.desk, self.second)[index % 2].post(self.at("desk:mark_present", each.entry))
        closing = self.desk.get(self.at("desk:close_check_in"))
        assert "checking in: Player 61, Player 62 and Player 63." in text(closing)
        press(self.desk, closing, "Drop and admit")
        assert mailed(self.event, "admitted") == NAMES[64:68]

    def special_cases(self):
        submit(self.desk, self.at("desk:players"), name="Child")
        card = self.desk.get(
            self.at("desk:print", "cards"), {"player": player(self.event, "Child").entry}
        )
        code = player(self.event, "Child").printed_code
        assert code in text(card)
        opened = submit(self.phone, self.at("enter_code"), code=code.lower())
        assert opened.wsgi_request.path == self.own("Child")
        submit(self.desk, self.of("player", NAMES[2]), email=address(NAMES[1]))
        assert self.event.players.filter(email=address(NAMES[1])).count() == 2
        submit(self.second, self.of("army", NAMES[0]), units="From paper", points=480)
        assert "Submitted the army of Player 01 second" in text(self.desk.get(self.at("desk:log")))
        submit(self.desk, self.of("player", WHEELCHAIR), fixed_table=3)
        press(self.phone, self.own(MINOR), "Keep me off streamed tables")
        for name in CLUB:
            submit(self.desk, self.of("player", name), club="Dice Club")
        apart = self.at("desk:keep_apart")
        submit(self.desk, apart, first=SIBLINGS[0], second=SIBLINGS[1], is_hard="on")
        submit(self.desk, apart, club="dice club", last_round=2)

    def missing_maps(self):
        self.time.shift(timedelta(hours=1))
        for map_ in self.event.maps.all()[6:]:
            submit(self.desk, self.at("desk:map", map_.pk), is_active=None)
        assert "32 games need 32 tables, and 30 are active." in text(self.home())
        submit(self.desk, self.at("desk:maps"), names="Spare x4")

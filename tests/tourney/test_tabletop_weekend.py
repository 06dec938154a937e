"""64 players, 34 tables and 8 maps: five timed rounds and a top 8, run through the pages."""

from collections import Counter
from datetime import timedelta

from pairing.state import Result
from tests.tourney.builders import fresh, game_of, mailed, player, seating
from tests.tourney.pages import Page, poll, press, submit, text
from tests.tourney.weekend import (
    CLUB,
    GRUDGE,
    MINOR,
    NAMES,
    SIBLINGS,
    WHEELCHAIR,
    Preparations,
    address,
    names,
)
from tourney.actions.clock import raise_due_alarms
from tourney.actions.delivery import send_due_mail
from tourney.models import Game
from tourney.queries.standings import standings_of


class Weekend(Preparations):
    def draft_and_publish(self):
        pair = Page(self.home()).button("Pair next round")
        self.second.post(*pair)
        draft = self.desk.post(*pair, follow=True)
        assert f"Bye {self.event.rounds.get().bye}" in text(draft)
        pinned = press(self.desk, draft, "Make them meet", one=GRUDGE[0], other=GRUDGE[1])
        draft = press(self.desk, pinned, "Pair the rest")
        assert "Opponent" not in text(self.phone.get(self.own(MINOR)))
        self.event.mails.all().update(status="sent")
        self.smtp.replies[address(NAMES[30])] = "550 No such user"
        has_changed = poll(self.phone, self.own(GRUDGE[0]))
        press(self.desk, draft, "Publish")
        page = text(has_changed())
        assert f"Opponent {GRUDGE[1]} Map" in page
        assert f"Army of {GRUDGE[1]} 500 points" in page
        assert "1:00:00" in page
        send_due_mail()
        assert len(self.smtp.received) == 63
        assert "1 mail could not be sent: Player 31." in text(self.home())

    def find_the_tables(self):
        rows = Page(self.desk.get(self.at("desk:print", "names"))).rows[1:]
        present = sorted(self.event.players.active().values_list("name", flat=True))
        assert [row[0] for row in rows] == present
        wall = text(self.phone.get(self.at("projector")))
        assert " ".join(rows[1][1::-1]) in wall
        assert "page 1 of" in wall

    def late_arrival(self):
        before, bye = seating(self.round), self.round.bye.name
        submit(self.desk, self.at("desk:players"), name="Zoe", email="zoe@example.org")
        assert "Zoe has no game in this round." in text(self.home())
        press(self.desk, self.at("desk:repair"), "Make this repair")
        assert set(names(game_of(self.event, "Zoe"))) == {"Zoe", bye}
        assert seating(self.round).items() > before.items()
        assert set(mailed(self.event, "change")) == {"Zoe", bye} - {"Child"}

    def ordinary_games(self):
        """Those of players who have no other part in the story."""
        special = [WHEELCHAIR, MINOR, *SIBLINGS, *CLUB, "Child", "Zoe"]
        games = self.round.games.pending().with_players()
        return [game for game in games if not set(names(game)) & set(special)]

    def no_shows(self):
        one, other, third, *_ = self.ordinary_games()
        absent = f"?absent={one.first.entry}&absent={other.first.entry}"
        press(self.desk, self.at("desk:repair") + absent, "Make this repair", drop="on")
        assert set(game_of(self.event, one.second.name).players) == {one.second, other.second}
        assert not self.event.players.active().filter(pk__in=[one.first_id, other.first_id])
        submit(self.judge, self.at("desk:result", third.pk), result="first_by_forfeit")
        assert "Won by forfeit" in text(self.phone.get(third.first.private_path))
        self.forfeited = third.second

    def a_collapse_a_ruling_and_an_alarm(self):
        moved, self.ruled, *_ = self.ordinary_games()
        free = self.event.tables.active().exclude(number__in=seating(self.round)).last().number
        press(self.desk, self.at("desk:result", moved.pk), "Move game", table=free, retire="on")
        assert f"Table {free} Opponent" in text(self.phone.get(moved.first.private_path))
        assert not self.event.tables.get(number=moved.table).is_active
        press(self.judge, self.at("desk:result", self.ruled.pk), "Set extra time", minutes=7)
        for each in self.ruled.players:
            assert "7 min extra 1:07:00" in text(self.phone.get(each.private_path))
        self.time.shift(timedelta(minutes=40))
        press(self.judge, self.at("desk:home"), "Pause")
        self.time.shift(timedelta(minutes=15))
        assert "Round 1 20:00" in text(press(self.judge, self.at("desk:home"), "Resume"))

    def time_is_called(self):
        self.time.shift(timedelta(minutes=21))
        raise_due_alarms()
        assert "time is up +1:00" in text(self.phone.get(self.at("projector")))
        close, disputed, *_ = [game for game in self.ordinary_games() if game != self.ruled]
        verdict = {"result": "first_wins", "first_score": 90, "second_score": 120}
        query = submit(self.judge, self.at("desk:result", close.pk), **verdict, went_to_time="on")
        assert "The winner has the lower score." in text(query)
        assert "Went to time" in text(press(self.judge, query, "Confirm result"))
        for each, claim in zip(disputed.players, ["first_wins", "second_wins"], strict=True):
            press(self.phone, f"{each.private_path}games/{disputed.pk}/", "Report", result=claim)
        assert f"reports differ at table {disputed.table}." in text(self.home())
        press(self.judge, self.at("desk:home"), f"Accept the report of {disputed.second}")
        assert game_of(self.event, disputed.second.name).result == Result.SECOND_WINS

    def results_are_missing(self):
        for game in self.round.games.pending().exclude(pk=self.ruled.pk)[2:]:
            self.slip(f"{game.table} 1 240 80")
        assert f"{self.ruled.table} (+7 min)" in text(self.judge.get(self.at("desk:home")))
        refused = self.desk.post(self.at("desk:pair", 2), follow=True)
        assert "Round 1 has no results yet for tables" in text(refused)
        page = press(self.desk, refused, "Go on with provisional draws")
        assert "has only provisional results for tables" in text(page)
        assert f"{self.forfeited} forfeited, and will be paired again" in text(page)
        press(self.desk, page, "Drop them")
        for game in self.round.games.filter(is_provisional=True):
            self.slip(f"{game.table} 1")
        assert "provisional" not in text(self.home())

    def a_drop_after_publishing(self):
        self.next_round()
        self.time.shift(120)
        game, before, ends_at = self.ordinary_games()[-1], seating(self.round), self.round.ends_at
        press(self.phone, game.first.private_path + "withdraw/", "Withdraw")
        assert f"{game.first} has left but still has a game." in text(self.home())
        press(self.desk, self.at("desk:repair"), "Make this repair")
        assert before.items() - seating(self.round).items() == {(game.table, before[game.table])}
        assert self.round.ends_at == ends_at
        self.finish_round()

    def offline(self):
        self.smtp.stop()
        self.next_round()
        send_due_mail()
        slips = text(self.desk.get(self.at("desk:print", "slips")))
        assert slips.count("Draw") == self.round.games.count()
        table, entries = self.round.games.first().table, self.event.log.count()
        assert [self.slip(f"{table} 1 240 80").status_code for _ in range(2)] == [302, 302]
        assert self.event.log.count() == entries + 1
        self.finish_round()
        self.time.shift(timedelta(minutes=5))
        self.smtp.start()
        send_due_mail()
        assert set(self.round.mails.values_list("status", flat=True)) == {"dropped"}

    def lunch(self):
        submit(self.desk, self.at("desk:hall"), next_round_at="2030-06-22T13:30")
        assert "starts on Saturday at 13:30." in text(self.phone.get(self.own(MINOR)))
        submit(self.desk, self.of("book_bye", "Zoe"), round_number=4, outcome="absent")
        self.next_round()
        assert "No game this round" in text(self.phone.get(self.own("Zoe")))

    def a_reversed_result(self):
        games = (
            self.event.rounds.get(number=2).games.exclude(first__email="").exclude(second__email="")
        )
        game, before = games.first(), seating(self.round)
        turned = {"result": "second_wins", "first_score": 10, "second_score": 200}
        path = self.at("desk:result", game.pk)
        assert "This field is required." in text(submit(self.desk, path, **turned))
        preview = submit(self.desk, path, **turned, reason="The slip was misread")
        assert f"{game.first}: from rank" in text(preview)
        press(self.desk, preview, "Confirm result")
        assert mailed(self.event, "correction") == sorted(names(game))
        assert seating(self.round) == before

    def an_illegal_list(self):
        game = self.ordinary_games()[0]
        wins = standings_of(fresh(self.event)).row(game.second.entry).wins
        for kind in ("warning", "game_loss", "disqualification"):
            press(
                self.desk,
                self.of("player", game.first.name),
                "Give penalty",
                kind=kind,
                reason="List",
            )
        assert self.event.log.filter(happening="penalised").count() == 3
        assert standings_of(fresh(self.event)).row(game.second.entry).wins == wins + 1
        self.disqualified = game.first.name
        self.finish_round()

    def a_cancelled_round(self):
        self.next_round()
        cancelled = self.round
        told = cancelled.mails.update(status="sent", sent_at=cancelled.ends_at)
        page = self.desk.get(self.at("desk:cancel", cancelled.pk))
        assert f"the {told} players already mailed will be told" in text(page)
        page = press(self.desk, page, "Cancel round 5")
        assert len(mailed(self.event, "cancellation")) == told
        press(self.desk, page, "Restore it")
        assert self.round == cancelled
        assert game_of(self.event, "Zoe").round == cancelled or cancelled.bye.name == "Zoe"
        self.finish_round()

    def the_limits_have_held(self):
        games = Game.objects.published().with_players()
        assert {game.table for game in games.of(player(self.event, WHEELCHAIR))} == {3}
        assert not games.of(player(self.event, MINOR)).filter(is_streamed=True)
        assert set(Counter(frozenset(names(game)) for game in games).values()) == {1}
        assert not games.filter(first__name__in=SIBLINGS, second__name__in=SIBLINGS)
        assert not games.filter(first__name__in=CLUB, second__name__in=CLUB, round__number=1)
        for each in self.event.players.active().exclude(name=WHEELCHAIR):
            assert max(Counter(game.map for game in games.of(each)).values()) < 3

    def the_cut(self):
        page = press(self.desk, self.at("desk:cut"), "Make the cut", top=8, has_third_place="on")
        assert "At the cut line:" in text(page)
        rows = Page(self.phone.get(self.at("standings"))).rows[1:]
        table = [row[1][:9].strip() for row in rows if "Withdrawn" not in row[1]]
        self.order = [
            each.player.name
            for each in standings_of(fresh(self.event))
            if not each.player.withdrawn
        ]
        assert all(
            shown.startswith(name) for shown, name in zip(table[:9], self.order[:9], strict=True)
        )
        assert [each.name for each in page.context["seeds"]] == self.order[:8]
        assert "Confirmed" in text(press(self.phone, self.own(self.order[0]), "Confirm that"))
        page = press(self.desk, self.at("desk:cut"), f"Replace {self.order[2]}")
        self.seeds = self.order[:2] + self.order[3:9]
        assert [each.name for each in page.context["seeds"]] == self.seeds

    def sunday(self):
        seeds = self.seeds
        press(self.desk, self.home(), "Start the games")
        late = self.desk.post(self.of("answer_cut", seeds[0]), {"answer": "replaced"}, follow=True)
        assert "An absent player now gives a walkover." in text(late)
        top = game_of(self.event, seeds[0])
        assert names(top) == [seeds[0], seeds[7]]
        assert "A bracket game needs a winner." in text(self.slip(f"{top.table} ="))
        self.slip(f"{top.table} 0")
        self.finish_round()
        press(self.desk, self.home(), "Start the games")
        submit(self.desk, self.at("desk:result", top.pk), result="first_wins")
        assert names(game_of(self.event, seeds[3])) == [seeds[0], seeds[3]]
        self.finish_round()
        blocked = submit(self.desk, self.at("desk:result", top.pk), result="second_wins")
        assert f"Semi-final 1, {seeds[0]} against {seeds[3]}, depends on this game" in text(blocked)
        press(self.desk, self.home(), "Start the games")
        self.finish_round()

    def prizes(self):
        press(self.desk, self.at("desk:finish"), "Finish the event")
        lines = self.phone.get(self.at("spreadsheet", "csv")).text.splitlines()[1:]
        final, seeds = [line.split(",")[2] for line in lines], self.seeds
        assert final[:9] == [*seeds[:2], seeds[3], seeds[2], *seeds[4:], self.order[2]]
        assert final[-1] == self.disqualified
        assert "The event is finished" in text(self.slip(f"{self.round.games.first().table} 0"))


def test_the_weekend_runs_from_sign_up_to_prizes(desk, smtp, time, seeded):
    seeded(1)
    weekend = Weekend(desk, smtp, time)
    weekend.set_up()
    weekend.sign_up()
    weekend.army_deadline()
    weekend.check_in()
    weekend.special_cases()
    weekend.missing_maps()
    weekend.draft_and_publish()
    weekend.find_the_tables()
    weekend.late_arrival()
    weekend.no_shows()
    weekend.a_collapse_a_ruling_and_an_alarm()
    weekend.time_is_called()
    weekend.results_are_missing()
    weekend.a_drop_after_publishing()
    weekend.offline()
    weekend.lunch()
    weekend.a_reversed_result()
    weekend.an_illegal_list()
    weekend.a_cancelled_round()
    weekend.the_limits_have_held()
    weekend.the_cut()
    weekend.sunday()
    weekend.prizes()

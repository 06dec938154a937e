"""Seeded days of random actions, many of them from pages that are out of date."""

from collections import Counter, defaultdict
from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest
from django.test import Client

from pairing.standings import build
from pairing.state import Outcome, Result
from tests.tourney.builders import add, everything, fresh, new_event, organiser
from tests.tourney.pages import url
from tourney.actions import (
    armies,
    bracket,
    check_in,
    clock,
    events,
    hand_edits,
    maps,
    moves,
    players,
    repairs,
    results,
    rounds,
    rulings,
    undo,
)
from tourney.actions.writing import RefusedError
from tourney.models import BookedBye, Game, Penalty, Player, Round, Verdict
from tourney.presets import PRESETS
from tourney.queries.bracket import final_rows
from tourney.queries.desk import restorable
from tourney.queries.letters import letter_for
from tourney.queries.log import readable
from tourney.queries.readiness import Step, next_step
from tourney.queries.standings import ranking_of, standings_of
from tourney.queries.state import state_of

RESULTS = [Result.FIRST_WINS, Result.SECOND_WINS] * 4 + [
    Result.DRAW,
    Result.FIRST_BY_FORFEIT,
    Result.DOUBLE_FORFEIT,
    Result.PENDING,
]
BYES = [Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE, Outcome.ABSENT, None]
PAGES = ["desk:home", "desk:repair", "desk:cut", "desk:draft", "event", "bracket", "projector"]


class NothingToActOnError(Exception):
    pass


class Day:
    def __init__(self, event, seed, time):
        self.event, self.chance, self.time, self.by = event, Random(seed), time, organiser()
        self.seen = defaultdict(list)

    def maybe(self, odds=0.5):
        return self.chance.random() < odds

    def one(self, rows):
        """One of these or, now and then, one that was picked earlier and may be gone by now."""
        earlier = self.seen[rows.model]
        pool = earlier if earlier and self.maybe(0.15) else list(rows)
        if not pool:
            raise NothingToActOnError
        earlier.append(self.chance.choice(pool))
        return earlier[-1]

    def player(self):
        return self.one(self.event.players.order_by("entry"))

    def two_players(self):
        one = self.player()
        other = self.player()
        if one == other:
            raise NothingToActOnError
        return one, other

    def round(self):
        latest = self.event.rounds.order_by("-pk")
        return self.one(latest[: 1 if self.maybe(0.8) else 3])

    def cancelled(self):
        return self.one(self.event.rounds.exclude(cancelled_at=None).order_by("-pk")[:2])

    def game(self):
        games = Game.objects.filter(round__event=self.event).select_related("round__event")
        games = games.with_players().order_by("-pk")
        return self.one(games[: 4 if self.maybe(0.7) else 40])

    def verdict(self):
        return Verdict(self.chance.choice(RESULTS), is_provisional=self.maybe(0.05))

    def name(self):
        return f"Late{self.chance.randrange(12)}"

    def cut(self):
        shape = {name: self.maybe() for name in ("is_double", "has_third_place", "has_reset")}
        who = {"top": self.chance.randint(2, 7)} if self.maybe(0.8) else {"most_losses": 1}
        bracket.make_cut(self.event, **who, **shape, by=self.by)

    def go_on(self):
        """What the desk's main button does, so that the day gets somewhere."""
        event, by = self.event, self.by
        step = next_step(event).step
        if step in {Step.PAIR, Step.START_GAMES} and (last := restorable(event)) and self.maybe():
            rounds.restore_round(last, by=by)
            return
        inactive = event.players.filter(is_active=False)
        buttons = {
            Step.START: lambda: events.start_now(event, by=by),
            Step.PAIR: self.pair,
            Step.PUBLISH: self.publish,
            Step.ENTER_RESULTS: self.enter_a_result,
            Step.START_GAMES: lambda: bracket.start_games(event, by=by),
            Step.FINISH: self.cut,
            Step.CUT: self.cut,
            Step.NOTHING: lambda: events.reopen_event(event, by=by),
            Step.ADD_MAPS: self.add_a_map,
            Step.ADD_PLAYERS: lambda: players.set_active(self.one(inactive), True, by=by),
        }
        buttons[step]()

    def pair(self):
        number = self.event.next_round
        rounds.pair_round(self.event, number, allow_rematches=self.maybe(0.2), by=self.by)

    def publish(self):
        action = rounds.publish_round if self.maybe(0.7) else rounds.pair_the_rest
        action(self.event.draft, by=self.by)

    def enter_a_result(self):
        game = self.one(Game.objects.published().pending().filter(round__event=self.event))
        results.record_result(game, Verdict(self.chance.choice(RESULTS[:2])), by=self.by)

    def add_a_map(self):
        maps.add_maps(self.event, [(f"Map {self.event.maps.count() + 1}", 2)], by=self.by)

    def report(self):
        game = self.game()
        verdict = Verdict(self.chance.choice(RESULTS[:2]))
        results.report_result(self.chance.choice(game.players), game, verdict)

    def as_player(self, action, *args):
        player = self.player()
        action(player, *args, by=player)

    def wait(self):
        self.time.shift(timedelta(minutes=self.chance.randint(1, 30)))
        clock.raise_due_alarms()

    def other_actions(self):
        event, by, maybe, one = self.event, {"by": self.by}, self.maybe, self.one
        pick, number = self.chance.choice, self.chance.randint
        player = self.player
        penalties = Penalty.objects.filter(player__event=event)
        return [
            lambda: players.sign_up(event, name=self.name()),
            lambda: add(event, self.name()),
            lambda: players.set_active(player(), maybe(0.7), **by),
            lambda: self.as_player(players.set_active, False),
            lambda: players.remove_player(player(), **by),
            lambda: players.book_bye(player(), number(1, 3), pick(BYES), **by),
            lambda: players.change_player(player(), {"fixed_table": pick([None, None, 2])}, **by),
            lambda: self.as_player(players.change_player, {"avoids_stream": maybe()}),
            lambda: self.as_player(armies.submit_army, "Wolves", 100),
            lambda: armies.remind_of_armies(event, **by),
            lambda: check_in.check_in(player(), maybe(0.8), **by),
            lambda: check_in.close_check_in(event, **by),
            lambda: rulings.keep_apart(
                event, **dict(zip(("first", "second"), self.two_players(), strict=True)),
                is_hard=maybe(), **by,
            ),
            lambda: rulings.lift_keep_apart(one(event.keep_aparts.all()), **by),
            lambda: rulings.penalise(player(), pick(Penalty.Kind.values), "x", Decimal(1), **by),
            lambda: rulings.lift_penalty(one(penalties.select_related("player__event")), **by),
            lambda: rulings.announce(event, self.name(), by_mail=maybe(), **by),
            lambda: rulings.take_down(one(event.announcements.all()), **by),
            lambda: bracket.answer_cut(player(), pick(list(Player.CutAnswer)), **by),
            lambda: bracket.remove_cut(event, **by),
            lambda: undo.undo(one(event.log.exclude(subject="")), **by),
            lambda: events.finish_event(event, **by),
        ]  # fmt: skip

    def round_actions(self):
        event, by, maybe, one = self.event, {"by": self.by}, self.maybe, self.one
        pick, number = self.chance.choice, self.chance.randint
        player, round_, game = self.player, self.round, self.game
        return [
            lambda: rounds.restore_round(self.cancelled(), **by),
            lambda: rounds.pair_round(event, number(1, 4), **by),
            lambda: rounds.publish_round(round_(), **by),
            lambda: rounds.pair_the_rest(round_(), **by),
            lambda: rounds.discard_draft(round_(), **by),
            lambda: rounds.cancel_round(round_(), **by),
            lambda: hand_edits.swap_players(round_(), *self.two_players(), **by),
            lambda: hand_edits.pair_by_hand(round_(), *self.two_players(), **by),
            lambda: hand_edits.set_pinned(game(), maybe(), **by),
            lambda: hand_edits.swap_sides(game(), **by),
            lambda: moves.move_game(game(), number(1, 7), retire=maybe(0.2), **by),
            lambda: repairs.repair_round(round_(), allow_rematches=maybe(), **by),
            lambda: repairs.repair_round(round_(), [player().entry], drop_absent=maybe(), **by),
            lambda: results.record_result(game(), self.verdict(), reason="Slip", **by),
            lambda: results.record_result(game(), self.verdict(), **by),
            lambda: results.assume_draws(round_(), **by),
            self.report,
            self.report,
            lambda: pick([clock.pause_clock, clock.resume_clock])(round_(), **by),
            lambda: clock.extend_clock(round_(), number(-20, 20), **by),
            lambda: clock.extend_table(game(), number(0, 9), **by),
            self.wait,
            lambda: bracket.start_games(event, **by),
            lambda: undo.undo(one(event.log.exclude(subject="")[:3]), **by),
        ]

    def act(self):
        """Most of a day is spent while a round is open."""
        is_open = self.event.rounds.filter(completed_at=None, cancelled_at=None).exists()
        if self.maybe(0.2 if is_open else 0.45):
            self.go_on()
        else:
            about_a_round = self.maybe(0.75 if is_open else 0.3)
            self.chance.choice(self.round_actions() if about_a_round else self.other_actions())()


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def check_the_room(event):
    """Nobody and no table has two games in a round, or two games in play."""
    live = event.rounds.exclude(status=Round.Status.CANCELLED)
    games = list(Game.objects.filter(round__in=live).select_related("round"))
    seats = [(game.round_id, each) for game in games for each in (game.first_id, game.second_id)]
    assert repeated([*seats, *live.exclude(bye=None).values_list("pk", "bye")]) == []
    assert repeated((game.round_id, game.table) for game in games) == []
    playing = [game for game in games if game.is_pending and not game.round.is_draft]
    assert repeated(each for game in playing for each in (game.first_id, game.second_id)) == []
    assert repeated(game.table for game in playing) == []
    assert repeated(game.match for game in games if game.match) == []


def scores_from_the_rows(event):
    """Added up without the state that the standings are built from."""
    points, swiss = event.points.by_outcome(), list(event.rounds.swiss())
    outcomes = {
        (bye.player_id, bye.round_number): Outcome(bye.outcome)
        for bye in BookedBye.objects.filter(player__event=event, round_number__lte=len(swiss))
    }
    outcomes |= {(each.bye_id, each.number): Outcome(each.bye_outcome) for each in swiss}
    for game in Game.objects.filter(round__in=swiss).select_related("round"):
        for each, outcome in zip((game.first_id, game.second_id), game.outcomes, strict=True):
            outcomes[each, game.round.number] = outcome
    totals = Counter()
    for (each, _), outcome in outcomes.items():
        totals[each] += points[outcome]
    for penalty in Penalty.objects.filter(player__event=event, round_number__lte=len(swiss)):
        totals[penalty.player_id] -= int(penalty.points)
    return {entry: totals[pk] for pk, entry in event.players.entered().values_list("pk", "entry")}


def check_the_standings(event):
    shown = standings_of(event)
    assert shown.rows == build(state_of(event), *ranking_of(event)).rows
    scores = scores_from_the_rows(event)
    assert sorted(row.player.id for row in final_rows(event)) == sorted(scores)
    if event.rounds_paired and not event.preset.has_ranks:  # A McMahon score is not a plain sum.
        assert {row.player.id: row.score for row in shown} == scores


def run_day(game, uses_drafts, seed, time, steps):
    """Returns what happened."""
    settings = {"uses_drafts": uses_drafts, "total_rounds": 2, "player_cap": 8}
    event = new_event(game, 7, started=False, tables=5, **settings)
    event.tables.filter(number=1).update(is_streaming=True)
    day, desk = Day(event, seed, time), Client()
    desk.force_login(organiser())
    before = everything()
    for step in range(steps):
        try:
            day.act()
        except NothingToActOnError:
            continue
        except RefusedError:
            assert everything() == before
            continue
        before = everything()
        day.event = event = fresh(event)
        check_the_room(event)
        check_the_standings(event)
        if step % 8 == 0:
            paths = [url(name, event) for name in PAGES] + [event.players.last().private_path]
            assert desk.get(day.chance.choice(paths)).status_code in {200, 302}
    assert all(line.text for line in readable(event, event.log.all()))
    newest = {mail.kind: mail for mail in event.mails.order_by("pk")}
    assert all(letter_for(mail).subject for mail in newest.values())
    return set(event.log.values_list("happening", flat=True))


@pytest.mark.parametrize("uses_drafts", [False, True], ids=["direct", "drafts"])
@pytest.mark.parametrize("game", PRESETS)
def test_no_sequence_of_actions_breaks_an_event(time, seeded, game, uses_drafts):
    seed = f"{game} {uses_drafts}"
    seeded(seed)
    assert "result_recorded" in run_day(game, uses_drafts, seed, time, steps=110)

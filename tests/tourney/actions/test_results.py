"""Players' reports, slips, penalties and undo."""

from decimal import Decimal

import pytest

from pairing.state import Outcome, Result
from tests.tourney.builders import (
    cancel,
    fresh,
    game_of,
    new_event,
    organiser,
    pair,
    play,
    player,
    record,
)
from tests.tourney.pages import Page, press, submit, text, url
from tourney.actions import (
    bracket,
    check_in,
    clock,
    events,
    hand_edits,
    players,
    results,
    rounds,
    rulings,
)
from tourney.actions.writing import RefusedError
from tourney.models import BookedBye, Game, Penalty, Verdict
from tourney.queries.standings import standings_of

BY = {"first": Verdict(Result.FIRST_WINS), "second": Verdict(Result.SECOND_WINS)}


@pytest.fixture
def event(time):
    """Ana plays Ben at table 1, and Cleo plays Dev at table 2."""
    event = new_event(tables=1, size=4, system="adjacent")
    event.tables.create(number=2, map=event.maps.get())
    pair(event)
    return fresh(event)


def report(event, name, verdict):
    results.report_result(player(event, name), game_of(event, name), verdict)


def score(event, name):
    return standings_of(fresh(event)).row(player(event, name).entry).score


def test_two_matching_reports_make_a_result_and_one_does_not(event):
    report(event, "Ana", Verdict(Result.FIRST_WINS, (120, 40)))
    assert score(event, "Ana") == 0
    report(event, "Ben", BY["first"])
    assert game_of(event, "Ana").verdict == Verdict(Result.FIRST_WINS, (120, 40))


@pytest.mark.parametrize("other", [BY["second"], Verdict(Result.FIRST_WINS, (120, 90))])
def test_a_dispute_counts_for_nothing_until_the_staff_settle_it(event, desk, other):
    report(event, "Ana", Verdict(Result.FIRST_WINS, (120, 40)))
    report(event, "Ben", other)
    with pytest.raises(RefusedError, match="the staff will settle"):
        report(event, "Ana", other)
    assert (score(event, "Ana"), score(event, "Ben")) == (0, 0)
    press(desk, url("desk:home", event), "Accept the report of Ben")
    assert game_of(event, "Ana").verdict == other


def test_a_report_that_was_changed_is_not_accepted_unseen(event, desk):
    report(event, "Ana", BY["second"])
    page = desk.get(url("desk:home", event))
    report(event, "Ana", BY["first"])
    assert "That report has just been changed." in text(press(desk, page, "Accept the report"))
    assert game_of(event, "Ana").is_pending


@pytest.mark.parametrize(
    ("game", "won", "lost", "verdict"),
    [
        ("tabletop", "I won", "I lost", Verdict(Result.SECOND_WINS)),
        ("chess", "I won", "I lost", Verdict(Result.SECOND_WINS)),
        ("cards", "Won 2–1", "Lost 1–2", Verdict(Result.SECOND_WINS, (1, 2))),
    ],
)
def test_each_player_reports_with_one_tap_in_their_own_words(client, game, won, lost, verdict):
    played = pair(new_event(game, size=2)).games.get()
    press(client, played.second.private_path, lost)
    assert "you can change it" in text(press(client, played.second.private_path, won))
    action, data = Page(client.get(played.first.private_path)).button(lost)
    part = client.post(action, data, headers={"HX-Request": "true"})
    assert text(part).startswith(f"Your reports agree: {played.second} wins")
    assert Game.objects.get().verdict == verdict


def test_taps_neither_erase_nor_dispute_a_fuller_report_and_a_repeat_counts_once(client):
    game = pair(new_event("cards", size=2)).games.get()
    full = Verdict(Result.DRAW, (1, 1), drawn_games=1)
    pages = [client.get(each.private_path) for each in game.players]
    results.report_result(game.first, game, full)
    for page in [pages[0], pages[1], pages[1]]:
        assert "tell the organiser" not in text(press(client, page, "Drew 1–1"))
    assert Game.objects.get().verdict == full
    assert game.round.event.log.filter(happening="result_reported").count() == 2


def test_a_tap_from_before_the_sides_were_swapped_is_refused(client):
    game = pair(new_event("chess", size=2)).games.get()
    page = client.get(game.first.private_path)
    hand_edits.swap_sides(game, by=organiser())
    assert "Your game has just been changed." in text(press(client, page, "I won"))
    assert not game.reports.exists()


def test_a_tap_gives_no_forfeit_and_reaches_no_other_game(client):
    own, other = pair(new_event("chess", size=4)).games.all()
    for game, choice in [(own, 3), (other, 0)]:
        path = url("player:quick_report", own.round.event, own.first.token, game.pk)
        client.post(path, {"choice": choice, "seen": game.version})
        assert not game.reports.exists()


def test_only_its_players_report_a_game_and_only_if_the_event_lets_them(event, client):
    def send(name):
        path = url("player:report", event, player(event, name).token, game_of(event, "Ana").pk)
        return client.post(path, {"result": "first_wins"})

    assert send("Cleo").status_code == 404
    events.change_event(event, {"players_report": False}, by=organiser())
    assert "Please take this result to the desk." in text(send("Ana"))
    assert not game_of(event, "Ana").reports.exists()


@pytest.mark.parametrize(
    ("slip", "refusal"),
    [
        ("1", "Type the table, a space, and one of 1, = and 0."),
        ("1 1 40", "Type the table"),
        ("9 1", "Nobody plays at table 9."),
        ("1 1 40 120", "The winner has the lower score."),
    ],
)
def test_a_slip_that_makes_no_sense_is_refused(event, desk, slip, refusal):
    assert refusal in text(submit(desk, url("desk:slips", event), slip=slip))
    assert Game.objects.pending().count() == 2


def test_a_slip_for_a_game_with_another_result_overwrites_only_when_sent_again(event, desk):
    record(game_of(event, "Ana"))
    conflict = submit(desk, url("desk:slips", event), slip=f"{game_of(event, 'Ana').table} 0")
    assert ("Someone has just changed" in text(conflict), score(event, "Ana")) == (True, 2)
    press(desk, conflict, "Record")
    assert score(event, "Ana") == 0


def test_a_slip_from_a_page_of_the_round_before_does_not_land_in_the_next(event, desk):
    page = desk.get(url("desk:slips", event))
    for game in Game.objects.all():
        record(game)
    second = pair(event)
    notice = press(desk, page, "Record", slip="1 1")
    assert "Round 2 has begun since this page was opened." in text(notice)
    assert second.games.pending().count() == 2
    press(desk, notice, "Record")
    assert second.games.pending().count() == 1


def test_a_provisional_result_blocks_the_finish_and_is_replaced_without_a_reason(event):
    results.assume_draws(event.current_round, by=organiser())
    play(event)
    with pytest.raises(RefusedError, match="only provisional results for tables 1 and 2"):
        events.finish_event(event, by=organiser())
    for game in event.current_round.games.all():
        record(game)
    events.finish_event(event, by=organiser())


def test_a_penalty_of_points_counts_until_it_is_lifted(event, desk):
    record(game_of(event, "Ana"))
    path = url("desk:player", event, 1)
    page = press(desk, path, "Give penalty", kind="points", points="0.5", reason="Late")
    assert score(event, "Ana") == 1.5
    press(desk, page, "Lift")
    assert score(event, "Ana") == 2


def test_the_disqualified_stay_out_and_their_opponents_keep_their_results(event):
    record(game_of(event, "Ana"), Result.DRAW)
    rulings.penalise(player(event, "Ana"), "disqualification", "Dice", by=organiser())
    assert score(event, "Ben") == 1
    with pytest.raises(RefusedError, match="Ana is disqualified"):
        players.set_active(player(event, "Ana"), True, by=organiser())


def facts(event):
    return (
        list(Game.objects.values()),
        list(event.rounds.values()),
        list(event.players.values_list("is_active", "is_checked_in")),
        [BookedBye.objects.count(), Penalty.objects.count(), event.announcements.count()],
    )


UNDOABLE = {
    "result": lambda event, by: record(game_of(event, "Ana"), scores=(9, 1)),
    "extension": lambda event, by: clock.extend_table(game_of(event, "Ana"), 7, by=by),
    "clock": lambda event, by: clock.extend_clock(event.current_round, 5, by=by),
    "cancellation": lambda event, by: cancel(event),
    "drop": lambda event, by: players.set_active(player(event, "Ana"), False, by=by),
    "check-in": lambda event, by: check_in.check_in(player(event, "Ana"), by=by),
    "bye": lambda event, by: players.book_bye(player(event, "Ana"), 2, Outcome.ABSENT, by=by),
    "penalty": lambda event, by: rulings.penalise(
        player(event, "Ana"), "points", "Late", Decimal(1), by=by
    ),
    "announcement": lambda event, by: rulings.announce(event, "Lunch", by=by),
}


@pytest.mark.parametrize("write", UNDOABLE)
def test_undo_takes_a_write_back_once(event, desk, write):
    before = facts(event)
    UNDOABLE[write](event, organiser())
    assert facts(event) != before
    undo = Page(desk.get(url("desk:log", event))).button("Undo")
    assert "That is undone." in text(desk.post(*undo, follow=True))
    assert "cannot be undone" in text(desk.post(*undo, follow=True))
    assert facts(event) == before


@pytest.mark.parametrize(
    "go_on",
    [pair, lambda event: bracket.make_cut(event, top=2, by=organiser())],
    ids=["next round", "cut"],
)
def test_results_that_are_built_upon_offer_no_undo(event, go_on):
    for game in Game.objects.all():
        record(game)
    go_on(event)
    assert not event.log.filter(subject__startswith="game:").exists()


def test_a_result_offers_no_undo_once_its_sides_are_swapped(event):
    record(game_of(event, "Ana"))
    hand_edits.swap_sides(game_of(event, "Ana"), by=organiser())
    assert (score(event, "Ana"), event.log.exclude(subject="").count()) == (2, 0)


def test_a_cancelled_round_comes_back_with_its_results_and_the_time_it_had(event, desk, time):
    record(game_of(event, "Ana"))
    time.shift(600)
    cancel(event)
    time.shift(300)
    assert "Round 1 50:00" in text(press(desk, url("desk:home", event), "Restore it"))
    assert score(event, "Ana") == 2


def test_a_cancelled_round_is_not_restored_once_another_has_its_place(event):
    cancelled = event.current_round
    cancel(event)
    pair(event)
    with pytest.raises(RefusedError, match="Another round has taken the place"):
        rounds.restore_round(cancelled, by=organiser())

import pytest

from pairing.seating import seat
from pairing.state import Result
from pairing.systems import system_named
from pairing.systems.adjacent import Adjacent
from tests.tourney.builders import (
    add,
    at_once,
    cancel,
    everything,
    fresh,
    new_event,
    organiser,
    pair,
    pairs,
    play,
    player,
    record,
)
from tests.tourney.pages import submit, text, url
from tourney import codec
from tourney.actions import outbox, planning, players, rounds
from tourney.actions.writing import RefusedError
from tourney.models import Mail


def while_pairing(monkeypatch, interruption):
    """Run something once, just as the adjacent system has been handed its state."""
    waiting, pair_as_usual = [interruption], Adjacent.pair

    def interrupted(self, state, seed=0):
        if waiting:
            waiting.pop()()
        return pair_as_usual(self, state, seed)

    monkeypatch.setattr(Adjacent, "pair", interrupted)


def test_one_press_pairs_seats_mails_and_starts_the_clock(desk, time):
    event = new_event(size=5, system="adjacent")
    page = text(desk.post(url("desk:pair", event, 1), follow=True))
    round_ = fresh(event).current_round
    assert pairs(round_) == [("Ana", "Ben"), ("Cleo", "Dev")]
    assert round_.bye.name == "Elin"
    assert sorted((game.table, game.map.name) for game in round_.games.all()) == [
        (1, "Map 1"),
        (2, "Map 2"),
    ]
    assert round_.mails.count() == 5
    assert "1:00:00" in page
    assert "0 of 2 results in" in page


@pytest.mark.parametrize(
    ("setup", "refusal"),
    [
        ({"started": False}, "The start time has not passed."),
        ({"size": 1}, "A round needs at least 2 players, and this one has 1 player."),
        ({"size": 7, "tables": 2}, "3 games need 3 tables, and 2 are active. Add a map."),
    ],
)
def test_pairing_is_refused_with_the_cause(desk, setup, refusal):
    event = new_event(**setup)
    assert refusal in text(desk.post(url("desk:pair", event, 1), follow=True))
    assert not event.rounds.exists()


def test_no_round_is_paired_beyond_the_last_until_one_is_added(desk):
    event = new_event(total_rounds=1)
    play(event)
    with pytest.raises(RefusedError, match="Every round has been played"):
        pair(event)
    desk.post(url("desk:add_round", event))
    desk.post(url("desk:add_round", event))
    assert (pair(event).number, fresh(event).total_rounds) == (2, 2)


def test_a_stale_page_pairs_nothing():
    event = new_event()
    play(event, 2)
    with pytest.raises(RefusedError, match="out of date: the next round is 3"):
        rounds.pair_round(event, 1, by=organiser())


def test_start_now_lets_round_one_be_paired(desk):
    event = new_event(started=False)
    assert "Pair next round" not in text(desk.get(url("desk:home", event)))
    assert "Pair next round" in text(desk.post(url("desk:start", event), follow=True))


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_make_one_round_and_one_mail_each():
    event, by = new_event(size=8), organiser()
    assert set(at_once(*[lambda: rounds.pair_round(event, 1, by=by)] * 2)) == {event.rounds.get()}
    mailed = Mail.objects.filter(kind="matchup").values_list("player", flat=True)
    assert sorted(mailed) == sorted(event.players.values_list("pk", flat=True))
    assert event.log.filter(happening="round_paired").count() == 1


def test_a_press_that_is_overtaken_as_it_reads_the_event_gets_the_same_round(monkeypatch):
    event, waiting, state_of = new_event("chess", 2), [pair], planning.state_of

    def overtaken(event):
        if waiting:
            waiting.pop()(event)
        return state_of(event)

    monkeypatch.setattr(planning, "state_of", overtaken)
    assert pair(event) == event.rounds.get()


def test_a_player_who_drops_while_the_round_is_worked_out_is_not_in_it(monkeypatch):
    event = new_event(system="adjacent")
    ben = player(event, "Ben")
    while_pairing(monkeypatch, lambda: players.set_active(ben, False, by=ben))
    assert pairs(pair(event)) == [("Ana", "Cleo")]


def test_a_failing_system_changes_nothing_and_says_why(desk, monkeypatch):
    event = new_event(system="adjacent")
    before = everything()
    monkeypatch.setattr(Adjacent, "pair", lambda *_: 1 / 0)
    page = text(desk.post(url("desk:pair", event, 1), follow=True))
    assert "Pairing failed, and nothing was changed: ZeroDivisionError" in page
    assert everything() == before


def test_a_failure_after_the_games_are_stored_leaves_none(monkeypatch):
    event = new_event()
    before = everything()
    monkeypatch.setattr(outbox, "queue_matchups", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pair(event)
    assert everything() == before


def test_a_field_with_no_legal_round_is_told_so():
    event = new_event("chess", 2)
    play(event)
    with pytest.raises(RefusedError, match=r"^Round 2 cannot be paired\. "):
        pair(event)


@pytest.mark.parametrize("system", ["tiers", "dutch", "keizer", "round-robin", "adjacent"])
def test_a_round_is_reproduced_from_its_seed_even_after_a_correction(system):
    event = new_event(size=9, tables=6, system=system)
    first, second = play(event), pair(event)
    for game in first.games.all():
        record(game, Result.SECOND_WINS, reason="Misread slip")
    players.set_active(player(event, "Ana"), False, by=organiser())
    stored = event.rounds.get(pk=second.pk).input
    state = codec.unpack_state(bytes(stored.state))
    games = system_named(stored.system, **stored.system_options).pair(state, stored.seed).games
    tables = seat(state, games, stored.seed)
    assert [(*game[:2], table.number) for game, table in zip(games, tables, strict=True)] == list(
        second.games.values_list("first__entry", "second__entry", "table")
    )


@pytest.mark.parametrize("system", ["tiers", "dutch", "keizer", "round-robin", "adjacent"])
def test_a_correction_does_not_change_why_a_round_was_paired(client, system):
    event = new_event(size=5, system=system)
    first, _ = play(event), pair(event)
    paths = [url("why_pairing", event, 2, entry) for entry in range(1, 6)]

    def accounts():
        return [client.get(path).text.partition('class="steps"')[2] for path in paths]

    before = accounts()
    for game in first.games.all():
        record(game, Result.SECOND_WINS, reason="Misread slip")
    assert all("<dt>" in account for account in before)
    assert accounts() == before


def test_the_cancel_page_says_what_will_be_lost(desk):
    event = new_event(size=6)
    round_ = pair(event)
    record(round_.games.first())
    page = text(desk.get(url("desk:cancel", event, round_.pk)))
    assert "Its 3 pairings will be lost, with the 1 result entered so far." in page
    assert fresh(event).current_round == round_


def test_a_cancelled_round_is_paired_again_after_a_drop_and_an_addition():
    event = new_event(system="adjacent")
    cancelled = pair(event)
    record(cancelled.games.first(), Result.SECOND_WINS)
    add(event, "Zoe")
    cancel(event)
    players.set_active(player(event, "Ana"), False, by=organiser())
    again = pair(event)
    assert (again.number, pairs(again)) == (1, [("Ben", "Cleo"), ("Dev", "Zoe")])
    assert again.input.seed != cancelled.input.seed
    assert player(event, "Zoe").first_round == 1


def test_a_second_press_of_cancel_leaves_the_round_before(desk):
    event = new_event()
    play(event)
    path = url("desk:cancel", event, pair(event).pk)
    desk.post(path)
    assert "is not the current round" in text(desk.post(path, follow=True))
    assert fresh(event).rounds_paired == 1


def test_a_system_is_swapped_by_name_for_one_event(desk):
    event, other = new_event(), new_event()
    submit(desk, url("desk:pairing", event), system="adjacent")
    assert (pair(event).input.system, pair(other).input.system) == ("adjacent", "tiers")


def test_the_configuration_swaps_the_system_of_every_event_and_the_desk_says_so(desk, settings):
    event = new_event(size=6, system_options={"repair_rematches": False})
    settings.PAIRING_SYSTEM = "adjacent"
    assert pairs(pair(event)) == [("Ana", "Ben"), ("Cleo", "Dev"), ("Elin", "Farid")]
    assert "pairs every event by Adjacent" in text(desk.get(url("desk:pairing", event)))


def test_keeping_the_hundredth_try_is_an_event_setting(desk):
    event = new_event()
    submit(desk, url("desk:pairing", event), repair_rematches=None)
    assert pair(event).input.system_options["repair_rematches"] is False

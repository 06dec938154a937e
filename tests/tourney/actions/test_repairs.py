import pytest

from pairing.state import Outcome
from tests.tourney.builders import (
    add,
    everything,
    fresh,
    game_of,
    mailed,
    new_event,
    organiser,
    pair,
    pairs,
    play,
    player,
    record,
    seating,
)
from tests.tourney.pages import Page, press, text, url
from tourney.actions import players, repairs
from tourney.actions.delivery import send_due_mail
from tourney.queries.games import seats_of


def drop(event, *names):
    for name in names:
        players.set_active(player(event, name), False, by=organiser())


@pytest.fixture
def event():
    """Ana–Ben, Cleo–Dev and Elin–Farid are playing, and Greta has the bye."""
    event = new_event(size=7, tables=4, system="adjacent")
    pair(event)
    return fresh(event)


def test_the_difference_is_shown_first_and_only_those_affected_are_mailed(time, event, desk, smtp):
    round_ = event.current_round
    send_due_mail()
    smtp.received.clear()
    drop(event, "Ben")
    tables, before = seating(round_), everything()
    preview = desk.get(url("desk:repair", event))
    assert "Goes Ana – Ben" in text(preview)
    assert everything() == before
    time.shift(60)
    press(desk, preview, "Make this repair")
    send_due_mail()
    assert sorted(to for to, _ in smtp.received) == ["ana@example.org", "greta@example.org"]
    assert smtp.subjects("Ana")[0].endswith("against Greta (Cup)")
    assert len(seating(round_).items() & tables.items()) == 2
    assert (fresh(event).current_round.ends_at, fresh(event).current_round.bye) == (
        round_.ends_at,
        None,
    )


@pytest.mark.parametrize("has_played_it", [False, True])
def test_a_stranded_player_keeps_their_table_unless_another_map_is_newer(has_played_it):
    event = new_event(size=3, tables=30, system="adjacent")
    earlier = play(event)
    game = pair(event).games.get()
    if has_played_it:
        earlier.games.update(map=game.map)
    drop(event, game.second.name)
    repaired = repairs.repair_round(game.round, allow_rematches=True, by=organiser())
    assert (repaired.added[0].table.number == game.table) != has_played_it


def test_a_game_with_a_result_is_never_repaired(event):
    record(game_of(event, "Ben"))
    drop(event, "Ben")
    assert repairs.repair_round(event.current_round, by=organiser()).changes_nothing


def test_a_repair_that_is_no_longer_the_one_shown_is_not_made(event, desk):
    drop(event, "Ben")
    shown = Page(desk.get(url("desk:repair", event))).button("Make this repair")
    drop(event, "Dev")
    assert "The round has changed meanwhile." in text(desk.post(*shown, follow=True))
    assert pairs(event.current_round)[0] == ("Ana", "Ben")


def test_a_no_show_misses_one_round_and_is_paired_in_the_next(event, desk):
    press(desk, url("desk:repair", event) + "?absent=2", "Make this repair")
    for game in event.current_round.games.all():
        record(game)
    pair(event)
    first, second = (seat.outcome for seat in seats_of(player(event, "Ben")))
    assert (first, second in {Outcome.PENDING, Outcome.ALLOCATED_BYE}) == (Outcome.ABSENT, True)


def test_a_late_arrival_plays_the_bye_and_counts_as_entered(event, desk):
    add(event, "Zoe")
    press(desk, url("desk:repair", event), "Make this repair")
    assert mailed(event, "change") == ["Greta", "Zoe"]
    assert (player(event, "Zoe").first_round, event.current_round.games.count()) == (1, 4)


def test_without_a_legal_repair_the_least_bad_is_offered(desk):
    event = new_event("chess", system="adjacent")
    play(event)
    pair(event)
    drop(event, "Cleo", "Dev")
    page = desk.get(url("desk:repair", event))
    (relaxed,) = [link for link in Page(page).links if "rematches" in link]
    assert "Make this repair" not in text(page)
    press(desk, relaxed, "Make this repair")
    assert [set(each) for each in pairs(fresh(event).current_round)] == [{"Ana", "Ben"}]

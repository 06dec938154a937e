from fractions import Fraction

import pytest

from pairing.standings import TIEBREAKS
from tests.tourney.builders import NAMES, add, fresh, new_event, pair, pairs, play
from tests.tourney.pages import Page, submit, text, typed, url
from tourney.models import Event
from tourney.queries.standings import standings_of


def test_tiebreaks_are_added_ordered_and_removed(desk):
    def move(position, code, where):
        data = {"position": position, "code": code, "move": where}
        return text(desk.post(url("desk:move_tiebreak", event), data, follow=True))

    event = new_event("chess", tiebreaks=["BH", "SB"])
    submit(desk, url("desk:tiebreaks", event), code="buchholz-cut1")
    move(2, "BH/C1", "up")
    move(0, "BH", "remove")
    assert "The list has changed meanwhile." in move(0, "BH", "remove")
    assert fresh(event).tiebreaks == ["BH/C1", "SB"]
    play(event)
    assert Page(desk.get(url("standings", event))).rows[0][-2:] == [
        each.heading for each in standings_of(fresh(event)).tiebreaks
    ]


def test_each_tiebreak_on_offer_has_its_sentence(desk):
    page = text(desk.get(url("desk:tiebreaks", new_event("chess"))))
    assert [code for code, each in TIEBREAKS.items() if each.summary not in page] == []


@pytest.mark.parametrize(
    ("system", "code", "cause"),
    [
        ("round-robin", "BH", "round robin"),
        ("dutch", "ARO", "rating"),
        ("dutch", "SB", "already in the list"),
        ("dutch", "buchholtz", "buchholz"),
    ],
)
def test_a_tiebreak_that_cannot_apply_is_explained_when_chosen(desk, system, code, cause):
    event = new_event("chess", system=system)
    add(event, "Unrated")
    page = submit(desk, url("desk:tiebreaks", event), code=code)
    assert cause in page.context["form"].errors["code"][0]
    assert fresh(event).tiebreaks == event.tiebreaks


@pytest.mark.parametrize("game", ["tabletop", "chess"])
def test_every_tiebreak_that_is_accepted_opens_into_its_working(client, game):
    event = new_event(game, 5, tiebreaks=list(TIEBREAKS))
    play(event, 2)
    pair(event)
    assert client.get(url("standings", event)).status_code == 200
    page = text(client.get(url("why_rank", event, 1)))
    assert all(each.name in page for each in standings_of(fresh(event)).tiebreaks)


def test_points_are_stored_exactly_and_count_for_rounds_already_played(desk):
    event = new_event(size=3, system="adjacent")
    play(event)
    submit(desk, url("desk:scoring", event), win="3.1", bye="0.1")
    assert {row.player.name: row.score for row in standings_of(fresh(event))} == {
        "Ana": Fraction(31, 10),
        "Ben": 0,
        "Cleo": Fraction(1, 10),
    }


def test_points_out_of_order_are_refused_and_kept(desk):
    page = submit(desk, url("desk:scoring", new_event()), draw="5")
    assert "A win must be worth more than a loss, and a draw between." in text(page)
    assert typed(page, "draw") == "5"


def test_keizer_runs_from_the_browser_with_its_options_and_changing_attendance(desk):
    submit(desk, "/new/?game=chess", name="Club", starts_at="2020-01-01T19:00", system="keizer")
    event = Event.objects.get()
    for rank, name in enumerate(NAMES[:5]):
        add(event, name, rating=2000 - rank)
    submit(desk, url("desk:pairing", event), top_value=60)
    desk.post(url("desk:set_active", event, 2), {"active": "no"})
    assert [set(each) for each in pairs(play(event))] == [{"Ana", "Cleo"}, {"Dev", "Elin"}]
    desk.post(url("desk:set_active", event, 2), {"active": "yes"})
    assert pair(event).games.count() == 2
    standings = standings_of(fresh(event))
    assert "Keizer" in standings.scorer.name
    assert standings.rows[0].score > 100


@pytest.mark.parametrize(("size", "cycles", "rounds"), [(4, 1, 3), (5, 1, 5), (4, 2, 6)])
def test_a_round_robin_plays_the_schedule_shown_at_the_start(desk, size, cycles, rounds):
    event = new_event(size=size, system="round-robin")
    submit(desk, url("desk:pairing", event), cycles=cycles)
    schedule = text(desk.get(url("schedule", event)))
    assert fresh(event).total_rounds == rounds
    for number in range(1, rounds + 1):
        round_ = play(event)
        games = " ".join(f"{first} – {second}" for first, second in pairs(round_))
        assert f"Round {number} {games}" in schedule
        assert not round_.games.filter(map=None).exists()
    assert "Every round has been played" in text(desk.get(url("desk:home", event)))


def test_a_round_robin_goes_on_after_a_withdrawal_and_takes_no_late_entry(desk):
    event = new_event("chess", system="round-robin")
    play(event)
    desk.post(url("desk:set_active", event, 1), {"active": "no"})
    assert pair(event).games.pending().count() == 1
    assert "no place left" in text(submit(desk, url("desk:players", event), name="Zoe"))


def test_the_rounds_of_a_round_robin_are_never_said_to_be_saved_and_then_ignored(desk):
    event = new_event("chess", system="round-robin")
    submit(desk, url("desk:settings", event), name="Cup", total_rounds=9)
    assert fresh(event).total_rounds == 3
    assert "to “9”" not in text(desk.get(url("desk:log", event)))


@pytest.mark.parametrize("system", ["dutch", "keizer", "round-robin", "adjacent"])
def test_a_change_of_system_in_mid_event_breaks_no_page(desk, system):
    event = new_event(size=6)
    play(event, 2)
    submit(desk, url("desk:pairing", event), system=system)
    assert desk.post(url("desk:pair", event, 3), follow=True).status_code == 200
    assert desk.get(url("standings", event)).status_code == 200
    assert desk.get(url("why_pairing", event, 1, 1)).status_code == 200

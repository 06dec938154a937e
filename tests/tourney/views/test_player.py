import pytest
from django.test import Client

from pairing.state import Result
from tests.tourney.builders import add, cancel, new_event, organiser, pair, play, player, record
from tests.tourney.pages import Page, poll, submit, text, typed, url
from tourney.actions import armies, events, players
from tourney.links import absolute


def test_a_name_signs_up_and_the_browser_remembers_the_link(client):
    event = new_event(size=0, started=False)
    page = submit(client, url("event", event), name="  Zoë   Lund ")
    link = player(event, "Zoë Lund").private_path
    assert absolute(link) in text(page)
    assert link in Page(client.get(url("event", event))).links
    assert link not in Page(Client().get(url("event", event))).links
    assert not event.mails.exists()


def test_an_address_copied_with_invisible_marks_is_cleaned_and_mailed(client):
    event = new_event(size=0, started=False)
    submit(client, url("event", event), name="Zoe", email="\u200fzoe@example.org\u200f ")
    assert event.mails.get().address == "zoe@example.org"


@pytest.mark.parametrize(
    ("setup", "name", "email", "refusal"),
    [
        ({"started": True}, "Zoe", "", "Sign-up closed when the event started."),
        ({}, "ÁNA", "", "Ana is already entered."),
        ({}, "Zoe", "zoe@", "Enter a valid email address."),
        ({}, "Z" * 81, "", "at most 80 characters"),
        ({}, "\u200b", "zoe@example.org", "This field is required."),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_input(client, setup, name, email, refusal):
    event = new_event(**{"started": False} | setup)
    page = submit(client, url("sign_up", event), name=name, email=email)
    assert refusal in text(page)
    assert (typed(page, "name"), typed(page, "email")) == (name, email)
    assert event.players.count() == 4


def test_a_full_event_takes_a_sign_up_only_for_its_waitlist(client):
    event = new_event(started=False, player_cap=4)
    assert "Number 1 on the waitlist" in text(submit(client, url("sign_up", event), name="Zoe"))
    assert event.players.entered().count() == 4


def test_namesakes_with_different_addresses_are_two_players():
    event = new_event(started=False)
    players.sign_up(event, name="Ana", email="other@example.org")
    assert event.players.filter(name="Ana").count() == 2


def test_a_token_opens_its_own_event_only_and_may_recur_in_another(client):
    event, other = new_event(), new_event(name="Copy")
    token = player(event, "Ana").token
    assert client.get(url("player:home", other, token)).status_code == 404
    other.players.filter(name="Ben").update(token=token)
    assert text(client.get(url("player:home", other, token))).startswith("Ben · Copy")


def test_a_reissued_link_replaces_the_old_one_even_in_a_browser_that_remembers(client, desk):
    event = new_event()
    old = player(event, "Ana").private_path
    client.get(old)
    desk.post(url("desk:reissue_link", event, 1))
    assert client.get(old).status_code == 404
    assert "You are entered" not in text(client.get(url("event", event)))
    assert client.get(player(event, "Ana").private_path).status_code == 200


def test_a_player_withdraws_after_confirming_and_frees_their_place(client):
    event = new_event(started=False, player_cap=4)
    path = url("player:withdraw", event, player(event, "Ana").token)
    client.get(path)
    assert player(event, "Ana").is_active
    assert "You are withdrawn" in text(client.post(path, follow=True))
    assert event.log.first().player == player(event, "Ana").entry
    assert players.sign_up(event, name="Zoe").is_active


def test_an_army_over_the_limit_is_refused_and_kept_in_the_form(client):
    event = new_event(started=False, army_limit=500)
    path = url("player:army", event, player(event, "Ana").token)
    page = submit(client, path, units="Ash Dragon\nWolves", points=510)
    assert "510 points is 10 over the limit of 500." in text(page)
    assert typed(page, "units") == "Ash Dragon\nWolves"
    assert player(event, "Ana").army is None


def test_an_army_can_be_changed_until_the_start_and_then_only_by_the_organiser(client, desk, time):
    event = new_event(started=False, army_limit=500)
    path = url("player:army", event, player(event, "Ana").token)
    submit(client, path, units="Wolves", points=400)
    submit(client, path, points=500)
    time.shift(3600)
    late = client.post(path, {"units": "Giants", "points": 1})
    assert "Your army is locked." in text(late)
    army = player(event, "Ana").army
    assert (army.units, army.points, typed(late, "units")) == ("Wolves", 500, "Giants")
    submit(desk, url("desk:army", event, 1), units="Giants")
    assert "Giants 500 points Entered by the organiser." in text(client.get(path, follow=True))


def test_a_late_entrant_submits_one_army(time):
    event = new_event()
    zoe = add(event, "Zoe")
    armies.submit_army(zoe, "Wolves", 1, by=zoe)
    assert not player(event, "Zoe").may_submit_army


def test_the_page_opens_on_table_opponent_map_army_and_time_then_results(client, time):
    event = new_event(size=2, system="adjacent")
    armies.submit_army(player(event, "Ana"), "Ash Dragon", 480, by=organiser())
    record(pair(event).games.get(), Result.FIRST_WINS, (120, 40))
    pair(event)
    time.shift(61)
    page = text(client.get(player(event, "Ben").private_path))
    facts = ["58:59", "Table 1 Opponent Ana Map Map 1", "Ash Dragon", "Your results", "Lost 40–120"]
    assert sorted(facts, key=page.index) == facts


def test_the_page_explains_a_bye_a_late_entry_and_a_cancelled_round(client):
    def page(name):
        return text(client.get(player(event, name).private_path))

    event = new_event(size=3, system="adjacent")
    pair(event)
    add(event, "Zoe")
    assert "You have the bye" in page("Cleo")
    assert "No game this round" in page("Zoe")
    cancel(event)
    assert "Opponent" not in page("Ana")


@pytest.mark.parametrize("name", ["event", "pairings", "standings", "projector", "clock"])
def test_a_poll_is_empty_and_one_query_until_a_change(client, django_assert_num_queries, name):
    event = new_event()
    ask = poll(client, url(name, event))
    with django_assert_num_queries(1):
        assert (lambda answer: (answer.status_code, answer.content))(ask()) == (204, b"")
    pair(event)
    assert ask().status_code == 200


def phones(event):
    """The function returned names the players whose page has changed since."""
    asks = {each.name: poll(Client(), each.private_path) for each in event.players.all()}
    return lambda: {name for name, ask in asks.items() if ask().status_code == 200}


def test_one_result_wakes_only_its_two_players_and_the_lists(client):
    event = new_event(size=6, system="adjacent")
    game = pair(event).games.get(first__name="Cleo")
    woken = phones(event)
    standings, clock = (poll(client, url(name, event)) for name in ("standings", "clock"))
    record(game)
    assert woken() == {"Cleo", "Dev"}
    assert (standings().status_code, clock().status_code) == (200, 204)


@pytest.mark.parametrize("change", [pair, cancel, lambda e: events.finish_event(e, by=organiser())])
def test_a_change_of_round_wakes_every_phone(change):
    event = new_event(size=3)
    play(event)
    woken = phones(event)
    change(event)
    assert woken() == {"Ana", "Ben", "Cleo"}


def test_a_sign_up_wakes_no_phone():
    event = new_event(started=False)
    woken = phones(event)
    players.sign_up(event, name="Zoe")
    assert woken() == set()


def test_a_corrected_name_reaches_every_phone_that_shows_it():
    event = new_event(system="round-robin")
    play(event)
    pair(event)
    showing = {p.name for p in event.players.all() if "Ana" in text(Client().get(p.private_path))}
    woken = phones(event)
    players.change_player(player(event, "Ana"), {"name": "Anna"}, by=organiser())
    assert woken() >= showing


def test_anyone_finds_a_player_in_any_round_whatever_the_case_and_accents(client):
    event = new_event(size=3, tables=2, system="adjacent")
    add(event, "Łukasz Żak", email="")
    play(event, 2)
    page = text(client.get(url("round", event, 1), {"q": "ZAK lukasz"}))
    assert ("Cleo Won Łukasz Żak Lost" in page, "Ana" in page) == (True, False)
    rows = Page(client.get(url("standings", event), {"q": "zak"})).rows
    assert [row[:2] for row in rows[1:]] == [["4", "Łukasz Żak 0-2-0"]]

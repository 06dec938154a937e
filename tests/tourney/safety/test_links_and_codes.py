"""Private links stay private, codes cannot be guessed, and the limits fit a whole hall."""

import logging
import re

import pytest
from django.conf import settings
from django.test import Client

from pairing.state import Result
from tests.tourney.builders import add, at_once, new_event, organiser, pair, player
from tests.tourney.pages import text, url
from tests.tourney.safety.scene import Scene
from tourney import limits
from tourney.actions import events, players
from tourney.actions.delivery import send_due_mail
from tourney.models import Mail
from tourney.models.chance import CODE_ALPHABET, CODE_LENGTH, new_code
from tourney.views.throttle import Throttle


def test_no_page_tells_another_site_its_address_or_loads_anything_from_one():
    scene = Scene()
    for role in ("visitor", "player"):
        for name, path in scene.pages(role):
            response = scene.browsers[role].get(path)
            assert response["Referrer-Policy"] == "same-origin", name
            assert not re.search(
                rb'(src|href|action)="(?!http://127.0.0.1)(\w+:)?//', response.content
            ), name
            if name.startswith("player:"):
                assert response["X-Robots-Tag"] == "noindex", name
            if name.startswith("player:") or name == "join":
                assert "no-store" in response["Cache-Control"], name


@pytest.fixture
def server_log():
    """What the handler in the settings would write."""
    lines = []
    (console,) = (each for each in logging.root.handlers if each.name == "console")
    copy = logging.Handler()
    copy.emit = lambda record: lines.append(console.format(record))
    logging.root.addHandler(copy)
    yield lines
    logging.root.removeHandler(copy)


def test_the_log_of_a_failing_page_holds_no_link_and_no_address(server_log, monkeypatch):
    def fail(*_):
        raise ValueError(f"Key (email)=({ana.email}) at {ana.private_path}")

    scene = Scene(started=False)
    ana, invitation = scene.ana, scene.invitation
    browser = Client(raise_request_exception=False, enforce_csrf_checks=True)
    monkeypatch.setattr("tourney.views.player.seats_of", fail)
    monkeypatch.setattr("tourney.views.accounts.JoinView.get_form", fail)
    answers = [
        browser.get(ana.private_path),
        browser.get(invitation.get_absolute_url()),
        browser.get(f"{ana.private_path}typo/"),
        browser.post(f"{ana.private_path}army/"),
        browser.get(ana.private_path, HTTP_HOST="elsewhere.example"),
    ]
    assert [each.status_code for each in answers] == [500, 500, 404, 403, 400]
    written = "\n".join(server_log)
    assert f"/e/{scene.event.slug}/p/[private]/" in written
    assert [each for each in (ana.token, ana.email, invitation.token) if each in written] == []


@pytest.mark.parametrize("size", [2_000, limits.PLAYERS])
def test_guessing_any_code_takes_as_long_as_the_manual_says(size):
    assert re.fullmatch(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}", new_code())
    guesses = len(CODE_ALPHABET) ** CODE_LENGTH / size
    years = guesses / (limits.WRONG_CODES_PER_MINUTE * 60 * 24 * 365.25)
    assert years > 50
    manual = (settings.BASE_DIR / "docs" / "safety.md").read_text()
    assert f"| {size:,} | {guesses / 10**9:.0f} billion | {years:.0f} years |" in manual


def test_guessers_are_counted_by_network_whatever_they_claim(client, time, monkeypatch):
    def enter(code, address, **meta):
        return client.post(url("enter_code", event), {"code": code}, REMOTE_ADDR=address, **meta)

    monkeypatch.setattr(limits, "WRONG_CODES_PER_MINUTE", 3)
    event = new_event(size=1, tables=0)
    ana = player(event, "Ana")
    for number in range(3):
        enter("wrong", f"2001:db8::{number}")
        enter("wrong", "::ffff:192.0.2.1", HTTP_X_FORWARDED_FOR=f"198.51.100.{number}")
    for address in ("2001:db8::ffff", "192.0.2.1"):
        assert "Too many wrong codes" in text(enter(ana.code, address))
    for address in ("2001:db8:0:1::1", "::ffff:192.0.2.2"):
        assert enter(ana.code, address).url == ana.private_path


@pytest.mark.django_db(transaction=True)
def test_guesses_that_come_together_are_all_counted(rf, time):
    guesses = Throttle(rf.post("/"), "code", per_minute=41)
    guesses.spend()
    at_once(*[lambda: [guesses.spend() for _ in range(10)]] * 4)
    assert guesses.is_spent()


def test_a_hall_behind_one_address_signs_up_enters_codes_and_plays(time, monkeypatch):
    """A fiftieth of a hall of 2,000 under a fiftieth of the limits, in two minutes for each step.

    Every second player mistypes their code.
    """
    for limit in ("SIGN_UPS_PER_MINUTE", "WRONG_CODES_PER_MINUTE"):
        monkeypatch.setattr(limits, limit, getattr(limits, limit) // 50)
    event, size = new_event("chess", 0, started=False), 2_000 // 50
    for number in range(size):
        details = {"name": f"Fan {number}", "email": f"fan{number}@example.org"}
        assert Client().post(url("sign_up", event), details).status_code == 302
        time.shift(120 / size)
    for each in event.players.order_by("entry"):
        if each.entry % 2 == 0:
            assert "Nobody" in text(Client().post(url("enter_code", event), {"code": "typo"}))
        entered = Client().post(url("enter_code", event), {"code": each.printed_code})
        assert entered.url == each.private_path
        time.shift(120 / size)
    events.start_now(event, by=organiser())
    round_ = pair(event)
    for game in round_.games.with_players():
        for each in game.players:
            Client().post(url("player:report", event, each.token, game.pk), {"result": Result.DRAW})
    assert round_.games.filter(result=Result.DRAW).count() == size // 2


def test_a_rush_of_sign_ups_waits_a_minute_and_keeps_the_name(client, time, monkeypatch):
    monkeypatch.setattr(limits, "SIGN_UPS_PER_MINUTE", 1)
    path = url("sign_up", new_event(size=0, started=False))
    client.post(path, {"name": "Ana"})
    refused = client.post(path, {"name": "Ben"})
    assert "Wait a minute" in text(refused)
    assert 'value="Ben"' in refused.text
    time.shift(60)
    assert client.post(path, {"name": "Ben"}).status_code == 302


SPELLINGS = ["victim@example.org", "Vic.tim@example.org", "victim+cup@EXAMPLE.org"]


def test_no_way_of_asking_floods_a_mailbox(smtp, time):
    """Over several events and spellings, by signing up, leaving the waitlist and asking again."""
    cups = [new_event(size=1, tables=0, started=False, player_cap=1) for _ in range(2)]
    send_due_mail()
    smtp.received.clear()
    for number in range(2 * limits.LINK_MAILS_PER_HOUR):
        event, address = cups[number % 2], SPELLINGS[number % 3]
        entered = Client().post(url("sign_up", event), {"name": f"Bot {number}", "email": address})
        Client().post(url("lost_link", event), {"email": address})
        send_due_mail()
        assert Client().post(f"{entered.url}withdraw/").status_code == 302
    assert len(smtp.received) == limits.LINK_MAILS_PER_HOUR


def test_one_mailbox_has_only_so_many_entries(client):
    event = new_event(size=0, started=False)
    for number in range(limits.ENTRIES_PER_ADDRESS):
        players.sign_up(event, name=f"Bot {number}", email=SPELLINGS[number % 3])
    refused = client.post(url("sign_up", event), {"name": "More", "email": "v.ictim@example.org"})
    assert "too many entries" in text(refused)
    assert add(event, "Pupil", email=SPELLINGS[0])


def test_asking_again_brings_the_links_that_the_limit_left_out(client, smtp, time):
    event = new_event(size=0)
    for number in range(limits.LINK_MAILS_PER_HOUR + 2):
        add(event, f"Pupil {number}", email="coach@example.org")
    event.mails.all().delete()
    for served in (limits.LINK_MAILS_PER_HOUR, limits.LINK_MAILS_PER_HOUR + 2):
        client.post(url("lost_link", event), {"email": "coach@example.org"})
        assert len(set(Mail.objects.values_list("player"))) == served
        time.shift(60 * 60)


def test_asking_for_a_link_does_not_tell_whether_the_address_is_entered(client, smtp):
    path = url("lost_link", new_event())
    known, unknown = (
        text(client.post(path, {"email": f"{name}@example.org"}, follow=True))
        for name in ("ana", "nobody")
    )
    assert known == unknown

"""What must hold on all pages. They are found by following links, so a new one is covered too."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from tests.tourney.builders import (
    add,
    fresh,
    new_event,
    organiser,
    pair,
    play,
    player,
    record,
)
from tests.tourney.pages import Page, crawl, poll, text, url
from tourney.actions import armies, events, players
from tourney.actions.delivery import send_due_mail
from tourney.actions.writing import wake_everyone
from tourney.models import Organiser

KINDS = [
    ("tabletop", "tiers"),
    ("cards", "tiers"),
    ("chess", "dutch"),
    ("chess", "keizer"),
    ("chess", "round-robin"),
]


def paths_in(namespace, event, number):
    """Every address of a namespace by its name, with this number for each parameter."""
    _, resolver = get_resolver().namespace_dict[namespace]
    own = [event.slug, event.players.first().token] if namespace == "player" else [event.slug]
    return {
        each.name: reverse(
            f"{namespace}:{each.name}", args=own + [number] * len(each.pattern.converters)
        )
        for each in resolver.url_patterns
    }


def under_way(game="tabletop", size=5, **settings):
    event = new_event(game, size, **settings)
    for each in event.players.all():
        players.change_player(each, {"categories": "Junior"}, by=organiser())
        if event.preset.has_armies:
            armies.submit_army(each, "Ash Dragon", 100, by=organiser())
    play(event)
    record(pair(event).games.first())
    return fresh(event)


def all_pages(desk, event):
    private = event.players.get(entry=1).private_path
    return crawl(desk, private, url("desk:home", event), url("clock", event))


def test_a_desk_reaches_nothing_of_another_event(desk):
    theirs, own = under_way(), new_event(name="Own")
    round_ = theirs.current_round
    game, map_, mail = round_.games.last(), theirs.maps.first(), theirs.mails.first()
    targets = {"cancel": round_, "clock": round_, "result": game}
    for name, target in (targets | {"map": map_, "remove_map": map_}).items():
        response = desk.post(url(f"desk:{name}", own, target.pk), {"choice": 0, "pause": ""})
        assert response.status_code == 404, name
    desk.post(url("desk:quick_result", own, game.pk), {"choice": 0, "seen": game.version})
    assert round_.games.last().is_pending
    assert desk.get(url("desk:mail", own, mail.pk)).status_code == 404
    resent = desk.post(url("desk:resend", own, mail.pk), follow=True)
    assert "nothing to send again" in text(resent)


def test_no_write_is_taken_without_the_forms_token():
    event, browser = under_way(), Client(enforce_csrf_checks=True)
    browser.force_login(organiser())
    for path in (paths_in("desk", event, 1) | paths_in("player", event, 1)).values():
        assert browser.post(path).status_code == 403, path


@pytest.mark.parametrize(("game", "system"), KINDS)
def test_every_link_opens_in_every_phase_and_changes_nothing(desk, game, system):
    def check():
        version = fresh(event).version
        found = crawl(desk, url("desk:home", event), *(p.private_path for p in event.players.all()))
        assert {path: r.status_code for path, r in found.items() if r.status_code != 200} == {}
        assert fresh(event).version == version

    event = new_event(game, 0, started=False, tables=2, system=system)
    check()
    for name in ("Ana", "Ben", "Cleo"):
        add(event, name)
    events.start_now(event, by=organiser())
    play(event, 2)
    events.finish_event(event, by=organiser())
    check()


@pytest.mark.parametrize(("game", "system"), KINDS)
def test_no_pages_number_of_queries_grows_with_the_field(desk, game, system):
    def queries(size):
        event, counts = under_way(game, size, system=system, name=f"Cup{size}"), {}

        def get(path):
            wake_everyone(event)  # So that nothing is cached.
            with CaptureQueriesContext(connection) as captured:
                response = desk.get(path)
            assert response.status_code == 200, path
            counts[re.sub(r"/p/[^/]+|\d+", "", path)] = len(captured)
            return response

        all_pages(SimpleNamespace(get=get), event)
        return counts

    small, large = queries(4), queries(12)
    assert len(small) > 20
    assert {page: large[page] for page in small if large.get(page, 0) > small[page]} == {}


def test_armies_are_secret_in_every_page_and_mail_until_the_start(desk, smtp, time):
    event = new_event(started=False)
    ben = player(event, "Ben")
    armies.submit_army(ben, "Secret Dragon", 98765, by=ben)
    send_due_mail()
    found = crawl(desk, player(event, "Ana").private_path, url("profile", event, ben.entry))
    seen = [response.text for response in found.values()]
    for name in ("desk:player", "desk:army"):
        seen.append(desk.get(url(name, event, ben.entry)).text)
        assert "secret until the start" in seen[-1]
    seen += [desk.get(url("spreadsheet", event, "csv")).text, smtp.body("Ana"), smtp.body("Ben")]
    assert [each for each in seen if "Secret Dragon" in each or "98765" in each] == []
    assert "Secret Dragon" in text(Client().get(ben.private_path))
    standings = poll(desk, url("standings", event))
    time.shift(3599)
    assert standings().status_code == 204
    time.shift(1)
    assert "98765 points: Secret Dragon" in text(standings())


@pytest.mark.parametrize(("game", "system"), KINDS)
def test_addresses_and_private_links_are_on_no_public_page(client, game, system):
    event = under_way(game, system=system)
    secrets = ["@example.org", *event.players.values_list("token", flat=True)]
    found = crawl(client, "/", url("clock", event), url("sign_up", event))
    assert len(found) > 10
    for path, response in found.items():
        polled = client.get(path, headers={"HX-Request": "true", "Tourney-Version": "old"})
        content = response.content + polled.content
        assert [secret for secret in secrets if secret.encode() in content] == [], path


def forms_of(desk, event, *more):
    pages = all_pages(desk, event) | {path: desk.get(path) for path in more}
    html = (Page(each) for each in pages.values() if each["Content-Type"].startswith("text/html"))
    return {
        (re.sub(r"\d+", "N", action), *data): (action, data)
        for page in html
        for action, data in page.forms
        if not action.startswith("/accounts/")
    }.values()


def test_every_form_that_changes_an_event_logs_who_and_when(desk, smtp, time):
    def rows():
        found = [fresh(event).players, event.maps, event.tables, event.rounds, event.organisers]
        found += [each.games for each in event.rounds.all()]
        found += [each.booked_byes for each in event.players.all()]
        return [list(each.values()) for each in found], list(event.mails.values())

    event = under_way(army_limit=500)
    Organiser.objects.create(username="second")
    typed = {"name": "Zoe", "names": "New map", "units": "Wolves", "email": "ana@example.org"}
    writes = 0
    for action, data in forms_of(desk, event):
        if "/desk/" not in action:
            continue
        with transaction.atomic():
            before, last = rows(), event.log.first()
            desk.post(action, data | {field: typed[field] for field in data.keys() & typed})
            if rows() != before:
                writes += 1
                entry = event.log.first()
                assert (entry != last, entry.organiser) == (True, "olga"), action
                desk.force_login(organiser())
                event.organisers.add(organiser())
                assert "olga · 1 Jun 2030, 12:00:00" in text(desk.get(url("desk:log", event)))
            transaction.set_rollback(True)
    assert writes >= 12


def test_a_finished_event_is_read_only(desk, client):
    event = new_event(size=5)
    play(event, 2)
    forms = [
        (action, data)
        for action, data in forms_of(desk, event)
        if not re.search("reopen|/link/|resend|organisers|/erase/|/files/|/snapshots/", action)
    ]
    assert "Final standings" in text(desk.post(url("desk:finish", event), follow=True))
    before = event.log.count()
    for action, data in forms:
        desk.post(action, data | ({"name": "Zoe"} if "name" in data else {}))
        assert event.log.count() == before, action
    assert Page(client.get(url("event", event))).forms == []

"""What people type stays text, wherever it is shown."""

import csv
import io
import re

import pytest
from django.test import Client
from openpyxl import load_workbook

from pairing.formats import trf
from tests.support.archives import unzipped
from tests.tourney.builders import fresh, new_event, organiser, pair, play, record
from tests.tourney.pages import crawl, submit, text, url
from tests.tourney.safety.scene import Scene
from tourney.actions import events
from tourney.actions.delivery import send_due_mail
from tourney.models import Mail
from tourney.queries.letters import letter_for

MARKUP = "=1+\"'><blink>{0}%s&amp;"
TYPED = f"{MARKUP}\r\nBcc: x\u2028\u202e\u2066\x1b\uffff"
KEPT = f"{MARKUP} Bcc: x"
UNSAFE = re.compile("[\u202a-\u202e\u2066-\u2069\u2028\x1b\uffff]")


def typed_event(desk, game, system=None):
    """Every text is typed into its own form, as it would be."""
    event = new_event(game, 0, started=False, tables=0, **({"system": system} if system else {}))

    def send(browser, path, **typed):
        response = submit(browser, path, **typed)
        assert response.redirect_chain, text(response)

    send(desk, url("desk:settings", event), name=TYPED, description=TYPED)
    if event.preset.has_maps:
        send(desk, url("desk:maps", event), names=f"{MARKUP}\u202e x2")
    for entry in range(1, 5):
        ranked = {"go_rank": "3k", "member_id": entry} if game == "go" else {}
        address = f"p{entry}@example.org"
        send(Client(), url("sign_up", event), name=f"{TYPED}{entry}", email=address, **ranked)
        send(desk, url("desk:player", event, entry), club=TYPED, categories=TYPED)
        if event.preset.has_armies:
            send(desk, url("desk:army", event, entry), units=TYPED, points=1)
    send(desk, url("desk:hall", event), text=TYPED, by_mail="on")
    send(desk, url("desk:penalise", event, 1), reason=TYPED)
    events.start_now(event, by=organiser())
    play(event)
    return fresh(event)


@pytest.mark.parametrize(
    ("game", "system"),
    [("tabletop", None), ("chess", "dutch"), ("chess", "round-robin"), ("go", None)],
)
def test_in_every_page(desk, game, system):
    event = typed_event(desk, game, system)
    record(pair(event).games.first())
    starts = [event.players.first().private_path, url("desk:home", event), url("projector", event)]
    found = crawl(desk, "/", *starts)
    pages = {path: r.text for path, r in found.items() if r["Content-Type"].startswith("text/html")}
    assert len(pages) > 40
    assert [path for path, html in pages.items() if "<blink" in html or UNSAFE.search(html)] == []
    assert f"{KEPT} 3" in text(desk.get(url("standings", event)))


def test_in_mails_of_every_kind(desk, smtp):
    event = typed_event(desk, "tabletop")
    round_ = pair(event)
    send_due_mail()
    assert len(smtp.received) >= 12
    for _, message in smtp.received:
        assert "Bcc" not in message
        assert KEPT in message["Subject"]
        assert "<blink" not in message.get_body(("html",)).get_content()
    about = {"round": round_, "announcement": event.announcements.get()}
    for kind in Mail.Kind:
        letter = letter_for(event.mails.create(kind=kind, player=event.players.first(), **about))
        assert "\n" not in letter.subject
        assert "<blink" not in letter.html
        assert "&lt;" not in letter.subject + letter.text
        assert not UNSAFE.search("".join(letter))


def test_in_spreadsheets_and_json(desk, client):
    event = typed_event(desk, "chess")
    names = sorted(event.players.values_list("name", flat=True))
    assert names == [f"{KEPT} {entry}" for entry in range(1, 5)]
    _, *rows = csv.reader(io.StringIO(client.get(url("spreadsheet", event, "csv")).text))
    assert sorted(cell for row in rows for cell in row if "Bcc: x " in cell) == [
        f"'{n}" for n in names
    ]
    book = load_workbook(io.BytesIO(client.get(url("spreadsheet", event, "xlsx")).content))
    cells = [cell for row in book.active for cell in row]
    assert sorted(cell.value for cell in cells if cell.value in names) == names
    assert [cell.value for cell in cells if cell.data_type == "f"] == []
    feed = client.get(url("feed", event))
    assert sorted(each["name"] for each in feed.json()["players"]) == names
    assert feed["X-Content-Type-Options"] == "nosniff"


def test_in_a_fixed_column_file(desk):
    event = typed_event(desk, "chess")
    data = desk.get(url("desk:export", event, "trf"), {"anyway": ""}).content
    lines = data.decode().splitlines()
    assert [line for line in lines if not re.match(r"(\d{3}|XX\w)( |$)|$", line)] == []
    state = trf.read(data).state
    assert sorted(each.name for each in state.players) == sorted(map(str, event.players.all()))
    assert len(state.rounds[0].games) == 2


def test_in_go_reports_whose_lines_are_as_many_as_with_plain_names(desk):
    def lines(kind):
        data = desk.get(url("desk:export", event, kind), {"anyway": ""}).content
        return unzipped(data).decode(errors="replace").splitlines()

    event = typed_event(desk, "go")
    typed = {kind: lines(kind) for kind in event.preset.exports}
    events.change_event(event, {"name": "Plain"}, by=organiser())
    for each in event.players.all():
        event.players.filter(pk=each.pk).update(name=f"Ana Lee{each.entry}", club="Hex")
    for kind, found in typed.items():
        assert len(found) == len(lines(kind)) > 4, kind
        assert not UNSAFE.search("".join(found)), kind


def test_the_content_security_policy_is_strict_and_no_page_needs_more():
    scene = Scene()
    for role in ("visitor", "player", "owner"):
        for name, path in [*scene.pages(role), ("missing", "/missing/")]:
            response = scene.browsers[role].get(path)
            policy = set(response["Content-Security-Policy"].split("; "))
            assert policy == {
                "default-src 'self'",
                "base-uri 'none'",
                "form-action 'self'",
                "frame-ancestors 'none'",
                "object-src 'none'",
            }, name
            inline = rb"<script(?![^>]* src=)|<style|<[^<>]* (style|on[a-z]+|hx-on[^ =]*)="
            assert not re.search(inline, response.content), name

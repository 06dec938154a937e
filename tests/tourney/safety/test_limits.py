"""Each limit is stated, and what is past it is refused at little cost, with nothing lost."""

import io
import re
import signal
import tracemalloc
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest
from django import forms
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

import tourney.forms
from pairing.formats import aga_members, trf
from tests.tourney.builders import new_event, organiser, player
from tests.tourney.pages import Page, submit, text, typed, url
from tests.tourney.safety.forms import every_form
from tests.tourney.safety.scene import writes_rolled_back
from tourney import event_file, limits, rosters
from tourney.actions import accounts, armies
from tourney.actions.writing import take_snapshot
from tourney.models import Organiser

CPU_SECONDS = 10
MEMORY_BYTES = 60_000_000


@contextmanager
def capped():
    """The cap is on the processor's time, which a busy machine does not use up."""

    def stop(*_):
        pytest.fail(f"This took over {CPU_SECONDS} s of processor time.")

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < MEMORY_BYTES
    finally:
        tracemalloc.stop()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_the_manual_states_every_limit():
    manual = (settings.BASE_DIR / "docs" / "safety.md").read_text()
    rows = re.findall(r"^\|.+\| ([\d,]+)( MB)?[^|]*\| `([\w.]+)` \|$", manual, re.MULTILINE)
    stated = {name: int(n.replace(",", "")) * (10**6 if mb else 1) for n, mb, name in rows}
    own = {name: value for name, value in vars(limits).items() if name.isupper()}
    for name in stated.keys() - own.keys():
        module, _, constant = name.rpartition(".")
        own[name] = getattr(import_module(module), constant)
    assert stated == own


def test_every_limit_is_applied_somewhere():
    source = "".join(each.read_text() for each in Path(tourney.__path__[0]).rglob("*.py"))
    used = set(re.findall(r"\blimits\.([A-Z_]+)", source))
    assert {name for name in vars(limits) if name.isupper()} <= used


def test_the_walk_of_all_forms_meets_every_form_class(monkeypatch):
    def note(form, *args, **kwargs):
        met.update(type(form).__mro__)
        make(form, *args, **kwargs)

    met, make = set(), forms.BaseForm.__init__
    monkeypatch.setattr(forms.BaseForm, "__init__", note)
    for form in every_form():
        if "/desk/" in form.action:  # A form of buttons is made when it is sent.
            with writes_rolled_back():
                form.browser.post(form.action, form.data)
    modules = (f"tourney.forms.{each.name}" for each in iter_modules(tourney.forms.__path__))
    defined = {
        each
        for module in modules
        for each in vars(import_module(module)).values()
        if isinstance(each, type) and issubclass(each, forms.BaseForm) and each.__module__ == module
    }
    assert defined - met == set()


# Digits, since they are text and a number at once; accents, since tidying them is slow.
@pytest.mark.parametrize("piece", ["9", "\u0315\u0300"], ids=["digits", "accents"])
def test_every_box_refuses_what_is_too_long_and_keeps_it(smtp, piece):
    wrong, tried = [], set()
    for form in every_form():
        boxes = {name for name in form.boxes if "password" not in name}
        if not boxes:
            continue
        size = 6 * limits.REQUEST_BYTES // 10 // len(piece.encode()) // len(boxes)
        sent = dict.fromkeys(boxes, piece * size)
        with writes_rolled_back() as written, capped():
            response = form.browser.post(form.action, form.data | sent)
        if response.status_code == 302:  # A button's box, whose refusal tops the next page.
            response = form.browser.get(response.url)
            is_refused = any(each.level_tag == "error" for each in response.context["messages"])
        else:
            is_kept = response.text.count(piece * size) >= len(boxes)
            is_refused = is_kept and (boxes <= Page(response).invalid or "login" in boxes)
        if not is_refused or written:
            wrong.append((form.action, boxes - Page(response).invalid, written))
        tried |= boxes
    assert wrong == []
    assert len(tried) > 60


def test_no_date_is_taken_that_a_time_zone_could_not_hold():
    dated = [
        (form, name)
        for form in every_form()
        for name in form.boxes
        if re.search("_at$|deadline", name)
    ]
    assert len(dated) >= 4
    for form, name in dated:
        for moment in ("0001-01-01T00:00", "9999-12-31T23:59"):
            response = form.browser.post(form.action, form.data | {name: moment})
            assert name in Page(response).invalid, form.action


LISTS = {
    "ANNOUNCEMENTS": ("desk:hall", [], lambda n: {"text": f"Notice {n}"}),
    "PENALTIES": ("desk:penalise", [1], lambda n: {"reason": f"Late {n}"}),
    "KEEP_APART_RULES": ("desk:keep_apart", [], lambda n: {"first": "Ana", "second": "Ben"}),
    "PLAYERS": ("desk:add_player", [], lambda n: {"name": f"Zoe {n}"}),
    "TABLES": ("desk:maps", [], lambda n: {"names": f"Field {n}"}),
}


@pytest.mark.parametrize("limit", LISTS)
def test_a_full_list_refuses_one_more_and_keeps_what_was_typed(desk, monkeypatch, limit):
    page, keys, typing = LISTS[limit]
    event = new_event(size=2, tables=2)
    room = 2 if limit in {"PLAYERS", "TABLES"} else 4
    monkeypatch.setattr(limits, limit, 4)
    for number in range(room):
        assert submit(desk, url(page, event, *keys), **typing(number)).redirect_chain
    logged = event.log.count()
    response = submit(desk, url(page, event, *keys), **typing(room))
    assert "at most 4 " in text(response).lower()
    assert {name: typed(response, name) for name in typing(room)} == typing(room)
    assert event.log.count() == logged


def test_only_the_newest_armies_and_snapshots_are_kept(monkeypatch):
    monkeypatch.setattr(limits, "ARMY_VERSIONS", 3)
    monkeypatch.setattr(limits, "SNAPSHOTS", 3)
    event = new_event(size=2, started=False)
    for number in range(5):
        for each in event.players.all():
            armies.submit_army(each, "Wolves", number, by=each)
        take_snapshot(event, str(number))
    for each in event.players.all():
        assert [army.points for army in each.army_versions.all()] == [4, 3, 2]
        assert each.army.points == 4
    assert [each.label for each in event.snapshots.all()] == ["4", "3", "2"]


def test_open_invitations_are_limited_but_not_from_the_command_line(desk):
    Organiser.objects.update(is_superuser=True)
    for _ in range(limits.OPEN_INVITATIONS):
        accounts.invite(by=organiser())
    assert "At most 50 invitations" in text(desk.post(reverse("organisers"), follow=True))
    assert accounts.invite(by=None)


def test_a_player_who_changes_too_much_waits_a_minute(client, time):
    def send(each, units):
        return client.post(url("player:army", event, each.token), {"units": units, "points": 1})

    event = new_event(size=2, started=False)
    ana = player(event, "Ana")
    for _ in range(limits.PLAYER_CHANGES_PER_MINUTE):
        assert send(ana, "Wolves").status_code == 302
    refused = send(ana, "Bears")
    assert refused.status_code == 429
    assert player(event, "Ana").army.units == "Wolves"
    assert send(player(event, "Ben"), "Bears").status_code == 302
    time.shift(60)
    assert send(ana, "Bears").status_code == 302


def test_a_large_request_is_refused_before_any_of_it_is_read(client, desk):
    class Unread:
        def read(self, *_):
            pytest.fail("The body was read.")

        readline = read

    def send(browser, path, **meta):
        meta |= {"CONTENT_TYPE": "multipart/form-data; boundary=x", "wsgi.input": Unread()}
        return browser.generic("POST", path, **meta)

    path = url("sign_up", new_event(size=0, started=False))
    for browser, most in [(client, limits.REQUEST_BYTES), (desk, limits.UPLOAD_BYTES)]:
        refused = send(browser, path, CONTENT_LENGTH=str(most + 1))
        assert refused.status_code == 413
        assert f"The limit is {most // 10**6} MB" in text(refused)
    assert send(client, path, HTTP_TRANSFER_ENCODING="chunked").status_code == 411


@pytest.mark.parametrize(
    ("page", "name", "start", "most"),
    [
        ("desk:roster", "players.csv", b"Name\n", rosters.MAX_BYTES),
        ("desk:members", "members.txt", b"", aga_members.MAX_BYTES),
        ("import", "open.trf", b"012 Open\n001    1      Ana\n", trf.layout.MAX_BYTES),
        ("import", "open.json", b"{", event_file.MAX_BYTES),
    ],
    ids=["roster", "member list", "TRF", "event file"],
)
def test_an_upload_past_its_limit_is_refused_by_naming_it(desk, page, name, start, most):
    path = reverse(page) if page == "import" else url(page, new_event("go", 0))
    file = SimpleUploadedFile(name, start.ljust(most + 1, b"a"))
    body = encode_multipart(BOUNDARY, {"file": file})
    payload = {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    with capped():
        response = desk.generic("POST", path, CONTENT_TYPE=MULTIPART_CONTENT, **payload)
    assert f"{most // 10**6} MB" in " ".join(response.context["form"].errors["file"])

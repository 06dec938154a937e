"""The management commands, and the pages that import a file as `import_event` does."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from pairing.acceleration import baku
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import Adjustment, Forbidden, Points
from pairing.systems.dutch import Dutch
from tests.tourney.builders import fresh, organiser, pair
from tests.tourney.pages import Page, text, url
from tourney.actions import accounts
from tourney.actions.clock import raise_due_alarms
from tourney.models import Event, Mail, Organiser

RECIPE = Recipe(15, 3, forfeits=0.15, half_byes=0.1, withdrawals=0.05, late_entries=0.1)


def trf_file(seed=0, recipe=RECIPE, prepare=lambda state: state, **facts):
    start = prepare(replace(new_event(recipe, seed), total_rounds=5))
    return trf.write(EventFile(simulate(Dutch(), recipe, seed, start), name="Open", **facts))


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


@pytest.fixture
def load(tmp_path):
    def import_event(content):
        (tmp_path / "open.trf").write_bytes(content)
        path = urlsplit(run("import_event", tmp_path / "open.trf").strip()).path
        return next(event for event in Event.objects.all() if event.get_absolute_url() == path)

    return import_event


def upload(desk, content, **fields):
    data = {"file": SimpleUploadedFile("open.trf", content), **fields}
    return desk.post("/import/", data, follow=True)


def test_an_imported_event_is_public_and_silent_and_goes_to_the_first_organiser(client, load):
    event = load(trf_file())
    raise_due_alarms()
    assert "Player 0001" in text(client.get(url("standings", event)))
    assert not Mail.objects.exists()
    assert not event.rounds.exclude(ends_at=None).exists()
    link = accounts.first_invitation().get_absolute_url()
    client.post(link, {"username": "first", "password1": "tables-and-maps"})
    assert client.get(url("desk:home", event)).status_code == 200


def test_a_first_organiser_made_by_createsuperuser_owns_it_too(client, load):
    event = load(trf_file())
    run("createsuperuser", "--noinput", "--username=root", "--email=root@example.org")
    client.force_login(Organiser.objects.get())
    assert client.get(url("desk:home", event)).status_code == 200


@pytest.mark.parametrize(
    "content",
    [
        *(trf_file(seed) for seed in range(3)),
        trf_file(prepare=baku),
        trf_file(recipe=replace(RECIPE, points=Points(Fraction(3), Fraction(1)))),
        trf_file(prepare=lambda state: replace(state, forbidden=(Forbidden(frozenset({1, 2})),))),
        trf_file(
            prepare=lambda state: replace(state, adjustments=(Adjustment(1, 2, Fraction(1)),))
        ),
    ],
    ids=["0", "1", "2", "accelerated", "3-1-0", "forbidden", "adjusted"],
)
def test_import_then_export_gives_the_same_state_and_pairing_carries_on(desk, load, content):
    event, state = load(content), trf.read(content).state
    event.organisers.add(organiser())
    assert trf.read(desk.get(url("desk:export", event, "trf")).content).state == state
    games = pair(event).games.values_list("first__number", "second__number")
    assert list(games) == [game[:2] for game in Dutch().pair(state).games]


def test_the_report_of_an_imported_event_keeps_its_header(desk, load):
    facts = {
        "city": "Oslo",
        "arbiter": "Ana",
        "deputy_arbiters": ("Ben",),
        "start_date": date(2020, 5, 21),
        "end_date": date(2020, 5, 23),
    }
    event = load(trf_file(recipe=replace(RECIPE, rounds=5), **facts))
    event.organisers.add(organiser())
    file = trf.read(desk.get(url("desk:export", event, "trf")).content)
    assert {name: getattr(file, name) for name in facts} == facts


def test_an_entrant_whom_a_files_rules_name_can_be_removed(desk, load):
    def with_rules(state):
        forbidden, bonus = Forbidden(frozenset({1, 2})), Adjustment(1, 1, Fraction(1))
        return replace(baku(state), forbidden=(forbidden,), adjustments=(bonus,))

    event = load(trf_file(recipe=Recipe(8, 0), prepare=with_rules))
    event.organisers.add(organiser())
    desk.post(url("desk:remove_player", event, 1))
    assert pair(event).games.count() == 3
    for name in ("standings", "desk:checklist", "desk:event_file"):
        assert desk.get(url(name, event)).status_code == 200


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "open.trf: "), (b"012 Open\n001    x Ana\n", "[Ll]ine 2")]
)
def test_a_bad_file_is_refused_with_the_cause(load, desk, content, cause):
    with pytest.raises(CommandError, match=cause):
        load(content)
    assert upload(desk, content).context["form"].errors.keys() == {"file"}
    assert not Event.objects.exists()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.trf: No such file"):
        run("import_event", tmp_path / "gone.trf")


def test_the_browser_previews_a_file_and_imports_it_once(desk):
    preview = upload(desk, trf_file())
    assert "Players 15 Rounds paired 3" in text(preview)
    assert not Event.objects.exists()
    confirm = Page(preview).form_with("total_rounds")
    assert "Round 4 is ready to pair" in text(desk.post(*confirm, follow=True))
    assert "imported already" in text(desk.post(*confirm, follow=True))
    game = fresh(Event.objects.get()).current_round.games.first()
    why = url("why_pairing", game.round.event, 3, game.first.entry)
    assert "Tourney gives this player the same." in text(desk.get(why))


def test_a_file_with_a_placeholder_date_is_imported(desk):
    action, data = Page(upload(desk, trf_file(start_date=date.min))).form_with("total_rounds")
    page = desk.post(action, data | {"time_zone": "Asia/Tokyo"}, follow=True)
    assert "Open is imported." in text(page)


def test_the_preview_reads_another_encoding_when_told(desk):
    content = trf_file().decode().replace("Player 0001", "Игрок  0001").encode("cp1251")
    assert "Игрок 0001" in text(upload(desk, content, encoding="cp1251"))


def test_invite_prints_a_link_that_works(client):
    assert "Become an organiser" in text(client.get(urlsplit(run("invite").strip()).path))


def test_a_forgotten_password_is_reset_from_the_command_line(monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "tables-and-maps")
    run("changepassword", organiser().username)
    assert organiser().check_password("tables-and-maps")

import json
import re
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client

from pairing.errors import FileFormatError, TooLargeError
from tests.tourney import builders
from tests.tourney.builders import everything, fresh, new_event, organiser, pair, player, record
from tests.tourney.files.events import (
    EVENTS,
    REGISTER,
    ROUND_ONE,
    chess_with_a_draft,
    confirm,
    event_file,
    imported,
    tabletop_in_mid_round,
    upload,
)
from tests.tourney.pages import crawl, submit, text, url
from tourney import event_file as files
from tourney.actions.clock import raise_due_alarms
from tourney.actions.event_files import export_event, open_event_file
from tourney.actions.writing import RefusedError
from tourney.event_file.layout import SECTIONS, SETTINGS, VERSION
from tourney.models import Event, Game, Mail, Role

PAGE = Path(__file__).parents[3] / "docs" / "event-file.md"


def moved(desk, event):
    return imported(desk, {"cup.json": event_file(desk, event)})


@pytest.mark.parametrize("make", EVENTS)
def test_export_import_and_export_give_the_same_event(desk, make):
    event = make()
    before = json.loads(event_file(desk, event))
    copy = moved(desk, event)
    after = json.loads(event_file(desk, copy))

    assert after["log"].pop()["happening"] == "event_imported"
    assert after == before
    assert copy.slug == "cup-2"


def test_the_events_of_these_tests_fill_every_section(desk):
    documents = [json.loads(event_file(desk, make())) for make in EVENTS]
    assert [each.name for each in SECTIONS if not any(d[each.name] for d in documents)] == []


def test_what_a_register_brought_moves_with_the_event(desk):
    event = imported(desk, {"register.tde": REGISTER, "1.tde": ROUND_ONE})
    assert desk.get(url("desk:export", moved(desk, event), "register")).text == REGISTER


def test_the_columns_of_the_file_are_those_that_its_page_lists():
    page = PAGE.read_text()
    rows = re.findall(r"^\| `(\w+)` \| (`.*) \|$", page.partition("## Columns")[2], re.MULTILINE)
    listed = {name: sorted(re.findall(r"`(\w+)`", columns)) for name, columns in rows}

    held = {each.name: sorted(f.name for f in each.fields) for each in (SETTINGS, *SECTIONS)}
    assert held == listed, "The format has changed: it needs a new version, and a new table."
    assert f"## Columns of version {VERSION}\n" in page


def test_no_table_of_an_event_is_forgotten():
    held = {each.model for each in (SETTINGS, *SECTIONS)}
    left = {model.__name__ for model in set(apps.get_app_config("tourney").get_models()) - held}
    of_the_site = {"Organiser", "Invitation", "CacheEntry"}
    assert left == of_the_site | {"Staff", "Mail", "Snapshot", "MemberList"}


def test_an_event_opens_in_mid_round_and_pairs_on(desk):
    event = tabletop_in_mid_round()
    copy = moved(desk, event)
    assert player(copy, "Ana").army.points == 500
    assert copy.current_round.ends_at == event.current_round.ends_at
    for game in copy.current_round.games.pending():
        record(game)

    assert pair(copy).number == 3
    games = Game.objects.published().filter(round__event=copy)
    assert len({frozenset(each) for each in games.values_list("first", "second")}) == 9
    assert fresh(event).current_round.games.pending().count() == 2


def test_a_draft_can_be_published_after_the_move(desk):
    copy = moved(desk, chess_with_a_draft())
    builders.publish(copy)
    assert fresh(copy).current_round.number == 3


def test_a_printed_code_still_leads_to_its_player(desk):
    event = tabletop_in_mid_round()
    copy = moved(desk, event)
    page = submit(Client(), url("enter_code", copy), code=player(event, "Ana").printed_code)
    assert page.wsgi_request.path == player(copy, "Ana").private_path


@pytest.mark.parametrize(("minutes", "alarms"), [(5, 2), (55, 1), (600, 0)])
def test_an_import_sends_no_old_mail_and_raises_only_alarms_to_come(desk, time, minutes, alarms):
    event = new_event()
    pair(event)
    data = event_file(desk, event)
    time.shift(60 * minutes)
    copy = imported(desk, {"cup.json": data})
    raise_due_alarms()
    assert not Mail.objects.filter(event=copy).exists()

    for _ in range(7):
        time.shift(60 * 9)
        raise_due_alarms()
    assert copy.log.filter(happening__in=["warning_raised", "time_called"]).count() == alarms


def test_a_file_from_a_newer_version_is_refused_as_such(desk):
    newer = json.dumps({"format": "tourney-event", "version": VERSION + 1, "event": []})
    assert "This file is from a newer Tourney" in text(upload(desk, {"cup.json": newer}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_again_is_the_same(encoding):
    data = export_event(chess_with_a_draft())
    saved = json.dumps(json.loads(data), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert files.is_event_file(saved.encode(encoding))
    assert files.read(saved.encode(encoding)) == files.read(data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="100 MB"):
        files.read(b"{" * (files.MAX_BYTES + 1))


@pytest.mark.parametrize(
    ("section", "column", "value", "message"),
    [
        ("games", "first", 99, "In games, first “99”: There is no such row."),
        ("games", "table", "one", "Expected `int`, got `str` - at `$.games[8].table`"),
        ("players", "name", "Ann\nBcc: x", "That must be one line."),
        ("players", "name", "", "Entry 8 has no name."),
        ("players", "entry", 50, "Entry 50 is not from 1 to last_entry."),
        ("rounds", "number", 7, "The rounds are numbered [1, 7]."),
        ("log", "happening", "sang", "'sang' is not a valid Happening"),
    ],
)
def test_a_faulty_file_names_its_fault_and_stores_nothing(desk, section, column, value, message):
    document = json.loads(event_file(desk, tabletop_in_mid_round()))
    document[section][-1][column] = value
    before = {name: rows for name, rows in everything().items() if "cache" not in name}

    page = upload(desk, {"cup.json": json.dumps(document)})

    assert message in text(confirm(desk, page) if page.redirect_chain else page)
    assert before.items() <= everything().items()


def test_a_second_press_imports_no_twin(desk):
    preview = upload(desk, {"cup.json": event_file(desk, new_event())})
    confirm(desk, preview)
    assert "imported already" in text(confirm(desk, preview))
    assert Event.objects.count() == 2


def test_only_organisers_get_the_file_and_the_page_says_that_it_is_private(desk):
    event = tabletop_in_mid_round()
    address = url("desk:event_file", event)
    assert "This file is private." in text(desk.get(url("desk:files", event)))
    assert "no-store" in desk.get(address)["Cache-Control"]
    assert Client().get(address).url.startswith("/accounts/login/")
    assert builders.staff(event, "jo", Role.JUDGE).get(address).status_code == 403


def test_an_upload_and_its_event_belong_to_whoever_brought_the_file(desk):
    event = new_event()
    other = builders.staff(event, "jo", Role.ORGANISER)
    preview = upload(desk, {"cup.json": event_file(desk, event)})

    assert other.post(preview.wsgi_request.path).url == "/import/"
    confirm(desk, preview)
    copy = Event.objects.latest("pk")
    assert [(each.organiser, each.role) for each in copy.staff.all()] == [(organiser(), "owner")]
    assert other.get(url("desk:event_file", copy)).status_code == 403


def test_the_command_opens_a_file_and_names_a_fault(tmp_path, capsys):
    file = tmp_path / "cup.json"
    file.write_bytes(export_event(chess_with_a_draft()))
    call_command("import_event", file)
    assert capsys.readouterr().out.endswith("/e/cup-2/\n")

    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(CommandError, match=r"cup\.json: This is not a sound event file"):
        call_command("import_event", file)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def mangled(data, chance):
    """One value changed or removed, mostly to another of its type so that it gets far."""
    document = json.loads(data)
    section = chance.choice([name for name, rows in document.items() if isinstance(rows, list)])
    holder, key = chance.choice(list(places_in(document[section] or document["event"])))
    if chance.random() < 0.25:
        holder, key = chance.choice(list(places_in(document["event"])))
    alike = {
        bool: [True, False],
        int: [0, 1, 2, 3, 200, 32_000],
        str: ["", "x", "{0}", "draw", "pending", "draft", "go", "mcmahon", "round-robin", "-1"],
    }.get(type(holder[key]), [None, 1, "2031-01-01T00:00:00Z", [], {}, [1], {"x": 1}])
    if chance.random() < 0.15:
        del holder[key]
    else:
        holder[key] = chance.choice([each for each in alike if each != holder[key]])
    return json.dumps(document).encode()


def check_mangled(desk, data, seeds):
    """Returns how many of the files opened."""
    opened = 0
    for seed in seeds:
        with transaction.atomic():
            try:
                event = open_event_file(files.read(mangled(data, Random(seed))), by=organiser())
            except FileFormatError, RefusedError:
                continue
            opened += 1
            own = [each.private_path for each in event.players.all()[:2]]
            pages = crawl(desk, event.get_absolute_url(), url("desk:home", event), *own)
            assert {each.status_code for each in pages.values()} <= {200, 302, 404}, seed
            transaction.set_rollback(True)
    return opened


@pytest.mark.parametrize("make", EVENTS)
def test_a_mangled_file_gives_a_clear_error_or_an_event_whose_pages_open(desk, make):
    assert 0 < check_mangled(desk, export_event(make()), range(10)) < 10

import json
import zlib

import pytest
from django.test import Client

from tests.tourney.builders import (
    add,
    fresh,
    new_event,
    organiser,
    pair,
    play,
    player,
    publish,
    record,
    staff,
)
from tests.tourney.files.events import EVENTS, event_file
from tests.tourney.pages import poll, press, text, url
from tourney import limits
from tourney.actions import players
from tourney.actions.event_files import take_due_snapshots
from tourney.actions.writing import take_snapshot
from tourney.models import Role


def labels(event):
    take_due_snapshots()
    return [each.label for each in event.snapshots.order_by("pk")]


def restore(desk, event, label):
    take_due_snapshots()
    page = url("desk:restore_snapshot", event, event.snapshots.get(label=label).pk)
    return press(desk, page, "Restore the snapshot")


def test_one_is_kept_at_each_publication_and_round_end_even_without_a_worker():
    event = new_event()
    play(event)
    pair(event)

    assert labels(event) == ["Round 1: published", "Round 1: every result in", "Round 2: published"]
    held = [json.loads(zlib.decompress(each.data)) for each in event.snapshots.order_by("pk")]
    assert [[game["result"] for game in each["games"]] for each in held] == [
        ["pending"] * 2,
        ["first_wins"] * 2,
        ["first_wins"] * 2 + ["pending"] * 2,
    ]


def test_publishing_and_the_last_result_leave_the_work_to_the_worker():
    event = new_event(uses_drafts=True)
    draft = pair(event)
    assert labels(event) == []
    publish(event)
    assert not event.snapshots.exists()
    assert labels(event) == ["Round 1: published"]
    for game in draft.games.all():
        record(game)
    assert event.snapshots.count() == 1


def test_only_the_newest_are_kept(monkeypatch):
    monkeypatch.setattr(limits, "SNAPSHOTS", 2)
    event = new_event()
    play(event, 2)
    assert labels(event) == ["Round 2: published", "Round 2: every result in"]


@pytest.mark.parametrize("make", EVENTS)
def test_a_restore_gives_back_exactly_what_was_kept(desk, make):
    event = make()
    before = json.loads(event_file(desk, event))
    take_snapshot(event, "Mark")

    assert "The event is back at “Mark”." in text(restore(desk, event, "Mark"))
    after = json.loads(event_file(desk, event))
    assert after["log"].pop()["happening"] == "snapshot_restored"
    assert after == before


def test_a_restore_keeps_the_address_the_links_and_corrected_emails(desk):
    event = new_event()
    play(event)
    old_link = player(event, "Ana").private_path
    players.reissue_link(player(event, "Ana"), by=organiser())
    players.change_player(player(event, "Ben"), {"email": "right@example.org"}, by=organiser())
    link = player(event, "Ana").private_path
    pair(event)
    changed = poll(Client(), link)

    restore(desk, event, "Round 1: published")

    assert fresh(event).slug == "cup"
    assert fresh(event).current_round.games.pending().count() == 2
    assert fresh(event).current_round.number == 1
    assert changed().status_code == 200
    assert Client().get(old_link).status_code == 404
    assert player(event, "Ben").email == "right@example.org"
    assert not event.mails.exists()


def test_a_restore_can_be_taken_back_and_no_entry_is_reused(desk):
    event = new_event()
    play(event)
    link = add(event, "Late").private_path
    restore(desk, event, "Round 1: published")
    assert Client().get(link).status_code == 404
    assert add(event, "Later").entry == 6

    restore(desk, event, "Before a restore")

    assert "Late" in text(Client().get(link))
    assert fresh(event).current_round.completed_at is not None


def test_a_snapshot_is_restored_even_if_a_file_with_its_values_would_be_refused(desk):
    event = new_event()
    event.players.update(email="josé@example.org")
    play(event)
    assert "The event is back" in text(restore(desk, event, "Round 1: published"))


def test_a_snapshot_of_a_newer_version_is_refused_and_changes_nothing(desk):
    event = new_event()
    play(event)
    before = labels(event)
    event.snapshots.update(data=zlib.compress(b'{"format": "tourney-event", "version": 99}'))
    assert "from a newer Tourney" in text(restore(desk, event, "Round 1: published"))
    assert labels(event) == before


def test_only_this_events_organisers_restore_its_snapshots(desk):
    event, other = new_event(), new_event()
    play(event)
    pk = event.snapshots.first().pk
    judge = staff(event, "jo", Role.JUDGE)
    assert judge.post(url("desk:restore_snapshot", event, pk)).status_code == 403
    assert desk.post(url("desk:restore_snapshot", other, pk)).status_code == 404

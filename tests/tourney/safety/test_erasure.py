"""Erasing a player and deleting an event leave no trace, and erasing changes no result."""

import zlib
from base64 import b64decode
from contextlib import suppress

import msgspec
import pytest
from django.test import Client

from pairing.state import Result
from tests.tourney.builders import (
    add,
    everything,
    fresh,
    game_of,
    new_event,
    organiser,
    pair,
    play,
    player,
    record,
)
from tests.tourney.pages import crawl, submit, text, url
from tests.tourney.safety.crowds import Phone, crowded_event
from tests.tourney.safety.scene import Scene
from tourney.actions import armies, events, rulings
from tourney.actions.delivery import send_due_mail
from tourney.actions.erasure import erase_player
from tourney.actions.event_files import restore_snapshot, take_due_snapshots
from tourney.queries.standings import standings_of

NAME = "Quilla Xanthe"
DETAILS = {
    "surname": "Xanthe",
    "email": "quilla@hidden.example",
    "club": "Xebec Club",
    "member_id": "77001234",
    "pin": "88004321",
    "born": "1987/06/05",
    "federation": "QÞZ",  # With a letter that no random token has.
    "categories": "Xenagogue",
}
TRACES = ["quilla", "xanthe", "marked cards", "xiphos", *map(str.lower, DETAILS.values())]
KINDS = [("tabletop", "tiers"), ("chess", "dutch"), ("chess", "keizer"), ("go", "mcmahon")]


def unpacked(value):
    """With what is compressed inside it: snapshots, and the pairing inputs in those."""
    if not isinstance(value, bytes | memoryview):
        return str(value)
    with suppress(zlib.error):
        value = zlib.decompress(value)
    inputs = []
    if value.startswith(b"{"):
        inputs = msgspec.json.decode(value).get("pairing_inputs", [])
    inner = (unpacked(b64decode(row["state"])) for row in inputs)
    return "".join([value.decode(errors="replace"), *inner])


def traces_in(values, traces=TRACES):
    content = " ".join(map(unpacked, values)).lower()
    return {trace for trace in traces if trace.lower() in content}


def stored():
    return [value for rows in everything().values() for row in rows for value in row]


def event_with_quilla(game, system):
    event, by = new_event(game, 0, tables=3, system=system), organiser()
    for number, name in enumerate([NAME, "Ana", "Ben", "Cleo", "Dev", "Elin"]):
        ranked = {"go_rank": f"{number + 1}k"} if game == "go" else {"rating": 2000 - number}
        add(event, name, **ranked, **(DETAILS if name == NAME else {}))
    quilla = player(event, NAME)
    armies.submit_army(quilla, "Xiphos Guard", 100, by=by)
    play(event)
    first = game_of(event, NAME)
    rulings.penalise(quilla, "warning", "Marked cards", by=by)
    rulings.penalise(player(event, "Ana"), "warning", f"Shoved {NAME}", by=by)
    rulings.announce(event, f"{NAME.upper()} to the desk, please", by_mail=True, by=by)
    rulings.keep_apart(event, first=quilla, second=player(event, "Dev"), by=by)
    play(event)
    record(first, Result.DRAW, reason=f"{NAME} says so")
    pair(event)
    take_due_snapshots()
    return fresh(event), quilla


def ranking(event):
    return [(row.player.id, row.rank, row.score, row.values) for row in standings_of(fresh(event))]


@pytest.mark.parametrize(("game", "system"), KINDS)
def test_an_erased_player_leaves_their_results_and_nothing_else(desk, smtp, game, system):
    event, quilla = event_with_quilla(game, system)
    desk.post(url("desk:roster", event), {"pasted": f"Name\n{NAME}"})
    why = url("why_pairing", event, 2, player(event, "Ben").entry)
    traces, before = [*TRACES, quilla.token, quilla.code], ranking(event)
    account = text(desk.get(why))
    assert traces_in(stored(), traces) == set(traces)
    assert traces_in([desk.get(url("feed", event)).content])

    submit(desk, url("desk:erase_player", event, quilla.entry), name=NAME)

    assert traces_in(stored(), traces) == set()
    assert not [row for row in everything()["tourney_cacheentry"] if "upload" in row[0]]
    assert ranking(event) == before
    assert text(desk.get(why)) == account.replace(NAME, "Player 1 (erased)")
    found = crawl(desk, url("desk:home", event), url("feed", event))
    found["file"] = desk.get(url("desk:event_file", event))
    assert traces_in([each.content for each in found.values()], traces) == set()
    assert Client().get(quilla.private_path).status_code == 404
    send_due_mail()
    assert smtp.received
    assert traces_in([each for mail in smtp.received for each in mail], traces) == set()


def test_no_snapshot_brings_an_erased_player_back():
    event, quilla = event_with_quilla("chess", "dutch")
    before = ranking(event)
    events.change_event(event, {"description": "Later"}, by=organiser())
    erase_player(quilla, by=organiser())
    snapshots = list(event.snapshots.order_by("pk"))
    assert len(snapshots) == 5
    for snapshot in snapshots:
        restore_snapshot(snapshot, by=organiser())
        assert fresh(event).players.get(entry=quilla.entry).name == "Player 1 (erased)"
    assert traces_in(stored()) == set()
    assert ranking(event) == before


def test_a_crowded_event_forgets_at_once(client):
    event = crowded_event()
    quilla = add(event, NAME)
    add(event, "Zoe")  # So that there is no bye.
    pair(event)
    opponent = next(each for each in game_of(event, NAME).players if each != quilla)
    own, other = Phone(quilla.private_path), Phone(opponent.private_path)
    paths = [f"{url(name, event)}?q=quilla" for name in ("pairings", "standings")]
    paths += [url("feed", event), url("profile", event, quilla.entry)]
    assert all(NAME in client.get(path).text for path in paths)
    assert own.poll().status_code == 204
    erase_player(quilla, by=organiser())
    assert not any(NAME in client.get(path).text for path in paths)
    assert own.poll().status_code == 404
    assert "(erased)" in text(other.poll())


def test_the_wrong_name_erases_and_deletes_nothing(desk):
    event = new_event()
    before = everything()
    for path in (url("desk:erase_player", event, 1), url("desk:delete", event)):
        assert "That is not" in text(submit(desk, path, name="Ben"))
    assert everything() == before


def test_a_deleted_event_leaves_no_row_and_takes_none_of_another():
    def rows():
        return {name: found for name, found in everything().items() if "organiser" not in name}

    scene = Scene()
    desk, before = scene.browsers["owner"], rows()
    event, _ = event_with_quilla("tabletop", "tiers")
    desk.post(url("desk:roster", event), {"pasted": f"Name\n{NAME}"})
    assert "is deleted" in text(submit(desk, url("desk:delete", event), name=event.name))
    assert rows() == before
    assert desk.get(url("feed", event)).status_code == 404

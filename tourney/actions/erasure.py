"""Forgetting a person, or a whole event."""

import zlib
from typing import Any

import msgspec

from tourney.actions.writing import log, refetch, wake_everyone, writing
from tourney.models import Event, Happening, Organiser, Player, Snapshot
from tourney.models.chance import new_code, new_token
from tourney.text import folded

ERASED = "(erased)"
# What the staff wrote freely about a player. It may well name them.
FREE_TEXT_FACTS = {"reason": "", "penalty": ERASED}


def erase_player(player: Player, *, by: Organiser) -> None:
    """Remove all that tells who they are, here and in every snapshot. Their results stay."""
    with writing(player.event, even_if_finished=True) as event:
        player = refetch(event.players, player)
        blank = _blank_details(player.entry)
        event.players.filter(pk=player.pk).update(plain_name=folded(blank["name"]), **blank)
        player.mails.all().delete()
        player.penalties.update(reason=ERASED)
        player.army_versions.update(units=ERASED)
        for entry in event.log.filter(facts__has_any_keys=list(FREE_TEXT_FACTS)):
            if player.entry in entry.about:
                entry.facts = _without_free_text(entry.facts)
                entry.save(update_fields=["facts"])
        # A register's own lines and a member list are not kept by player, so they go whole.
        event.report_details.pop("kept", None)
        event.save(update_fields=["report_details"])
        event.member_lists.all().delete()
        for pk in event.snapshots.values_list("pk", flat=True):
            _erase_in(event.snapshots.get(pk=pk), player.entry, blank)
        log(event, by, Happening.PLAYER_ERASED, player)
        wake_everyone(event)


def _blank_details(entry: int) -> dict[str, Any]:
    """Rating and rank stay, since opponents' tie-breaks and handicaps rest on them."""
    texts = (
        "email",
        "title",
        "federation",
        "member_id",
        "sex",
        "born",
        "pin",
        "club",
        "categories",
    )
    return dict.fromkeys(texts, "") | {
        "name": f"Player {entry} {ERASED}",
        "token": new_token(),
        "code": new_code(),
        "fixed_table": None,
    }


def _without_free_text(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: FREE_TEXT_FACTS.get(name, value) for name, value in facts.items()}


def _erase_in(snapshot: Snapshot, entry: int, blank: dict[str, Any]) -> None:
    file = msgspec.json.decode(zlib.decompress(snapshot.data))
    file["event"]["report_details"].pop("kept", None)
    for position, player in enumerate(file["players"]):
        if player["entry"] == entry:
            player |= blank
            for section, column in (("penalties", "reason"), ("armies", "units")):
                for row in file[section]:
                    if row["player"] == position:
                        row[column] = ERASED
    for row in file["log"]:
        if entry in row["about"]:
            row["facts"] = _without_free_text(row["facts"])
    snapshot.data = zlib.compress(msgspec.json.encode(file, order="sorted"), level=1)
    snapshot.save(update_fields=["data"])


def delete_event(event: Event) -> None:
    """With its players, outbox, log and snapshots."""
    with writing(event, even_if_finished=True) as locked:
        locked.delete()

"""Forgetting a person, or a whole event."""

import re
import zlib
from base64 import b64decode
from dataclasses import replace
from typing import Any

import msgspec
from django.db.models import Q
from django.utils import timezone

from tourney import codec, limits
from tourney.actions.writing import log, refetch, wake_everyone, writing
from tourney.models import Event, Happening, Organiser, Penalty, Player, RoundInput, Snapshot
from tourney.models.accounts import CacheEntry
from tourney.models.chance import new_code, new_token
from tourney.text import folded

ERASED = "(erased)"
# Rating and rank stay, since opponents' tie-breaks and handicaps rest on them.
DETAILS = (
    *("surname", "email", "title", "federation", "member_id"),
    *("sex", "born", "pin", "club", "categories"),
)
# What the staff wrote freely: about one player, or about anything.
FACTS_ABOUT_A_PLAYER = {"reason": "", "penalty": ERASED}
FREE_TEXT_FACTS = [*FACTS_ABOUT_A_PLAYER, "text"]


class _Eraser:
    """What is left of each kind of value. The tables and the snapshots both go through it."""

    def __init__(self, player: Player) -> None:
        self.entry = player.entry
        self.mention = re.compile(rf"(?<!\w){re.escape(player.name)}(?!\w)", re.IGNORECASE)
        self.details: dict[str, Any] = dict.fromkeys(DETAILS, "") | {
            "name": f"Player {player.entry} {ERASED}",
            "token": new_token(),
            "code": new_code(),
            "fixed_table": None,
        }

    def text(self, text: str, limit: int | None = None) -> str:
        return self.mention.sub(ERASED, text)[:limit]

    def facts(self, facts: dict[str, Any], about: list[int]) -> dict[str, Any]:
        left = {name: self.text(facts[name]) for name in facts.keys() & FREE_TEXT_FACTS}
        if self.entry in about:
            left |= {name: FACTS_ABOUT_A_PLAYER.get(name, left[name]) for name in left}
        return facts | left

    def pairing_input(self, packed: bytes) -> bytes:
        """Their club and country are renamed for all who share them, so the round still repeats."""
        state = codec.unpack_state(packed)
        own = next((each for each in state.players if each.id == self.entry), None)
        if own is None or not (own.club or own.federation or own.title):
            return packed

        def renamed(group: str, theirs: str) -> str:
            is_theirs = theirs and group.casefold() == theirs.casefold()
            return f"{self.entry} {ERASED}" if is_theirs else group

        players = (
            each._replace(
                club=renamed(each.club, own.club),
                federation=renamed(each.federation, own.federation),
                title="" if each is own else each.title,
            )
            for each in state.players
        )
        return codec.pack_state(replace(state, players=tuple(players)))


def erase_player(player: Player, *, by: Organiser) -> None:
    """Remove all that tells who they are, here and in every snapshot. Their results stay."""
    with writing(player.event, even_if_finished=True) as event:
        player = refetch(event.players, player)
        eraser = _Eraser(player)
        plain_name = folded(eraser.details["name"])
        event.players.filter(pk=player.pk).update(plain_name=plain_name, **eraser.details)
        player.mails.all().delete()
        player.penalties.update(reason=ERASED)
        player.army_versions.update(units=ERASED)
        _erase_mentions(event, eraser)
        for stored in RoundInput.objects.filter(round__event=event):
            stored.state = eraser.pairing_input(bytes(stored.state))
            stored.save(update_fields=["state"])
        # A register's own lines and a member list are not kept by player, so they go whole.
        event.report_details.pop("kept", None)
        event.save(update_fields=["report_details"])
        event.member_lists.all().delete()
        _drop_held_uploads(event)
        for pk in event.snapshots.values_list("pk", flat=True):
            _erase_in(event.snapshots.get(pk=pk), eraser)
        log(event, by, Happening.PLAYER_ERASED, player)
        wake_everyone(event)


def _erase_mentions(event: Event, eraser: _Eraser) -> None:
    for announcement in event.announcements.all():
        if (
            text := eraser.text(announcement.text, limits.ANNOUNCEMENT_LENGTH)
        ) != announcement.text:
            event.announcements.filter(pk=announcement.pk).update(text=text)
    for penalty in Penalty.objects.filter(player__event=event):
        if (reason := eraser.text(penalty.reason, limits.REASON_LENGTH)) != penalty.reason:
            Penalty.objects.filter(pk=penalty.pk).update(reason=reason)
    for entry in event.log.filter(facts__has_any_keys=FREE_TEXT_FACTS):
        if (facts := eraser.facts(entry.facts, entry.about)) != entry.facts:
            event.log.filter(pk=entry.pk).update(facts=facts)


def _drop_held_uploads(event: Event) -> None:
    """A file that the staff previewed and left stays in the cache's table, even once expired."""
    staff = "|".join(map(str, event.staff.values_list("organiser", flat=True)))
    held = Q(cache_key__regex=rf":upload:\w+:({staff}):")
    CacheEntry.objects.filter(held | Q(expires__lt=timezone.now())).delete()


def _erase_in(snapshot: Snapshot, eraser: _Eraser) -> None:
    file = msgspec.json.decode(zlib.decompress(snapshot.data))
    file["event"]["report_details"].pop("kept", None)
    for position, player in enumerate(file["players"]):
        if player["entry"] == eraser.entry:
            player |= eraser.details
            for section, column in (("penalties", "reason"), ("armies", "units")):
                for row in file[section]:
                    if row["player"] == position:
                        row[column] = ERASED
    for row in file["announcements"]:
        row["text"] = eraser.text(row["text"], limits.ANNOUNCEMENT_LENGTH)
    for row in file["penalties"]:
        row["reason"] = eraser.text(row["reason"], limits.REASON_LENGTH)
    for row in file["log"]:
        row["facts"] = eraser.facts(row["facts"], row["about"])
    for row in file["pairing_inputs"]:
        row["state"] = eraser.pairing_input(b64decode(row["state"]))
    snapshot.data = zlib.compress(msgspec.json.encode(file, order="sorted"), level=1)
    snapshot.save(update_fields=["data"])


def delete_event(event: Event) -> None:
    """With its players, outbox, log and snapshots."""
    with writing(event, even_if_finished=True) as locked:
        _drop_held_uploads(locked)
        locked.delete()

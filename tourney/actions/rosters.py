"""Entering many players at once, and looking one up in a member list."""

from collections.abc import Sequence

from pairing.formats.aga_members import Member
from pairing.initial_order import slotted_in
from tourney import limits
from tourney.actions import outbox
from tourney.actions.field import fit_to_field, is_schedule_under_way, ranked_as
from tourney.actions.players import add_player, change_player
from tourney.actions.writing import RefusedError, log, writing
from tourney.models import Event, Happening, Mail, Organiser, Player
from tourney.queries.rosters import details_of, matches_for, storable
from tourney.rosters import RosterRow, Verdict
from tourney.text import counted, folded


def import_roster(
    event: Event, rows: Sequence[RosterRow], *, send_links: bool, by: Organiser
) -> int:
    """Add the rows that are new and sound. Says how many that is."""
    with writing(event) as event:
        new = [each.row for each in matches_for(event, rows) if each.verdict is Verdict.NEW]
        if not new:
            return 0
        if event.players.count() + len(new) > limits.PLAYERS:
            raise RefusedError(f"An event can have at most {limits.PLAYERS:,} players.")
        if is_schedule_under_way(event):
            raise RefusedError("The round robin has begun, so its field cannot grow.")
        players = [
            Player(
                event=event,
                entry=entry,
                plain_name=folded(row.name),
                first_round=event.next_round,
                **storable(event, row),
            )
            for entry, row in enumerate(new, event.last_entry + 1)
        ]
        _number(event, players)
        Player.objects.bulk_create(players)
        if send_links:
            outbox.queue(event, Mail.Kind.LINK, event.players.filter(entry__gt=event.last_entry))
        event.last_entry += len(new)
        event.save(update_fields=["last_entry"])
        fit_to_field(event)
        log(event, by, Happening.ROSTER_IMPORTED, players=counted(len(new), "player"))
        return len(new)


def _number(event: Event, newcomers: list[Player]) -> None:
    entered = list(event.players.entered())
    order = [player.entry for player in entered + newcomers]
    if event.preset.has_ratings:
        ranked = slotted_in(list(map(ranked_as, entered)), list(map(ranked_as, newcomers)))
        order = [player.id for player in ranked]
    number_of = {entry: number for number, entry in enumerate(order, 1)}
    moved = [player for player in entered if player.number != number_of[player.entry]]
    for player in moved + newcomers:
        player.number = number_of[player.entry]
    Player.objects.bulk_update(moved, ["number"], batch_size=200)


def keep_member_list(event: Event, data: bytes, *, by: Organiser) -> None:
    with writing(event) as event:
        event.member_lists.all().delete()
        event.member_lists.create(data=data)
        log(event, by, Happening.MEMBER_LIST_UPLOADED)


def enter_member(event: Event, member: Member, player: Player | None, *, by: Organiser) -> None:
    """Fill that player in or, without one, add the member."""
    with writing(event) as event:
        spellings = [member.number, f"USA{member.number}"]
        others = event.players.exclude(pk=player.pk) if player else event.players.all()
        if twin := others.filter(member_id__in=spellings).first():
            raise RefusedError(f"{twin} is already entered with the number {member.number}.")
        details = details_of(member)
        if player is None:
            add_player(event, by=by, **details)
            return
        if player.member_id in spellings:
            del details["member_id"]
        change_player(player, details, by=by)

"""Entering an event, leaving it, and the details in between."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F, Max, Q

from pairing.initial_order import LAST_ROUND_BEFORE_NUMBERS_FREEZE
from pairing.state import Outcome
from tourney import limits
from tourney.actions import outbox
from tourney.actions.cut import follow_seeds
from tourney.actions.field import (
    admit,
    fill_places,
    fit_to_field,
    is_schedule_under_way,
    move_to_fitting_number,
    take_place,
)
from tourney.actions.mailboxes import mail_link_on_request, refuse_a_crowded_mailbox
from tourney.actions.writing import (
    Actor,
    RefusedError,
    Undo,
    log,
    refetch,
    wake,
    wake_everyone,
    writing,
)
from tourney.models import Event, Game, Happening, Mail, Organiser, Player
from tourney.models.chance import new_code, new_token
from tourney.queries.games import has_been_paired
from tourney.queries.readiness import is_full, sign_up_obstacle
from tourney.text import counted, folded, listed
from tourney.wording import OUTCOME_LABELS


def sign_up(event: Event, **details: Any) -> Player:
    """Enter the event or, if it is full, its waitlist."""
    with writing(event) as event:
        if obstacle := sign_up_obstacle(event):
            raise RefusedError(obstacle)
        if address := details.get("email"):
            refuse_a_crowded_mailbox(event, address)
        player = _enter(event, details, is_waiting=is_full(event))
        mail_link_on_request(player)
        log(event, player, Happening.JOINED_WAITLIST if player.is_waiting else Happening.SIGNED_UP)
        return player


def add_player(event: Event, *, by: Organiser | None, **details: Any) -> Player:
    """Enter someone from the desk, which neither the start time nor the cap prevents."""
    with writing(event) as event:
        player = _enter(event, details, is_waiting=False)
        outbox.queue_link(player)
        log(event, by, Happening.PLAYER_ADDED, player)
        return player


def _enter(event: Event, details: Mapping[str, Any], *, is_waiting: bool) -> Player:
    if event.players.count() >= limits.PLAYERS:
        raise RefusedError(f"An event can have at most {limits.PLAYERS:,} players.")
    event.last_entry += 1
    event.save(update_fields=["last_entry"])
    player = Player(
        event=event, entry=event.last_entry, plain_name=folded(details["name"]), **details
    )
    player.number, player.is_waiting, player.is_active = 0, True, False
    _refuse_a_second_entry(player)
    player.save()
    if not is_waiting:
        take_place(player)
    return player


def _refuse_a_second_entry(player: Player) -> None:
    """Namesakes are two people only where an address or an id tells them apart."""

    def differ(one: str, other: str) -> bool:
        return bool(one and other) and one.casefold() != other.casefold()

    for other in player.event.players.filter(plain_name=player.plain_name).exclude(pk=player.pk):
        if not differ(player.email, other.email) and not differ(player.member_id, other.member_id):
            raise RefusedError(
                f"{other} is already entered. If this is someone else, add an initial or a "
                "nickname.",
                "name",
            )


def change_player(player: Player, details: Mapping[str, Any], *, by: Actor) -> None:
    with writing(player.event) as event:
        player = refetch(event.players, player)
        changed = {name: new for name, new in details.items() if getattr(player, name) != new}
        if not changed:
            return
        for name, new in changed.items():
            setattr(player, name, new)
        player.plain_name = folded(player.name)
        if "name" in changed:
            _refuse_a_second_entry(player)
        player.save()
        ranked_by = {"rating", "title", "go_rank", *(() if event.rounds_paired else ["name"])}
        if changed.keys() & ranked_by and event.rounds_paired <= LAST_ROUND_BEFORE_NUMBERS_FREEZE:
            move_to_fitting_number(player)
        fit_to_field(event)
        if "email" in changed:
            outbox.readdress(player)
        labels = [getattr(Player._meta.get_field(name), "verbose_name", name) for name in changed]
        log(event, by, Happening.PLAYER_CHANGED, player, fields=listed(labels))
        wake_with_opponent(player)
        if "name" in changed:
            wake_everyone(event)


def set_active(player: Player, is_active: bool, *, by: Actor) -> None:
    """An inactive player is not paired, and keeps their results."""
    with writing(player.event) as event:
        player = refetch(event.players, player)
        if player.is_waiting and is_active:
            admit(player, by=by)
        elif player.is_disqualified and is_active:
            raise RefusedError(f"{player} is disqualified. Lift that penalty first.")
        elif player.is_active != is_active:
            switch(player, is_active, by=by)
            fill_places(event)
        follow_seeds(event)


def switch(player: Player, is_active: bool, *, by: Actor) -> None:
    """`set_active` for an action that holds the lock."""
    player.is_active = is_active
    player.save(update_fields=["is_active"])
    fit_to_field(player.event)
    happening = Happening.PLAYER_ACTIVATED if is_active else Happening.PLAYER_DEACTIVATED
    undo = Undo(f"active:{player.entry}", {"player": player.entry, "is_active": not is_active})
    log(player.event, by, Happening.WITHDREW if by == player else happening, player, undo=undo)
    wake(player)


def drop_players(event: Event, entries: list[int], *, by: Organiser) -> None:
    with writing(event) as event:
        for player in event.players.active().filter(entry__in=entries):
            switch(player, False, by=by)
        follow_seeds(event)


def remove_player(player: Player, *, by: Organiser | None) -> None:
    """Delete an entry that has never played, such as one made by mistake."""
    with writing(player.event) as event:
        player = refetch(event.players, player)
        if has_been_paired(player) or (is_schedule_under_way(event) and not player.is_waiting):
            raise RefusedError(f"{player} has been paired, so make them inactive instead.")
        if event.cut and player.entry in event.cut.seeds:
            raise RefusedError(f"{player} is in the bracket, so make them inactive instead.")
        Game.objects.of(player).delete()  # Those of a draft or of cancelled rounds.
        event.rounds.filter(bye=player).update(bye=None)
        if event.last_accelerated == player.entry:
            above = event.players.entered().filter(number__lt=player.number).last()
            Event.objects.filter(pk=event.pk).update(last_accelerated=above and above.entry)
        log(event, by, Happening.PLAYER_REMOVED, entry=player.entry)
        player.delete()
        if player.is_waiting:
            wake(*event.players.waitlist())  # Everyone behind moves up.
        else:
            event.players.filter(number__gt=player.number).update(number=F("number") - 1)
        fit_to_field(event)
        fill_places(event)
        follow_seeds(event)


def book_bye(player: Player, round_number: int, outcome: Outcome | None, *, by: Organiser) -> None:
    """Have the player sit out a round to come, or one that they missed. None takes that back."""
    with writing(player.event) as event:
        player = refetch(event.players, player)
        round_ = event.rounds.published().filter(number=round_number).first()
        if round_ and (round_.bye_id == player.pk or round_.games.of(player).exists()):
            raise RefusedError(f"{player} is already paired in round {round_number}.")
        if outcome is Outcome.HALF_BYE and not round_:
            _refuse_past_the_bye_limits(event, player, round_number)
        booked = player.booked_byes.filter(round_number=round_number)
        before = booked.values_list("outcome", flat=True).first()
        if before == outcome:
            return
        booked.delete()
        if outcome:
            player.booked_byes.create(round_number=round_number, outcome=outcome)
        was, now = (
            OUTCOME_LABELS[Outcome(each)] if each else "No bye" for each in (before, outcome)
        )
        details = {"player": player.entry, "round": round_number, "outcome": before}
        undo = Undo(f"bye:{player.entry}:{round_number}", details)
        facts = {"round": round_number, "before": was, "after": now}
        log(event, by, Happening.BYE_BOOKED, player, undo=undo, **facts)
        wake(player)
        follow_seeds(event)


def _refuse_past_the_bye_limits(event: Event, player: Player, round_number: int) -> None:
    last, limit = event.half_bye_last_round, event.half_bye_limit
    if last is not None and round_number > last:
        raise RefusedError(f"Half-point byes are given only up to round {last}.", "round_number")
    others = player.booked_byes.filter(outcome=Outcome.HALF_BYE).exclude(round_number=round_number)
    if limit is not None and others.count() >= limit:
        raise RefusedError(f"Each player gets at most {counted(limit, 'half-point bye')}.")


def mail_lost_links(event: Event, address: str) -> None:
    """Send every entry with this address its link. The caller learns nothing of who that is."""
    with writing(event, even_if_finished=True) as event:
        # Longest unserved first, so that asking again reaches those whom the limit left out.
        last_link = Max("mails__pk", filter=Q(mails__kind=Mail.Kind.LINK), default=0)
        entries = event.players.filter(email__iexact=address)
        for player in entries.alias(last_link=last_link).order_by("last_link"):
            if mail_link_on_request(player):
                log(event, player, Happening.LINK_MAILED, player)


def reissue_link(player: Player, *, by: Organiser) -> None:
    """Replace the private link and the personal code, so that the old ones stop working."""
    with writing(player.event, even_if_finished=True) as event:
        player = refetch(event.players, player)
        player.token, player.code = new_token(), new_code()
        player.save(update_fields=["token", "code"])
        outbox.queue_link(player)
        log(event, by, Happening.LINK_REISSUED, player)


def wake_with_opponent(player: Player) -> None:
    game = Game.objects.published().of(player).last()
    wake(player, *(game.players if game else ()))

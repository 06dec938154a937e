"""Entering an event, leaving it, and the details in between."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F

from pairing import state as rules
from pairing.initial_order import LAST_ROUND_BEFORE_NUMBERS_FREEZE, place_for
from pairing.state import Outcome
from tourney import limits
from tourney.actions import outbox
from tourney.actions.events import fit_rounds_to_schedule
from tourney.actions.writing import Actor, RefusedError, log, wake, writing
from tourney.models import Event, Game, Happening, Organiser, Player
from tourney.models.chance import new_token
from tourney.queries.games import has_been_paired
from tourney.queries.readiness import sign_up_obstacle
from tourney.queries.schedule import round_robin_of
from tourney.text import folded, listed
from tourney.wording import OUTCOME_LABELS


def sign_up(event: Event, **details: Any) -> Player:
    with writing(event) as event:
        if obstacle := sign_up_obstacle(event):
            raise RefusedError(obstacle)
        player = _enter(event, details)
        log(event, player, Happening.SIGNED_UP)
        return player


def add_player(event: Event, *, by: Organiser | None, **details: Any) -> Player:
    """Enter someone from the desk, which neither the start time nor the cap prevents."""
    with writing(event) as event:
        player = _enter(event, details)
        log(event, by, Happening.PLAYER_ADDED, player)
        return player


def _enter(event: Event, details: Mapping[str, Any]) -> Player:
    size = event.players.count()
    if size >= limits.PLAYERS:
        raise RefusedError(f"An event can have at most {limits.PLAYERS:,} players.")
    if _schedule_is_under_way(event) and size % 2 == 0:
        raise RefusedError("The round robin has begun, and its schedule has no place left.")
    event.last_entry += 1
    event.save(update_fields=["last_entry"])
    player = Player(
        event=event,
        entry=event.last_entry,
        number=size + 1,
        plain_name=folded(details["name"]),
        first_round=event.next_round,
        **details,
    )
    _refuse_a_second_entry(player)
    player.save()
    _move_to_fitting_number(player)
    fit_rounds_to_schedule(event)
    outbox.queue_link(player)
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


def _schedule_is_under_way(event: Event) -> bool:
    return event.rounds_paired > 0 and round_robin_of(event) is not None


def _move_to_fitting_number(player: Player) -> None:
    event = player.event
    if not event.preset.has_ratings or _schedule_is_under_way(event):
        return
    others = event.players.exclude(pk=player.pk)
    number = place_for(
        rules.Player(player.entry, player.plain_name, player.rating, player.title),
        [
            rules.Player(*row)
            for row in others.values_list("entry", "plain_name", "rating", "title")
        ],
    )
    if number < player.number:
        others.filter(number__range=(number, player.number)).update(number=F("number") + 1)
    else:
        others.filter(number__range=(player.number, number)).update(number=F("number") - 1)
    player.number = number
    player.save(update_fields=["number"])


def change_player(player: Player, details: Mapping[str, Any], *, by: Organiser) -> None:
    with writing(player.event) as event:
        player = event.players.get(pk=player.pk)
        changed = {name: new for name, new in details.items() if getattr(player, name) != new}
        if not changed:
            return
        for name, new in changed.items():
            setattr(player, name, new)
        player.plain_name = folded(player.name)
        if "name" in changed:
            _refuse_a_second_entry(player)
        player.save()
        ranked_by = {"rating", "title"} if event.rounds_paired else {"rating", "title", "name"}
        if changed.keys() & ranked_by and event.rounds_paired <= LAST_ROUND_BEFORE_NUMBERS_FREEZE:
            _move_to_fitting_number(player)
        if "email" in changed:
            outbox.readdress(player)
            outbox.queue_link(player)
        labels = [getattr(Player._meta.get_field(name), "verbose_name", name) for name in changed]
        log(event, by, Happening.PLAYER_CHANGED, player, fields=listed(labels))
        _wake_with_opponent(player)


def set_active(player: Player, is_active: bool, *, by: Actor) -> None:
    """An inactive player is not paired, and keeps their results."""
    with writing(player.event) as event:
        if not event.players.filter(pk=player.pk, is_active=not is_active).update(
            is_active=is_active
        ):
            return
        if by == player:
            log(event, by, Happening.WITHDREW)
        else:
            happening = Happening.PLAYER_ACTIVATED if is_active else Happening.PLAYER_DEACTIVATED
            log(event, by, happening, player)
        wake(player)


def remove_player(player: Player, *, by: Organiser) -> None:
    """Delete an entry that has never played, such as one made by mistake."""
    with writing(player.event) as event:
        if has_been_paired(player) or _schedule_is_under_way(event):
            raise RefusedError(f"{player} has been paired, so make them inactive instead.")
        for number in event.players.filter(pk=player.pk).values_list("number", flat=True):
            Game.objects.of(player).delete()  # Those of cancelled rounds.
            event.rounds.filter(bye=player).update(bye=None)
            event.players.filter(pk=player.pk).delete()
            event.players.filter(number__gt=number).update(number=F("number") - 1)
            fit_rounds_to_schedule(event)
            log(event, by, Happening.PLAYER_REMOVED, entry=player.entry)


def book_bye(player: Player, round_number: int, outcome: Outcome | None, *, by: Organiser) -> None:
    """Have the player sit out a round to come, or one that they missed. None takes that back."""
    with writing(player.event) as event:
        round_ = event.rounds.published().filter(number=round_number).first()
        if round_ and (round_.bye_id == player.pk or round_.games.of(player).exists()):
            raise RefusedError(f"{player} is already paired in round {round_number}.")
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
        log(event, by, Happening.BYE_BOOKED, player, round=round_number, before=was, after=now)
        wake(player)


def submit_army(player: Player, units: str, points: int, *, by: Actor) -> None:
    """Store a new version. An organiser may do so at any time."""
    with writing(player.event) as event:
        is_own = by == player
        player = event.players.get(pk=player.pk)
        if is_own and not player.may_submit_army:
            raise RefusedError("Armies were locked when the event started. Ask the organiser.")
        if event.army_limit and points > event.army_limit:
            raise RefusedError(
                f"{points} points is {points - event.army_limit} over the limit of "
                f"{event.army_limit}.",
                "points",
            )
        player.army = player.army_versions.create(
            units=units, points=points, entered_by=by if isinstance(by, Organiser) else None
        )
        player.save(update_fields=["army"])
        log(event, by, Happening.ARMY_SUBMITTED, player)
        _wake_with_opponent(player)


def mail_lost_links(event: Event, address: str) -> None:
    """Send every entry with this address its link. The caller learns nothing of who that is."""
    with writing(event, even_if_finished=True) as event:
        for player in event.players.filter(email__iexact=address):
            if outbox.queue_link(player):
                log(event, player, Happening.LINK_MAILED, player)


def reissue_link(player: Player, *, by: Organiser) -> None:
    """Replace the private link, so that the old one stops working."""
    with writing(player.event, even_if_finished=True) as event:
        player = event.players.get(pk=player.pk)
        player.token = new_token()
        player.save(update_fields=["token"])
        outbox.queue_link(player)
        log(event, by, Happening.LINK_REISSUED, player)


def _wake_with_opponent(player: Player) -> None:
    game = Game.objects.of(player).filter(round=player.event.current_round).first()
    if game:
        wake(game.first, game.second)
    else:
        wake(player)

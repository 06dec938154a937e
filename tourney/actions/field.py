"""Places in the field: the waitlist, and pairing numbers. All of this runs under the lock."""

from django.db.models import F

from pairing import state as rules
from pairing.go.ranks import rating_of_rank
from pairing.go.rules import GoRules
from pairing.initial_order import place_for
from pairing.systems.round_robin import RoundRobin
from tourney import limits
from tourney.actions import outbox
from tourney.actions.handicaps import fix_start_scores
from tourney.actions.writing import Actor, RefusedError, log, wake
from tourney.models import Event, Happening, Mail, Player
from tourney.queries.go import suggested_bar
from tourney.queries.readiness import is_full
from tourney.queries.schedule import round_robin_of, system_of

_RANKED_BY = ("entry", "plain_name", "rating", "title", "go_rank")


def take_place(player: Player) -> None:
    """Make a new or waiting player part of the field, from the next round on."""
    event = player.event
    size = event.players.entered().count()
    if is_schedule_under_way(event) and size % 2 == 0:
        raise RefusedError("The round robin has begun, and its schedule has no place left.")
    player.is_waiting, player.is_active = False, True
    player.number, player.first_round = size + 1, event.next_round
    player.save(update_fields=["is_waiting", "is_active", "number", "first_round"])
    move_to_fitting_number(player)
    fit_to_field(event)


def admit(player: Player, *, by: Actor) -> None:
    take_place(player)
    event = player.event
    outbox.queue(event, Mail.Kind.ADMITTED, event.players.filter(pk=player.pk))
    log(event, by, Happening.ADMITTED, player)
    wake(player, *event.players.waitlist())  # Everyone behind moves up.


def fill_places(event: Event) -> None:
    """Before the start, each free place goes to the head of the waitlist."""
    while not event.has_started and not is_full(event):
        if (first := event.players.waitlist().first()) is None:
            return
        admit(first, by=None)


def is_schedule_under_way(event: Event) -> bool:
    return event.rounds_paired > 0 and round_robin_of(event) is not None


def fit_to_field(event: Event) -> None:
    """Bring up to date what follows from who is playing."""
    system = system_of(event)
    if isinstance(system, RoundRobin):
        rounds = system.round_count(event.players.entered().count())
        event.total_rounds = min(max(rounds, event.rounds_paired, 1), limits.ROUNDS)
        event.save(update_fields=["total_rounds"])
    elif isinstance(system, GoRules) and event.current_round:
        fix_start_scores(event)
    elif isinstance(system, GoRules) and event.bar_follows_field:
        event.system_options |= {"bar": suggested_bar(event, system.floor)}
        event.save(update_fields=["system_options"])


def ranked_as(player: Player) -> rules.Player:
    return _ranked_as(*(getattr(player, name) for name in _RANKED_BY))


def _ranked_as(entry: int, name: str, rating: int | None, title: str, rank: str) -> rules.Player:
    if rating is None and rank:
        rating = rating_of_rank(rank)
    return rules.Player(entry, name, rating, title)


def move_to_fitting_number(player: Player) -> None:
    event = player.event
    if not event.preset.has_ratings or player.is_waiting or is_schedule_under_way(event):
        return
    others = event.players.entered().exclude(pk=player.pk)
    ranked = [_ranked_as(*row) for row in others.values_list(*_RANKED_BY)]
    number = place_for(ranked_as(player), ranked)
    if number < player.number:
        others.filter(number__range=(number, player.number)).update(number=F("number") + 1)
    else:
        others.filter(number__range=(player.number, number)).update(number=F("number") - 1)
    player.number = number
    player.save(update_fields=["number"])

"""Keep-apart rules, penalties and announcements."""

from decimal import Decimal
from typing import Any

from pairing.state import Result
from tourney import limits
from tourney.actions import outbox
from tourney.actions.cut import follow_seeds
from tourney.actions.field import fill_places
from tourney.actions.players import switch
from tourney.actions.results import settle
from tourney.actions.writing import (
    RefusedError,
    Undo,
    forget_undo,
    log,
    refetch,
    wake,
    wake_everyone,
    writing,
)
from tourney.models import (
    Announcement,
    Event,
    Game,
    Happening,
    KeepApart,
    Mail,
    Organiser,
    Penalty,
    Player,
    Verdict,
)


def keep_apart(event: Event, *, by: Organiser, **terms: Any) -> None:
    with writing(event) as event:
        if event.keep_aparts.count() >= limits.KEEP_APART_RULES:
            raise RefusedError(f"An event can have at most {limits.KEEP_APART_RULES} of these.")
        for player in filter(None, map(terms.get, ("first", "second"))):
            refetch(event.players, player)
        rule = event.keep_aparts.create(**terms)
        if rule.first and rule.second:
            log(event, by, Happening.KEPT_APART, rule.first, rule.second, terms=rule.terms)
        else:
            log(
                event, by, Happening.CLUB_KEPT_APART, club=rule.club or "any club", terms=rule.terms
            )


def lift_keep_apart(rule: KeepApart, *, by: Organiser) -> None:
    with writing(rule.event) as event:
        refetch(event.keep_aparts, rule).delete()
        log(event, by, Happening.KEEP_APART_LIFTED, terms=rule.terms)


def penalise(
    player: Player, kind: str, reason: str, points: Decimal | None = None, *, by: Organiser
) -> None:
    """Opponents keep their results. A game loss or a disqualification ends the game in play."""
    with writing(player.event) as event:
        player = refetch(event.players, player)
        if player.is_waiting:
            raise RefusedError(f"{player} is only on the waitlist. Remove the entry instead.")
        if player.penalties.count() >= limits.PENALTIES:
            raise RefusedError(
                f"A player can have at most {limits.PENALTIES} penalties. Lift one first."
            )
        game = Game.objects.published().pending().of(player).first()
        if kind == Penalty.Kind.GAME_LOSS and game is None:
            raise RefusedError(f"{player} has no game in play. Correct the result instead.", "kind")
        penalty = player.penalties.create(
            kind=kind,
            reason=reason,
            round_number=max(event.rounds_paired, 1),
            points=points if points and kind == Penalty.Kind.POINTS else Decimal(0),
        )
        undo = Undo(f"penalty:{penalty.pk}", {"penalty": penalty.pk})
        log(event, by, Happening.PENALISED, player, undo=undo, penalty=f"{penalty} ({reason})")
        if game and kind in {Penalty.Kind.GAME_LOSS, Penalty.Kind.DISQUALIFICATION}:
            game.round.event = event
            lost = Result.SECOND_WINS if game.first == player else Result.FIRST_WINS
            settle(game, Verdict(lost), by=by)
        if kind == Penalty.Kind.DISQUALIFICATION:
            event.players.filter(pk=player.pk).update(is_disqualified=True)
            if player.is_active:
                switch(player, False, by=by)
                fill_places(event)
        wake(player)
        follow_seeds(event)


def lift_penalty(penalty: Penalty, *, by: Organiser) -> None:
    """A result that the penalty set stays until it is corrected, and so does a drop."""
    player = penalty.player
    with writing(player.event) as event:
        forget_undo(event, f"penalty:{penalty.pk}")
        refetch(player.penalties, penalty).delete()
        is_out = player.penalties.filter(kind=Penalty.Kind.DISQUALIFICATION).exists()
        event.players.filter(pk=player.pk).update(is_disqualified=is_out)
        log(event, by, Happening.PENALTY_LIFTED, player, penalty=str(penalty))
        wake(player)
        follow_seeds(event)


def announce(event: Event, text: str, *, by_mail: bool = False, by: Organiser) -> None:
    with writing(event) as event:
        if event.announcements.filter(text=text).exists():
            raise RefusedError("That announcement is up already.", "text")
        if event.announcements.count() >= limits.ANNOUNCEMENTS:
            raise RefusedError(
                f"At most {limits.ANNOUNCEMENTS} announcements can be up. Take one down first."
            )
        made = event.announcements.create(text=text)
        if by_mail:
            outbox.queue(event, Mail.Kind.ANNOUNCEMENT, event.players.active(), announcement=made)
        undo = Undo(f"announcement:{made.pk}", {"announcement": made.pk})
        log(event, by, Happening.ANNOUNCED, undo=undo, text=text)
        wake_everyone(event)


def take_down(announcement: Announcement, *, by: Organiser) -> None:
    with writing(announcement.event) as event:
        forget_undo(event, f"announcement:{announcement.pk}")
        refetch(event.announcements, announcement).delete()
        log(event, by, Happening.ANNOUNCEMENT_REMOVED, text=announcement.text)
        wake_everyone(event)

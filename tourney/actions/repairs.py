"""Mending a published round after a drop, a no-show or a late arrival."""

from collections.abc import Collection

from pairing.state import Outcome
from tourney.actions.games import build_games, refusing_pairing_errors, tell_of_change
from tourney.actions.hand_edits import open_round
from tourney.actions.players import switch
from tourney.actions.writing import RefusedError, log, writing
from tourney.models import BookedBye, Game, Happening, Organiser, Round
from tourney.queries.field import expected_in
from tourney.queries.review import Proposal, propose_repair
from tourney.text import counted


def repair_round(
    round_: Round,
    absent: Collection[int] = (),
    *,
    seen: str | None = None,
    allow_rematches: bool = False,
    drop_absent: bool = False,
    by: Organiser | None,
) -> Proposal:
    """`absent` are entries who miss this round. `seen` is the version of the proposal shown."""
    with writing(round_.event) as event:
        round_ = open_round(event, round_)
        if round_.is_draft:
            raise RefusedError("A draft needs no repair: pair it again.")
        with refusing_pairing_errors():
            proposal = propose_repair(round_, absent, allow_rematches=allow_rematches)
        if seen is not None and seen != proposal.version:
            raise RefusedError("The round has changed meanwhile. Here is the repair as it is now.")
        reasons = proposal.repair.reasons
        round_.games.filter(pk__in=[game.pk for game in proposal.removed]).delete()
        Game.objects.bulk_create(build_games(round_, proposal.added, reasons))
        if proposal.has_new_bye:
            round_.bye = proposal.players.get(proposal.repair.bye or 0)
            round_.bye_reasons = reasons.get(proposal.repair.bye or 0, ())
            round_.save(update_fields=["bye", "bye_reasons"])
        late = event.players.filter(entry__in=reasons, first_round__gt=round_.number)
        late.update(first_round=round_.number)
        _note_absences(round_, absent, drop=drop_absent, by=by)
        removed, added = counted(len(proposal.removed), "game"), len(proposal.added)
        log(event, by, Happening.ROUND_REPAIRED, round=round_.number, removed=removed, added=added)
        tell_of_change(round_, event.players.filter(entry__in=proposal.players))
        return proposal


def _note_absences(
    round_: Round, absent: Collection[int], *, drop: bool, by: Organiser | None
) -> None:
    for player in expected_in(round_).filter(entry__in=absent):
        if round_.games.of(player).exists():  # A game with a result, which stands.
            continue
        is_late = player.first_round > round_.number
        outcome = Outcome.NOT_ENTERED if is_late else Outcome.ABSENT
        BookedBye.objects.create(player=player, round_number=round_.number, outcome=outcome)
        if drop and not is_late:
            switch(player, False, by=by)

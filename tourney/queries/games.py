"""Games as pages list them: a round's, or one player's."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from pairing.state import Outcome, Result
from tourney.models import Game, Player, Round
from tourney.models.game import GameQuerySet
from tourney.wording import OUTCOME_LABELS


def games_of_round(round_: Round, search: str = "") -> GameQuerySet:
    """By table. The search is a name or a table number.

    Games of earlier bracket rounds that are still going on are listed with the current one.
    """
    shown = Q(round=round_)
    if round_.is_bracket and round_ == round_.event.current_round:
        shown |= Q(round__in=round_.event.rounds.published(), result=Result.PENDING)
    games = Game.objects.filter(shown).with_players().prefetch_related("round").order_by("table")
    if search.isascii() and search.isdigit():
        return games.filter(table=int(search))
    if search:
        return games.of_any(round_.event.players.named(search))
    return games


def game_at(round_: Round, table: int) -> Game | None:
    """In a bracket, a finished game may share its table with one in play, which comes first."""
    there = games_of_round(round_).filter(table=table)
    return there.pending().first() or there.first()


@dataclass(frozen=True)
class Seat:
    """One round as one player sees it. A round that they sat out has no game."""

    round: Round
    outcome: Outcome
    game: Game | None = None
    is_first: bool = True

    @property
    def label(self) -> str:
        return OUTCOME_LABELS[self.outcome]

    @property
    def opponent(self) -> Player | None:
        if self.game is None:
            return None
        opponent = self.game.second if self.is_first else self.game.first
        opponent.event = self.round.event
        return opponent

    @property
    def game_in_play(self) -> Game | None:
        return self.game if self.game and self.game.is_pending else None

    @property
    def notes(self) -> list[str]:
        if self.game is None:
            return list(self.round.bye_reasons)
        return list(self.game.reasons.get("first" if self.is_first else "second", []))

    @property
    def side(self) -> str:
        sides = self.round.event.preset.sides
        return sides[not self.is_first] if sides and self.game else ""

    @property
    def scores(self) -> tuple[int, int] | None:
        """The player's own first."""
        scores = self.game.scores if self.game else None
        return scores if scores is None or self.is_first else (scores[1], scores[0])


def has_been_paired(player: Player) -> bool:
    rounds = player.event.rounds.published()
    return Game.objects.published().of(player).exists() or rounds.filter(bye=player).exists()


def seats_of(player: Player) -> list[Seat]:
    """One for each published round, in order. Of the bracket, only their own games."""
    games = {game.round_id: game for game in Game.objects.of(player).with_armies()}
    booked = dict(player.booked_byes.values_list("round_number", "outcome"))
    return [
        _seat(player, round_, games.get(round_.pk), booked.get(round_.number))
        for round_ in player.event.rounds.published()
        if not player.is_waiting and (round_.pk in games or not round_.is_bracket)
    ]


def seats_in(round_: Round, players: Collection[Player]) -> dict[Player, Seat]:
    """Each player's game or allocated bye in a round, even a cancelled one."""
    games = round_.games.of_any(players).with_armies()
    by_player = {pk: game for game in games for pk in (game.first_id, game.second_id)}
    return {each: _seat(each, round_, by_player.get(each.pk), booked=None) for each in players}


def _seat(player: Player, round_: Round, game: Game | None, booked: str | None) -> Seat:
    if game:
        is_first = game.first_id == player.pk
        return Seat(round_, game.outcomes[not is_first], game, is_first)
    if round_.bye_id == player.pk:
        return Seat(round_, Outcome(round_.bye_outcome))
    if booked:
        return Seat(round_, Outcome(booked))
    is_early = round_.number < player.first_round
    return Seat(round_, Outcome.NOT_ENTERED if is_early else Outcome.ABSENT)


def is_built_on(round_: Round) -> bool:
    """Whether a later round or the cut was made from this round's results."""
    event = round_.event
    return not round_.is_bracket and (round_ != event.current_round or event.cut is not None)


def is_correction(game: Game) -> bool:
    return is_built_on(game.round) and not game.is_pending and not game.is_provisional

"""What Go adds to a round: start scores, stones and komi."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pairing import state as rules
from pairing.go.rules import GoRules
from pairing.systems.mcmahon.entrants import entrants_of
from pairing.systems.mcmahon.games import game_of
from tourney import codec
from tourney.actions.writing import log, refetch, wake, writing
from tourney.models import Event, Game, Happening, Organiser, Round, RoundInput
from tourney.queries.schedule import system_of
from tourney.queries.state import state_before, state_of


def fix_start_scores(event: Event) -> None:
    """Give one to each player who has none, so that a later edit of their rank leaves it alone."""
    system = system_of(event)
    if not isinstance(system, GoRules) or system.swiss:
        return
    unfixed = event.players.entered().filter(start_score=None)
    by_score = defaultdict(list)
    for pk, rating, rank in unfixed.values_list("pk", "rating", "go_rank"):
        by_score[system.start_score(rules.Player(pk, rating=rating, rank=rank))].append(pk)
    for score, players in by_score.items():
        event.players.filter(pk__in=players).update(start_score=score)


def release_start_scores(first: Round) -> None:
    """Round 1 is taken back. Only the scores that a file stated outright stay fixed."""
    event, system = first.event, system_of(first.event)
    stated = []
    if stored := RoundInput.objects.filter(round=first).first():
        players = codec.unpack_state(bytes(stored.state)).players
        stated = [each.id for each in players if each.start_score is not None]
    elif isinstance(system, GoRules):
        stated = [
            each.id
            for each in state_of(event).players
            if each.start_score != system.start_score(each._replace(start_score=None))
        ]
    event.players.exclude(entry__in=stated).update(start_score=None)


def with_handicaps(round_: Round, games: Sequence[rules.Game]) -> Sequence[rules.Game]:
    """Games that the system did not make get their colours, stones and komi by its rules."""
    system = system_of(round_.event)
    if not isinstance(system, GoRules) or all(game.komi is not None for game in games):
        return games
    if round_.is_bracket:
        return [game._replace(komi=system.komi) for game in games]
    state = state_before(round_)
    everyone = tuple(player._replace(withdrawn=False) for player in state.players)
    state = replace(state, players=everyone, booked_byes={})
    entrants = {entrant.id: entrant for entrant in entrants_of(state, system)}
    chance = Random(round_.pk)
    return [
        game_of((entrants[game.first], entrants[game.second]), system, chance)
        if game.komi is None
        else game
        for game in games
    ]


def set_handicap(game: Game, handicap: int, komi: float, *, by: Organiser) -> None:
    with writing(game.round.event) as event:
        game = refetch(Game.objects.exclude(round__status=Round.Status.CANCELLED), game)
        if (game.handicap, game.komi) == (handicap, komi):
            return
        before = game.terms
        game.handicap, game.komi = handicap, komi
        game.save(update_fields=["handicap", "komi"])
        log(event, by, Happening.HANDICAP_SET, *game.players, before=before, after=game.terms)
        wake(*game.players)

"""The cut, its bracket, and the final order that follows from them."""

from collections.abc import Iterable
from typing import NamedTuple

from pairing.knockout import MAX_SEEDS, Bracket, Match, qualifiers
from pairing.standings import Comparison, Row
from pairing.state import Outcome, PlayerId
from tourney.models import Cut, Event, Game, Player
from tourney.models.game import GameQuerySet
from tourney.queries.standings import standings_of


def seeds_of(cut: Cut, rows: Iterable[Row] | None = None) -> list[PlayerId]:
    """Until play starts they follow the standings, or these rows."""
    if cut.seeds:
        return list(cut.seeds)
    table = list(standings_of(cut.event) if rows is None else rows)
    answers = dict(cut.event.players.exclude(cut_answer="").values_list("entry", "cut_answer"))
    places = len(qualifiers(table, top=cut.top, most_losses=cut.most_losses))
    willing = (row for row in table if answers.get(row.player.id) != Player.CutAnswer.REPLACED)
    seeds = qualifiers(willing, top=places)
    return [seed for seed in seeds if answers.get(seed) != Player.CutAnswer.LEFT_OUT]


def bracket_games(event: Event) -> GameQuerySet:
    return Game.objects.published().filter(round__event=event, round__is_bracket=True)


def winner_of(game: Game) -> Player | None:
    won = (outcome in {Outcome.WIN, Outcome.FORFEIT_WIN} for outcome in game.outcomes)
    return next(
        (player for player, has_won in zip(game.players, won, strict=True) if has_won), None
    )


class Play(NamedTuple):
    """A bracket, and the games of it that have been started, by match."""

    bracket: Bracket
    games: dict[str, Game]

    @property
    def waiting(self) -> list[Match]:
        """The matches that could start now."""
        return [match for match in self.bracket.ready if match.key not in self.games]


def play_of(event: Event) -> Play | None:
    """None without a cut, or while it has too few or too many players."""
    cut = event.cut
    if cut is None or not 2 <= len(seeds := seeds_of(cut)) <= MAX_SEEDS:
        return None
    games = {game.match: game for game in bracket_games(event).with_players()}
    winners = {key: winner.entry for key, game in games.items() if (winner := winner_of(game))}
    return Play(cut.knockout.bracket(seeds, winners), games)


def final_rows(event: Event) -> list[Row]:
    """The standings, led by the bracket once that is decided, with the disqualified last."""
    standings = standings_of(event)
    play = play_of(event)
    if play and not (play.bracket.is_complete or (event.is_finished and play.games)):
        play = None
    out = set(event.players.filter(is_disqualified=True).values_list("entry", flat=True))
    if not play and not out:
        return list(standings)
    order = [row.player.id for row in standings]
    if play:
        order = [player for _, player in play.bracket.places(order)]
    seeds = set(play.bracket.seeds if play else ())
    first_at: dict[object, int] = {}
    rows = []
    for place, player in enumerate(sorted(order, key=out.__contains__), 1):
        row = standings.row(player)
        # Those outside the bracket who were level still share a rank.
        level = player if player in seeds else (row.rank, player in out)
        rows.append(row._replace(rank=first_at.setdefault(level, place)))
    return rows


def cut_line(event: Event, seeds: list[PlayerId]) -> Comparison | None:
    """What separates the last player in from the first one out."""
    if not seeds or not event.rounds_paired:
        return None
    standings = standings_of(event)
    below = standings.rows[standings.rows.index(standings.row(seeds[-1])) + 1 :]
    first_out = next((row for row in below if not row.player.withdrawn), None)
    return standings.compare(seeds[-1], first_out.player.id) if first_out else None

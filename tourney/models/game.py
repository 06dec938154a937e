from collections.abc import Iterable
from typing import NamedTuple

from django.db import models
from django.db.models import F, Q

from pairing import state as rules
from pairing.state import OUTCOMES, Outcome, Result
from tourney.models.player import Player
from tourney.models.room import Map
from tourney.models.round import Round
from tourney.text import counted

_DETAILS = [
    f"{side}__{field.name}"
    for field in Player._meta.fields
    if field.name not in {"id", "event", "entry", "name", "army", "is_active", "token", "stamp"}
    for side in ("first", "second")
]


class Verdict(NamedTuple):
    """Everything that is written down about how a game ended."""

    result: Result
    scores: tuple[int, int] | None = None
    drawn_games: int = 0
    went_to_time: bool = False
    is_provisional: bool = False


class Scored(models.Model):
    """The columns of a verdict."""

    result = models.CharField(max_length=20, default=Result.PENDING.value)
    first_score = models.PositiveIntegerField(null=True)
    second_score = models.PositiveIntegerField(null=True)
    drawn_games = models.PositiveSmallIntegerField(default=0)
    went_to_time = models.BooleanField(default=False)
    is_provisional = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def scores(self) -> tuple[int, int] | None:
        if self.first_score is None or self.second_score is None:
            return None
        return self.first_score, self.second_score

    @property
    def verdict(self) -> Verdict:
        details = self.drawn_games, self.went_to_time, self.is_provisional
        return Verdict(Result(self.result), self.scores, *details)

    @verdict.setter
    def verdict(self, verdict: Verdict) -> None:
        self.result, scores, self.drawn_games, self.went_to_time, self.is_provisional = verdict
        self.first_score, self.second_score = scores or (None, None)


class GameQuerySet(models.QuerySet["Game"]):
    def published(self) -> GameQuerySet:
        return self.filter(round__status=Round.Status.PUBLISHED)

    def pending(self) -> GameQuerySet:
        return self.filter(result=Result.PENDING)

    def of(self, player: Player) -> GameQuerySet:
        return self.filter(Q(first=player) | Q(second=player))

    def of_any(self, players: Iterable[Player]) -> GameQuerySet:
        return self.filter(Q(first__in=players) | Q(second__in=players))

    def with_players(self) -> GameQuerySet:
        return self.select_related("first", "second", "map")

    def with_names(self) -> GameQuerySet:
        """With only the columns that name and wake the players. Each one costs in a rush."""
        return self.select_related("first", "second").defer(*_DETAILS)

    def with_armies(self) -> GameQuerySet:
        return self.with_names().select_related("first__army", "second__army", "map")


class Game(Scored):
    """A game. Those of one round are stored top game first."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="games")
    table = models.PositiveSmallIntegerField()
    map = models.ForeignKey(Map, models.RESTRICT, null=True, related_name="games")
    is_streamed = models.BooleanField(default=False)
    first = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    reasons = models.JSONField(default=dict, help_text="Notes under first, second and map.")
    match = models.CharField(max_length=20, blank=True, help_text="Its key in the bracket.")
    is_pinned = models.BooleanField(default=False)
    handicap = models.PositiveSmallIntegerField(default=0)
    komi = models.FloatField(null=True)
    is_rated = models.BooleanField(default=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_game_per_table"),
            models.CheckConstraint(condition=~Q(first=F("second")), name="two_players_per_game"),
            models.CheckConstraint(
                condition=Q(result__in=[result.value for result in Result]), name="known_result"
            ),
        ]

    def __str__(self) -> str:
        return f"Game at table {self.table}"

    @property
    def is_pending(self) -> bool:
        return self.result == Result.PENDING

    @property
    def players(self) -> tuple[Player, Player]:
        return self.first, self.second

    def can_end(self, result: Result) -> bool:
        """A bracket game needs exactly one winner."""
        wins = sum(each in {Outcome.WIN, Outcome.FORFEIT_WIN} for each in OUTCOMES[result])
        return not self.match or result is Result.PENDING or wins == 1

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        return OUTCOMES[Result(self.result)]

    @property
    def terms(self) -> str:
        """Of a Go game, such as “3 stones, komi 0.5”."""
        if self.komi is None:
            return counted(self.handicap, "stone") if self.handicap else ""
        stones = counted(self.handicap, "stone") if self.handicap > 1 else "no stones"
        return f"{stones if self.handicap else 'even'}, komi {self.komi:g}"

    @property
    def version(self) -> str:
        """What a result form was drawn from, so that a stale one is noticed."""
        result, scores, *details = self.verdict
        return "/".join(map(str, [self.first_id, self.second_id, result, scores, *details]))

    def as_value(self) -> rules.Game:
        """The game as the `pairing` package knows it."""
        return rules.Game(self.first.entry, self.second.entry, Result(self.result), self.map_id)


class Report(Scored):
    """What one player says of their game. It is not yet a result."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_report_each")]

    def __str__(self) -> str:
        return f"Report of {self.result}"

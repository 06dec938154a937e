"""Tie-breaks from ratings (C.07 Article 10). Only games played over the board count."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from pairing.standings.criterion import Criterion, Family
from pairing.standings.event import Event
from pairing.standings.measure import Amounts, Given, Measure, Modifiers, OpponentMean
from pairing.standings.numbers import Ratio, Ratios, half_up, show
from pairing.standings.tiebreaks import elo
from pairing.standings.working import Method, Term
from pairing.state import Outcome, PlayerId


def _ratings(event: Event, stand_in: int | None) -> Ratios:
    stand_in = event.settings.stand_in_rating if stand_in is None else stand_in
    ratings = {player.id: player.rating or stand_in for player in event.state.players}
    return {player: None if rating is None else (rating, 1) for player, rating in ratings.items()}


class _Rated(Measure):
    @classmethod
    def obstacle(cls, event: Event, modifiers: Modifiers) -> str | None:
        unrated = list(event.shared(_ratings, modifiers.stand_in_rating).values()).count(None)
        if not unrated:
            return None
        who = "1 player has" if unrated == 1 else f"{unrated} players have"
        return f"cannot apply while {who} no rating, unless a stand-in rating is set."

    @property
    def ratings(self) -> Ratios:
        return self.event.shared(_ratings, self.modifiers.stand_in_rating)


class OwnRating(_Rated, Given):
    subject = "The player's rating"

    def value(self, player: PlayerId) -> Ratio | None:
        return self.ratings[player]


class AverageRating(_Rated, OpponentMean):
    method = Method.ROUNDED_MEAN
    subject = "rating"

    def source(self) -> Ratios:
        return self.ratings

    def cut(self, player: PlayerId, amounts: Amounts) -> Collection[int]:
        rated = [(rating, index) for index, rating in enumerate(amounts) if rating is not None]
        rising = [index for _, index in sorted(rated)]
        return rising[: self.modifiers.cut_low] + rising[::-1][: self.modifiers.cut_high]


class _Performance(_Rated, OpponentMean):
    method = Method.PERFORMANCE
    subject = "rating"

    def source(self) -> Ratios:
        return self.ratings

    def halves(self, player: PlayerId) -> int:
        """The half points from played games, at 1-½-0 whatever the event scores."""
        outcomes = self.event.outcomes[player]
        return 2 * outcomes.count(Outcome.WIN) + outcomes.count(Outcome.DRAW)

    def scored(self, player: PlayerId, terms: Sequence[Term]) -> str:
        return f"{show(Fraction(self.halves(player), 2))} of {sum(term.counts for term in terms)}"


class TournamentPerformance(_Performance):
    def parts(self, player: PlayerId, ratings: list[int]) -> tuple[int, int]:
        """The opponents' average rating, and the difference that the score earns."""
        percent = half_up(50 * self.halves(player), len(ratings))
        return half_up(sum(ratings), len(ratings)), elo.rating_difference(percent)

    def combine(self, player: PlayerId, kept: list[int]) -> Ratio | None:
        return (sum(self.parts(player, kept)), 1) if kept else None

    def formula(self, player: PlayerId, terms: Sequence[Term]) -> str:
        ratings = [int(term.value) for term in terms if term.value is not None]
        average, difference = self.parts(player, ratings)
        earned = f"{'-' if difference < 0 else '+'} {abs(difference)}"
        return f"Average rating {average} {earned} for scoring {self.scored(player, terms)}"


class PerfectPerformance(_Performance):
    def combine(self, player: PlayerId, kept: list[int]) -> Ratio | None:
        return (elo.lowest_rating_expecting(50 * self.halves(player), kept), 1) if kept else None

    def formula(self, player: PlayerId, terms: Sequence[Term]) -> str:
        if not self.halves(player):
            return f"With no points, the lowest of these ratings - {elo.WIDEST_DIFFERENCE}"
        return f"The lowest rating that expects {self.scored(player, terms)} from these opponents"


class AveragePerformance(_Rated, OpponentMean):
    method = Method.ROUNDED_MEAN
    subject = "performance rating"
    performance: type[_Performance] = TournamentPerformance

    def source(self) -> Ratios:
        return self.event.shared(self.performance, self.modifiers).by_player


class AveragePerfectPerformance(AveragePerformance):
    subject = "perfect performance"
    performance = PerfectPerformance


def _rated(
    code: str, name: str, summary: str, measure: type[Measure], takes: str = "U"
) -> Criterion:
    return Criterion(code, name, code, summary, Family.RATINGS, measure, takes)


CRITERIA = (
    _rated(
        "ARO",
        "Average rating of opponents",
        "The average rating of the opponents whom you played.",
        AverageRating,
        takes="CMU",
    ),
    _rated(
        "TPR",
        "Performance rating",
        "Your opponents' average rating, raised or lowered by how well you scored.",
        TournamentPerformance,
    ),
    _rated(
        "PTP",
        "Perfect performance",
        "The lowest rating at which your score against your opponents would be expected.",
        PerfectPerformance,
    ),
    _rated(
        "APRO",
        "Average performance of opponents",
        "The average performance rating of the opponents whom you played.",
        AveragePerformance,
    ),
    _rated(
        "APPO",
        "Average perfect performance of opponents",
        "The average perfect performance of the opponents whom you played.",
        AveragePerfectPerformance,
    ),
    _rated("RTNG", "Rating", "Your own rating.", OwnRating),
)

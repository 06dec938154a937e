"""Points for each kind of result, with bonuses and penalties."""

from functools import cached_property

from pairing.standings.criterion import Criterion, Family
from pairing.standings.measure import Amounts, Sum
from pairing.standings.numbers import Ratio, show
from pairing.standings.working import Term
from pairing.state import PlayerId


class AdjustedSum(Sum):
    """A score: the rounds, and then the organiser's adjustments."""

    def adjusted(self, player: PlayerId, score: Ratio) -> Ratio:
        for adjustment in self.event.adjustments.get(player, ()):
            extra, per = adjustment.points.as_integer_ratio()
            score = score[0] * per + extra * score[1], score[1] * per
        return score

    def adjustment_terms(self, player: PlayerId) -> list[Term]:
        return [
            Term(
                each.round,
                None,
                each.points,
                show(each.points),
                "Penalty" if each.points < 0 else "Bonus",
            )
            for each in self.event.adjustments.get(player, ())
        ]


class PointsScore(AdjustedSum):
    @cached_property
    def scale(self) -> int:
        return self.event.scale

    def amounts(self, player: PlayerId) -> Amounts:
        return self.event.points[player]

    def combine(self, player: PlayerId, kept: list[int]) -> Ratio:
        return self.adjusted(player, (sum(kept), self.scale))

    def terms(self, player: PlayerId) -> list[Term]:
        return super().terms(player) + self.adjustment_terms(player)


CRITERIA = (
    Criterion(
        "points",
        "Points",
        "Pts",
        "Each result and each bye is worth a fixed number of points.",
        Family.SCORE,
        PointsScore,
    ),
)

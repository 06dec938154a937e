"""A scorekeeper's own tally of a tabletop event, which shares no code with the app."""

from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Decimal


def heroscape_standings(games, byes):
    """Each player's rank, points, record and strength of schedule.

    A game is (first, second, winner), with no winner for a draw. A bye counts as a win.
    """
    wins, losses, draws, opponents = Counter(), Counter(), Counter(), defaultdict(list)
    for first, second, winner in games:
        for player, opponent in [(first, second), (second, first)]:
            opponents[player].append(opponent)
            tally = {player: wins, opponent: losses, None: draws}[winner]
            tally[player] += 1
    credited = wins + Counter(byes)

    def strength(player):
        won = sum(credited[each] for each in opponents[player])
        decided = won + sum(losses[each] for each in opponents[player])
        return (Decimal(won) / (decided or 1)).quantize(Decimal("0.001"), ROUND_HALF_UP)

    merit = {
        each: (2 * credited[each] + draws[each], credited[each], -losses[each], strength(each))
        for each in {*opponents, *byes}
    }
    return {
        player: {
            "rank": 1 + sum(other > own for other in merit.values()),
            "points": own[0],
            "record": f"{wins[player]}-{losses[player]}-{draws[player]}",
            "strength": own[3],
        }
        for player, own in merit.items()
    }

"""The repair against two oracles: every round of a small field, and one matching of a large one."""

from collections import Counter
from itertools import combinations
from random import Random

import networkx as nx
import pytest

from pairing.errors import NoLegalRoundError
from pairing.state import OUTCOMES, Outcome, Result
from pairing.systems.tiers import RandomTiers
from pairing.systems.tiers.entrants import Entrant, Plan
from pairing.systems.tiers.repair import repair_round
from tests.pairing.records import meetings, tangled_event


class Judge:
    """The order of priorities, worked out from the state alone."""

    def __init__(self, state):
        self.state = state
        worth = state.points.by_outcome()
        points, self.byes, self.met = Counter(), Counter(), set()
        for round_ in state.rounds:
            for game in round_.games:
                for player, outcome in zip(game[:2], OUTCOMES[game.result], strict=True):
                    points[player] += worth[outcome]
                if game.result != Result.FIRST_BY_FORFEIT:
                    self.met.add(frozenset(game[:2]))
            for player, outcome in round_.byes.items():
                points[player] += worth[outcome]
                self.byes[player] += outcome == Outcome.ALLOCATED_BYE
        for adjustment in state.adjustments if state.rounds else ():
            points[adjustment.player] += adjustment.points
        self.sixths = Counter({player: int(6 * value) for player, value in points.items()})

    def allows(self, pair):
        return not any(pair <= group.players for group in self.state.forbidden)

    def rounds(self, ids):
        if len(ids) % 2:
            for bye in ids:
                for games, _ in self.rounds([each for each in ids if each != bye]):
                    yield games, bye
        elif not ids:
            yield set(), None
        else:
            for other in ids[1:]:
                if self.allows(pair := frozenset((ids[0], other))):
                    for games, _ in self.rounds([each for each in ids if each not in pair]):
                        yield games | {pair}, None

    def cost(self, games, bye, drawn):
        gaps = sum((self.sixths[first] - self.sixths[second]) ** 2 for first, second in games)
        return len(games & self.met), self.byes[bye], self.sixths[bye], gaps, len(games - drawn)

    def least_cost(self, drawn):
        ids = [player.id for player in self.state.players]
        return min((self.cost(*each, drawn) for each in self.rounds(ids)), default=None)


@pytest.mark.parametrize("size", range(2, 11))
def test_a_small_field_gets_the_best_of_all_its_rounds(size):
    for seed in range(60):
        state = tangled_event(seed, size, rounds=1 + seed % (2 * size))
        judge = Judge(state)
        drawn = RandomTiers(repair_rematches=False).pair(state, seed)
        pairing = RandomTiers().pair(state, seed)
        if meetings(drawn) & judge.met:
            cost = judge.cost(meetings(pairing), pairing.bye, meetings(drawn))
            assert cost == judge.least_cost(meetings(drawn))
        else:
            assert pairing == drawn


@pytest.mark.parametrize("size", range(3, 11))
def test_forbidden_groups_are_kept_apart_with_the_fewest_rematches_or_refused(size):
    for seed in range(40):
        state = tangled_event(seed, size, rounds=seed % size, groups=1 + seed % 3)
        judge = Judge(state)
        least = judge.least_cost(set())
        if least is None:
            with pytest.raises(NoLegalRoundError, match="must be kept apart"):
                RandomTiers().pair(state, seed)
        else:
            pairing = RandomTiers().pair(state, seed)
            assert all(map(judge.allows, meetings(pairing)))
            assert judge.cost(meetings(pairing), pairing.bye, set())[:3] == least[:3]


def crowded_plan(rng):
    """Tiers of every size, with a few players who have met most of the field."""
    tiers = [
        points for points in range(rng.randint(1, 6)) for _ in range(rng.choice([1, 2, 5, 12]))
    ]
    field = [Entrant(n, points, rng.randrange(3), set(), set()) for n, points in enumerate(tiers)]
    for first in rng.sample(field, min(len(field), rng.randint(1, 8))):
        share = rng.choice([0.3, 0.7, 0.95])
        for second in field:
            if rng.random() < share:
                first.met.add(second.id)
                second.met.add(first.id)
    bye = min(field, key=lambda each: each.bye_rank) if len(field) % 2 else None
    playing = [each for each in field if each is not bye]
    return field, Plan(list(zip(playing[::2], playing[1::2], strict=True)), bye)


def test_solving_a_part_of_the_field_is_as_good_as_solving_all_of_it():
    for seed in range(150):
        field, drawn = crowded_plan(Random(seed))
        kept = set(map(frozenset, drawn.pairs))

        def cost(first, second, kept=kept):
            if second == "bye":
                return 10**9 * first.byes + 10**7 * first.points
            gap = first.points - second.points
            changed = frozenset((first, second)) not in kept
            return 10**12 * (first.id in second.met) + 100 * gap**2 + changed

        graph = nx.Graph()
        for first, second in combinations([*field, "bye"] if drawn.bye else field, 2):
            graph.add_edge(first, second, weight=cost(first, second))
        least = sum(graph.edges[edge]["weight"] for edge in nx.min_weight_matching(graph))
        pairs, bye = repair_round(drawn, Random(seed))
        seats = [*pairs, (bye, "bye")] if bye else pairs
        assert Counter(each for pair in seats for each in pair) == Counter(list(graph))
        assert sum(cost(*pair) for pair in seats) == least


def awkward_field(rng, kind):
    """Two groups kept apart, one player barred from nearly all, or nobody level on points."""
    size = 2 * rng.randint(8, 20)
    spread = 200 if kind == "scattered" else rng.randint(1, 5)
    field = [Entrant(n, rng.randrange(spread), 0, set(), set()) for n in range(size)]
    for each in field:
        if kind == "halves" and rng.random() < 0.95:
            each.kept_apart.add(each.id % 2)
        if kind == "loner" and each.id > 2:
            each.kept_apart.add(each.id)
            field[0].kept_apart.add(each.id)
    field.sort(key=lambda each: each.points)
    for _ in range(size):
        place = rng.randrange(size - 3)
        first, second = field[place], field[place + rng.randint(1, 3)]
        first.met.add(second.id)
        second.met.add(first.id)
    return field


@pytest.mark.parametrize("kind", ["halves", "loner", "scattered"])
def test_the_games_left_out_of_an_awkward_field_could_not_have_helped(kind):
    for seed in range(50):
        field = awkward_field(Random(seed), kind)
        drawn = list(zip(field[::2], field[1::2], strict=True))
        graph = nx.Graph()
        for first, second in combinations(field, 2):
            if not first.is_barred_from(second):
                gap = first.points - second.points
                weight = 10**9 * first.has_met(second) + 100 * gap**2
                graph.add_edge(first, second, weight=weight + ((first, second) not in drawn))
        best = nx.min_weight_matching(graph)
        pairs, _ = repair_round(Plan(drawn, None), Random(seed))
        assert len(pairs) == len(best)
        assert sum(graph.edges[pair]["weight"] for pair in pairs) == sum(
            graph.edges[pair]["weight"] for pair in best
        )

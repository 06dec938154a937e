from functools import cache
from itertools import batched, combinations
from random import Random

import networkx as nx
import pytest

from pairing.desk import Kind, repair
from pairing.desk.field import seated
from pairing.errors import NoLegalRoundError, PairingError
from pairing.state import Forbidden, Game, Result
from tests.pairing.desk.judge import Judge, every_round, pairs_of, total
from tests.pairing.records import event, tangled_event, wins, withdraw


class Mishap:
    """A published round with some results in, after which some have left and others have come."""

    def __init__(self, state, rng, sides):
        ids = [player.id for player in state.players]
        line = [each for each in rng.sample(ids, len(ids)) if rng.random() < 0.85]
        if len(ids) > 10:  # Like a real round, a large one is mostly between equals.
            line.sort(key=Judge(state, ids, sides).sixths.get)
        self.state, self.sides = state, sides
        self.bye = line.pop() if len(line) % 2 else None
        self.games = [Game(*pair) for pair in batched(line, 2, strict=True)]
        self.locked = [game for game in self.games if rng.random() < 0.15]
        self.present = [each for each in ids if rng.random() < 0.85]
        self.free = [each for each in self.present if each not in seated(self.locked)]
        self.judge = Judge(state, {*self.present, *seated(self.locked)}, sides)
        self.published = set(map(frozenset, pairs_of(self.games, self.bye)))
        self.cost = cache(self._cost)

    def _cost(self, one, other):
        points = self.judge.sixths
        lowest = min(points[each] for each in self.free)
        gap = (points[one] - points.get(other, lowest)) ** 2
        if frozenset((one, other)) in self.published:
            return 0, 0, 0, 0, 0, gap
        return *self.judge.faults(one, other), other is not None, gap

    def repair(self, **options):
        options |= {"present": self.present, "locked": self.locked, "sides": self.sides}
        return repair(self.state, self.games, self.bye, **options)

    def cost_of(self, done):
        assert sorted(done.kept + done.removed) == sorted(self.games)
        assert set(self.locked) <= set(done.kept)
        games = [game for game in done.kept + done.added if game not in self.locked]
        assert sorted(seated(games, done.bye)) == self.free
        return total(self.cost(*pair) for pair in pairs_of(games, done.bye))


@pytest.mark.parametrize("sides", [False, True])
@pytest.mark.parametrize("size", range(2, 11))
def test_a_repair_is_the_best_of_all_rounds_and_is_refused_only_when_none_is_legal(size, sides):
    for seed in range(60):
        state = tangled_event(seed, size, rounds=seed % size, groups=seed % 3)
        mishap = Mishap(state, Random(seed), sides)
        least = min(total(mishap.cost(*p) for p in pairs) for pairs in every_round(mishap.free))
        assert mishap.cost_of(mishap.repair(allow_rematches=True)) == least
        if any(least[:4]):
            with pytest.raises(NoLegalRoundError, match="No repair of this round keeps every rule"):
                mishap.repair()
        else:
            assert mishap.repair() == mishap.repair(allow_rematches=True)


def test_a_large_repair_is_as_good_as_matching_the_whole_field():
    opened = 0
    for seed in range(60):
        rng = Random(seed)
        state = tangled_event(seed, rng.randint(20, 40), rounds=1 + seed % 4, groups=seed % 5)
        mishap = Mishap(state, rng, sides=seed % 2 == 0)
        graph = nx.Graph()
        for pair in combinations(mishap.free + [None] * (len(mishap.free) % 2), 2):
            weight = sum(part << 30 * n for n, part in enumerate(reversed(mishap.cost(*pair))))
            graph.add_edge(pair[0], pair[1] or "bye", weight=weight, cost=mishap.cost(*pair))
        least = total(graph.edges[edge]["cost"] for edge in nx.min_weight_matching(graph))
        done = mishap.repair(allow_rematches=True)
        assert mishap.cost_of(done) == least
        opened += any({*game[:2]} <= {*mishap.present} for game in done.removed)
    assert opened >= 5


def test_a_late_arrival_meets_the_player_with_the_bye_and_nobody_else_moves():
    games = [Game(1, 2), Game(3, 4)]
    done = repair(withdraw(event(6), 6), games, 5, present=range(1, 7), sides=False)
    assert (done.kept, done.removed, done.added, done.bye) == (
        tuple(games),
        (),
        (Game(5, 6),),
        None,
    )
    assert done.reasons == {
        5: ("had the bye, and now has an opponent",),
        6: ("joined the round late",),
    }


def test_two_stranded_players_who_have_met_open_the_one_game_nearest_their_scores():
    state = event(10, wins((1, 2), (3, 4), (5, 6), (7, 8), (9, 10)))
    games = [Game(1, 3), Game(5, 7), Game(9, 8), Game(2, 4), Game(6, 10)]
    done = repair(state, games, None, present={1, 2, 5, 6, 7, 8, 9, 10}, sides=False)
    assert done.added == (Game(1, 9), Game(2, 8))
    assert done.kept == (Game(5, 7), Game(6, 10))
    assert done.reasons[1] == ("re-paired because the opponent is not playing",)
    assert done.reasons[9] == ("re-paired so that everyone could have a legal game",)


def test_a_game_with_a_result_stays_even_if_that_costs_a_rematch():
    state = event(6, wins((1, 2), (3, 4), (5, 6)))
    over = Game(5, 4, Result.DRAW)
    games = [Game(1, 3), over, Game(2, 6)]
    options = {"present": {1, 2, 4}, "locked": [over], "sides": False}
    with pytest.raises(NoLegalRoundError, match="The best has a rematch"):
        repair(state, games, None, **options)
    done = repair(state, games, None, **options, allow_rematches=True)
    assert (done.kept, done.added) == ((over,), (Game(1, 2),))
    assert [finding.kind for finding in done.findings] == [Kind.REMATCH, Kind.FLOAT]


def test_a_published_game_that_breaks_a_rule_is_left_alone():
    state = event(4, wins((1, 2), (3, 4)), forbidden=(Forbidden(frozenset({3, 4})),))
    done = repair(state, [Game(1, 2), Game(3, 4)], None, present=range(1, 5), sides=False)
    assert (done.removed, done.added, done.reasons) == ((), (), {})


def test_a_new_game_gives_each_player_the_colour_that_is_due():
    state = event(4, wins((1, 2), (3, 4)))
    done = repair(state, [Game(3, 1), Game(2, 4)], None, present={1, 4}, sides=True)
    assert done.added == (Game(4, 1),)


def test_a_stranger_is_refused():
    with pytest.raises(PairingError, match="Player 9 is not in this event"):
        repair(event(2), [Game(1, 2)], None, present={1, 2, 9}, sides=False)

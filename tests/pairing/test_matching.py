from itertools import combinations
from random import Random

import pytest

from pairing.matching import MAX_WEIGHT_BITS, Arc, best_matching, cheapest_flow, heaviest_matching

PATH = [(0, 1, 1), (1, 2, 5), (2, 3, 1)]


def test_the_best_matching_puts_the_number_of_pairs_first_and_the_heaviest_does_not():
    assert best_matching(4, PATH) == {0: 1, 1: 0, 2: 3, 3: 2}
    assert heaviest_matching(4, PATH) == {1: 2, 2: 1}


def test_the_best_matching_refuses_a_weight_that_could_overflow():
    with pytest.raises(OverflowError):
        best_matching(2, [(0, 1, 1 << MAX_WEIGHT_BITS)])


def greatest_total(weights, vertices):
    if len(vertices) < 2:
        return 0
    first, *rest = vertices
    paired = (
        weights[first, b] + greatest_total(weights, [v for v in rest if v != b]) for b in rest
    )
    return max(greatest_total(weights, rest), *paired)


@pytest.mark.parametrize("bits", [MAX_WEIGHT_BITS, MAX_WEIGHT_BITS + 1, 400])
def test_the_last_bit_of_a_weight_counts_at_any_size(bits):
    chance = Random(bits)
    for _ in range(20):
        weights = {
            pair: (chance.randint(2, 3) << bits - 2) + chance.randrange(8)
            for pair in combinations(range(7), 2)
        }
        partners = heaviest_matching(7, [(*pair, weight) for pair, weight in weights.items()])
        total = sum(weights.get(pair, 0) for pair in partners.items())
        assert total == greatest_total(weights, range(7))


def test_a_flow_fills_the_cheaper_way_first_or_is_impossible():
    arcs = [Arc("a", "b", 1 << 200, 5), Arc("a", "b", (1 << 200) - 1, 2)]
    assert cheapest_flow({"a": 3, "b": -3}, arcs) == [1, 2]
    assert cheapest_flow({"a": 8, "b": -8}, arcs) is None

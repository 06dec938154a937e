import pytest

from pairing.desk import pair_with_fewest_rematches
from pairing.desk.field import seated
from tests.pairing.desk.judge import Judge, every_round, pairs_of, total
from tests.pairing.records import event, tangled_event, wins


@pytest.mark.parametrize("sides", [False, True])
@pytest.mark.parametrize("size", range(2, 11))
def test_the_round_breaks_the_rules_as_little_as_any(size, sides):
    ids = list(range(1, size + 1))
    for seed in range(25):
        state = tangled_event(seed, size, rounds=seed % (2 * size), groups=seed % 4)
        judge = Judge(state, ids, sides)

        def cost(one, other, judge=judge):
            points = judge.sixths
            if other is None:
                return *judge.faults(one, other), points[one], 0
            return *judge.faults(one, other), 0, (points[one] - points[other]) ** 2

        pairing = pair_with_fewest_rematches(state, seed, sides=sides)
        assert sorted(seated(pairing.games, pairing.bye)) == ids
        assert total(cost(*pair) for pair in pairs_of(pairing.games, pairing.bye)) == min(
            total(cost(*pair) for pair in pairs) for pairs in every_round(ids)
        )


def test_a_rematch_is_noted_and_has_the_colours_reversed():
    pairing = pair_with_fewest_rematches(event(2, wins((1, 2))), sides=True)
    assert [game[:2] for game in pairing.games] == [(2, 1)]
    assert pairing.reasons[1] == ("rematch: met in round 1", "float: are on 0 points and 1 point")


@pytest.mark.parametrize(("size", "bye"), [(0, None), (1, 1)])
def test_too_few_for_a_game_is_no_error(size, bye):
    pairing = pair_with_fewest_rematches(event(size), sides=False)
    assert (pairing.games, pairing.bye) == ((), bye)

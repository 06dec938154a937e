from random import Random

import pytest

from pairing.initial_order import place_for
from pairing.state import Player

FIELD = [
    Player(1, "Mei", 2400, "IM"),
    Player(2, "Ben", 2400, "FM"),
    Player(3, "Dev", 2000),
    Player(4, "Hiro"),
]


@pytest.mark.parametrize(
    ("newcomer", "number"),
    [
        (Player(9, "Zoe", 2401), 1),
        (Player(9, "Zoe", 2400, "GM"), 1),
        (Player(9, "Ana", 2400, "WGM"), 2),
        (Player(9, "Ana", 2400), 3),
        (Player(9, "Ana", 2400, "NM"), 3),
        (Player(9, "Ana", 2000), 3),
        (Player(9, "Dev", 2000), 4),
        (Player(9, "Ana"), 4),
        (Player(9, "Zoe", 0), 5),
    ],
)
def test_rating_then_title_then_name_give_the_number(newcomer, number):
    assert place_for(newcomer, FIELD) == number


def test_the_first_entrant_is_number_one():
    assert place_for(Player(1, "Ana"), []) == 1


def test_in_a_list_out_of_order_a_newcomer_passes_nobody_who_ranks_higher():
    field = [Player(1, "Ana", 1500), Player(2, "Ben", 2200), Player(3, "Cleo", 1400)]
    assert place_for(Player(4, "Dev", 2000), field) == 3


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_arrival_does_not_matter(seed):
    chance = Random(seed)
    titles = ["GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM", ""]
    ranked = [
        Player(0, name, rating, title)
        for rating in (2300, 1800, None)
        for title in titles
        for name in "ab"
    ]
    field = []
    for player in chance.sample(ranked, len(ranked)):
        field.insert(place_for(player, field) - 1, player)
    assert field == ranked

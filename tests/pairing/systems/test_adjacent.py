from pairing.state import Game
from pairing.systems.adjacent import Adjacent
from tests.pairing.records import event, wins, withdraw

SEVEN = event(7, wins((2, 1), (4, 3), (6, 5)))


def told(state, player):
    return [step.text for step in Adjacent().explain(state, player)]


def test_neighbours_meet_whatever_the_seed():
    for seed in range(5):
        assert Adjacent().pair(event(4), seed).games == (Game(1, 2), Game(3, 4))


def test_the_last_of_an_odd_group_meets_the_first_below_and_the_last_of_all_has_the_bye():
    pairing = Adjacent().pair(SEVEN)
    assert pairing.games == (Game(2, 4), Game(6, 1), Game(3, 5))
    assert pairing.bye == 7
    assert pairing.reasons == {6: ("paired down from 1-0",), 7: ("bye: last in the order",)}


def test_a_rematch_is_no_obstacle():
    assert Adjacent().pair(event(2, wins((2, 1)))).games == (Game(2, 1),)


def test_the_explanation_gives_the_places_in_the_line():
    assert told(SEVEN, 6) == ["Number 3 of 7, on 1 point.", "Meets number 4."]
    assert told(SEVEN, 1) == ["Number 4 of 7, on 0 points.", "Meets number 3."]
    assert told(SEVEN, 7) == ["Number 7 of 7, on 0 points.", "Left over."]
    assert told(withdraw(SEVEN, 7), 7) == ["Withdrawn, or sitting this round out."]

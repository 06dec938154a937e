from pairing.state import Game, Outcome, Player, Round, State


def test_before_a_round_only_those_who_were_in_its_pairing_are_present():
    players = (Player(1, withdrawn=True), *map(Player, range(2, 6)))
    second = Round((Game(1, 2),), {3: Outcome.ALLOCATED_BYE, 4: Outcome.HALF_BYE})
    before = State(players, (Round(), second)).before(2)
    assert before.rounds == (Round(),)
    assert [player.id for player in before.present()] == [1, 2, 3]
    assert before.booked_byes == {2: {4: Outcome.HALF_BYE, 5: Outcome.ABSENT}}

from pairing.desk import Kind, review
from pairing.state import Forbidden, Game, Result, Round
from tests.pairing.records import event, wins


def test_a_sound_round_has_no_findings():
    state = event(4, wins((1, 2), (4, 3)))
    assert review(state, [Game(4, 1), Game(2, 3)], None, sides=True) == []


def test_broken_rules_come_first_and_then_what_is_worth_knowing():
    rounds = wins((1, 2), (3, 4), bye=5), wins((1, 2), (5, 3), bye=4)
    state = event(5, *rounds, forbidden=(Forbidden(frozenset({1, 2})),))
    soft = [Forbidden(frozenset({3, 5})), Forbidden(frozenset({1, 2}), last_round=2)]
    findings = review(state, [Game(1, 2), Game(3, 5)], 4, sides=True, soft=soft)
    assert findings == [
        (Kind.REMATCH, (1, 2), "met in rounds 1 and 2"),
        (Kind.REMATCH, (3, 5), "met in round 2"),
        (Kind.KEPT_APART, (1, 2), "must be kept apart"),
        (Kind.SECOND_BYE, (4,), "has already had a bye or a win without playing"),
        (Kind.COLOUR_RULE, (1,), "must have Black, but has White"),
        (Kind.COLOUR_RULE, (2,), "must have White, but has Black"),
        (Kind.WISH_NOT_MET, (3, 5), "would rather not meet"),
        (Kind.FLOAT, (1, 2), "are on 2 points and 0 points"),
        (Kind.FLOAT, (3, 5), "are on 1 point and 2 points"),
        (Kind.BYE, (4,), "has the bye, on 1 point"),
    ]
    assert [finding.breaks_rule for finding in findings] == [True] * 6 + [False] * 4


def test_a_map_repeat_names_those_who_have_played_it():
    state = event(4, Round((Game(1, 2, Result.DRAW, map=7), Game(3, 4, Result.DRAW, map=8))))
    assert review(state, [Game(1, 3, map=8), Game(2, 4, map=9)], None, sides=False) == [
        (Kind.MAP_REPEAT, (3,), "has played this map before")
    ]


def test_a_forfeit_is_no_meeting_and_bars_the_bye_only_in_chess():
    state = event(3, Round((Game(1, 2, Result.FIRST_BY_FORFEIT),)))

    def broken(game, bye, sides):
        return [each.kind for each in review(state, [game], bye, sides=sides) if each.breaks_rule]

    assert broken(Game(1, 2), 3, sides=True) == broken(Game(2, 3), 1, sides=False) == []
    assert broken(Game(2, 3), 1, sides=True) == [Kind.SECOND_BYE]

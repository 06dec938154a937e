"""Why this pairing: the words, and that the rule they name is the one that decided."""

from pairing.acceleration import baku
from pairing.state import Forbidden
from pairing.systems.dutch import Dutch
from pairing.systems.dutch.alternatives import Alternatives, Loss
from pairing.systems.dutch.entrants import field_of
from tests.pairing.dutch import oracle
from tests.pairing.dutch.events import event, scrambled


def told(state, player, topic):
    return [
        (step.text, step.rule) for step in Dutch().explain(state, player) if step.topic == topic
    ]


def test_a_rematch_is_named_with_its_round():
    state = event(4, "1-3:= 4-2:=")
    text = "By rank, Player 1 would meet Player 3. But Player 1 met Player 3 in round 1."
    assert (
        told(state, 1, "Obvious opponent") == told(state, 3, "Obvious opponent") == [(text, "C1")]
    )


def test_a_forbidden_pair_is_put_down_to_the_arbiter():
    ((text, _),) = told(event(4, forbidden=(Forbidden(frozenset({1, 3})),)), 1, "Obvious opponent")
    assert text.endswith("the arbiter has forbidden a game between Player 1 and Player 3.")


def test_a_clash_of_colours_is_named():
    text = (
        "By rank, Player 1 would meet Player 3. Both are due Black. "
        "That would have left more players without the colour they are due."
    )
    assert told(event(8, "1-5:1 6-2:0 3-7:1 8-4:0"), 1, "Obvious opponent") == [(text, "C12")]


def test_a_downfloater_is_followed_through_both_brackets():
    steps = Dutch().explain(event(6, "1-4:1 5-2:0 3-6:1"), 3)
    assert [step.text for step in steps] == [
        "Player 3 is paired on 1 point.",
        "The bracket on 1 point has 3 players on that score.",
        "The bracket has an odd number of players, so Player 3 floats down.",
        "The bracket on 0 points has 3 players on that score, and Player 3, moved down from above.",
        "Player 3 meets Player 4, who floats up from 0 points.",
        "Player 3 is strongly due Black and Player 4 is strongly due White. "
        "Nothing stands in the way of that: Player 3 has Black.",
    ]


def test_the_bye_says_why_it_was_not_the_last_player():
    state = event(5, "1-3:1 4-2:0 5:Z")
    text = (
        "Player 5 ranks last and was first in line to be left over. "
        "That would have given the bye to someone who has played fewer games."
    )
    assert told(state, 4, "Left over") == [(text, "C9")]
    assert Dutch().explain(state, 4)[-1].topic == "Bye"


def test_the_bye_names_lower_players_who_may_not_have_it():
    ((text, _),) = told(event(3, "1:H 2:H 3:U", "1:H 2:H 3:Z", "1:H 2:H 3:Z"), 2, "Bye")
    assert text.endswith("Of those on a lower score, that rules out Player 3.")


def test_virtual_points_and_absence_are_mentioned():
    text = "Player 1 is paired on 1 point, of which 1 from acceleration."
    assert told(baku(event(8)), 1, "Score") == [(text, "C.04.7")]
    assert [step.topic for step in Dutch().explain(event(4, away=[2]), 2)] == ["Not paired"]


def best_by_brute_force(brute, people, score, wanted):
    below = tuple(person for person in brute.people if person.score < score)
    return min(
        (
            brute.quality(score, pairs, left)
            for floaters in range(len(people) + 1)
            for pairs, left in oracle.candidates(people, score, floaters)
            if wanted in [(a.id, b.id) for a, b in pairs]
            and brute.completes(left + below, brute.bye_scores[0])
            and (below or len(left) < 2)
        ),
        default=None,
    )


def test_the_criterion_that_kept_a_pair_apart_is_the_brute_force_one():
    verdicts = set()
    for state in (scrambled(seed, 5, 9) for seed in range(250)):
        brute = oracle.Oracle(state)
        if (expected := brute.brackets()) is None:
            continue
        round_, persons = Alternatives(field_of(state)), {p.id: p for p in brute.people}
        for index, (players, outlook, _) in enumerate(round_.brackets):
            people = tuple(persons[player.id] for player in players)
            for other in filter(players[0].can_meet, players[1:]):
                if other.score == outlook.score:
                    wanted = players[0].id, other.id
                    best = best_by_brute_force(brute, people, people[-1].score, wanted)
                    worse = [n for n in range(16) if best and best[n] != expected[index][2][n]]
                    verdict = worse[0] + 6 if worse else Loss.LATER if best else Loss.INCOMPLETE
                    assert round_.with_pair(index, (players[0], other)) == verdict
                    verdicts.add(verdict)
    assert verdicts >= {Loss.LATER, Loss.INCOMPLETE, 6, 8, 9, 12, 13, 14, 15}

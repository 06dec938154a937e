"""Two web processes and two workers, and several organisers who all press at once."""

import random
from functools import partial

from tests.support.days import PLAYERS, RESULTS, event_day, is_confirmed
from tests.support.sites import compose_services
from tests.tourney.builders import at_once

VOLLEYS = 25


def volley(day, chance):
    """Returns the results that were confirmed, each with its game."""
    rounds = day.rounds()
    presses = [partial(day.pair, len(rounds) + ahead) for ahead in (0, 1, 1)]
    results = []
    if rounds:
        games = [game for game, result in day.results(rounds[-1]).items() if result == "pending"]
        # Two judges enter each result, and do not agree.
        for game in games[: chance.choice([3, PLAYERS])]:
            results += [(game, result) for result in chance.sample(RESULTS, 2)]
        presses += [partial(day.repair, chance.randint(1, PLAYERS)) for _ in range(2)]
        if len(rounds) > 3 or chance.random() < 0.25:
            presses += [partial(day.cancel, rounds[-1])] * 2
    forms = [partial(day.http.send, day.result_form(*each)) for each in results]
    jobs = forms + presses
    shuffled = chance.sample(jobs, len(jobs))
    answers = dict(zip(shuffled, at_once(*shuffled), strict=True))
    assert {answer.status_code for answer in answers.values()} <= {200, 302}
    return [each for each, form in zip(results, forms, strict=True) if is_confirmed(answers[form])]


def test_pair_cancel_repair_and_results_at_once_keep_every_invariant():
    chance = random.Random(1)
    with event_day("server") as day:
        day.site.start("second worker", [*compose_services()["worker"]["command"], "-n", "second"])
        confirmed = []
        # However the races turn out, go on until each kind of press has won some.
        wins = ("round_paired", "round_cancelled", "round_repaired", "result_recorded")
        for number in range(4 * VOLLEYS):
            confirmed += volley(day, chance)
            day.check_rounds()
            if number >= VOLLEYS and min(map(day.logged, wins)) >= 3:
                break

        assert min(map(day.logged, wins)) >= 3
        stored = day.rows("SELECT id, result FROM tourney_game WHERE result <> 'pending'")
        assert sorted(confirmed) == sorted(stored)
        assert day.logged("result_recorded") == len(stored)
        day.check_mail()
        assert day.site.complaints() == []

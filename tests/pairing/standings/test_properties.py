from dataclasses import replace
from fractions import Fraction
from math import floor
from random import Random

import pytest

from pairing.standings import SCORERS, TIEBREAKS, KeizerRules, Method, Settings, build_by_id
from pairing.state import Round
from tests.pairing.standings.events import messy_event

CODES = ["DE", *TIEBREAKS, "SB/M1/P", "AOB/F", "KS/L-1", "ARO/M1", "PS/C2"]
HALF = Fraction(1, 2)


def settings_for(seed):
    rules = KeizerRules(frozen=seed % 3 == 0, halve_absences=seed % 2 == 0)
    return Settings(round_robin=seed % 5 == 0, bye_score=7, keizer=rules)


def shuffled(state, rng):
    def mixed(items):
        return tuple(rng.sample(list(items), len(items)))

    rounds = (Round(mixed(each.games), dict(mixed(each.byes.items()))) for each in state.rounds)
    return replace(state, players=mixed(state.players), rounds=tuple(rounds))


@pytest.mark.parametrize("scorer", SCORERS)
@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_the_input_changes_no_rank_and_no_value(seed, scorer):
    rng, state = Random(seed), messy_event(seed)
    codes = [code for code in rng.sample(CODES, len(CODES)) if code != "TPN"]

    def lines(state):
        table = build_by_id(state, scorer, codes, settings_for(seed))
        return {row.player.id: (row.rank, row.values) for row in table}

    assert lines(shuffled(state, rng)) == lines(state)


def recomputed(code, working):
    """What a reader gets from the terms, by the method that the working names."""
    terms = [term for term in working.terms if term.counts]
    total = sum(term.value for term in terms)
    if working.method is Method.SUM:
        return total
    whole = sum(term.out_of for term in terms) if working.method is Method.SHARE else len(terms)
    if not whole:
        return 0 if code.endswith("sos") else None
    if working.method is Method.ROUNDED_MEAN:
        return floor(total / whole + HALF)
    if code == "heroscape-sos":
        return Fraction(floor(1000 * total / whole + HALF), 1000)
    return max(total / whole, Fraction("0.33")) if code == "GW" else total / whole


@pytest.mark.parametrize("scorer", SCORERS)
@pytest.mark.parametrize("seed", range(40))
def test_every_working_adds_up_to_its_value(seed, scorer):
    table = build_by_id(messy_event(seed), scorer, CODES, settings_for(seed))
    for column, criterion in enumerate(table.criteria):
        for row in table:
            working = table.working(row.player.id, column)
            assert working.value == row.values[column]
            by_table = working.method in (Method.PERFORMANCE, Method.PLACE)
            if not by_table and criterion.id not in table.dropped:
                assert recomputed(criterion.id, working) == working.value, criterion.id

"""FIDE's tie-break checker, given the same generated events as TRF files."""

from dataclasses import replace
from fractions import Fraction

import pytest
from gacrux.tiebreakchecker import tiebreakchecker

from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.simulate import Recipe, simulate
from pairing.standings import POINT_PRESETS, Settings, build_by_id
from pairing.systems.keizer import Keizer
from pairing.systems.round_robin import RoundRobin

BUCHHOLZ = "BH BH/C1 BH/C2 BH/M1 BH/M2 BH/P BH/C1/P"
OTHERS = """
    SB SB/C1 SB/C2 SB/M1 SB/M2 SB/P SB/C1/P KS KS/L+1 KS/L-2 KS/L40 WIN WON BPG BWG PS PS/C1 PS/C2
    REP STD ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2 TPR PTP APRO APPO RTNG RTNG/R TPN TPN/R
"""
ANYWHERE = ["DE WIN DE", "DE/P", OTHERS]
# gacrux lets one Fore Buchholz disturb whatever follows it, so each has a run of its own.
SWISS = [*ANYWHERE, BUCHHOLZ, "FB", "FB/C1", "FB/C2", "FB/M1", "FB/M2", "FB/P"]
MISHAPS = {"forfeits": 0.12, "half_byes": 0.07, "withdrawals": 0.04}


@pytest.fixture
def gacrux(tmp_path, monkeypatch):
    def run(state, codes, *flags):
        source, output = tmp_path / "event.trf", tmp_path / "standings.txt"
        source.write_bytes(trf.write(EventFile(state=state)))
        files = ["-i", str(source), "-o", str(output), "-dT"]
        monkeypatch.setattr("sys.argv", ["gacrux", *files, *flags, "-t", "PTS", *codes.split()])
        tiebreakchecker().common_main()
        lines = [line.split("\t") for line in output.read_text().splitlines()[1:]]
        return {
            int(number): (int(rank), *(None if v == "-0" else Fraction(v) for v in values))
            for number, rank, *values in lines
        }

    return run


def ours(state, codes, after_round=None, **settings):
    table = build_by_id(
        state, "points", codes.split(), Settings(**settings), after_round=after_round
    )
    return {row.number: (row.rank, *row.values) for row in table}


def swiss(seed):
    points = POINT_PRESETS["3-1-0" if seed % 5 == 0 else "1-½-0"]
    recipe = Recipe(8 + seed % 19, 3 + seed % 6, late_entries=0.1, points=points, **MISHAPS)
    return simulate(Keizer(), recipe, seed)


@pytest.mark.parametrize("seed", range(30))
def test_swiss_standings_agree(gacrux, seed):
    state = swiss(seed)
    after = len(state.rounds) - (seed % 3 == 0)
    for codes in SWISS:
        assert ours(state, codes, after) == gacrux(state, codes, "-s", "-n", str(after)), codes


@pytest.mark.parametrize("code", ["AOB", "AOB/F", "AOB/P"])
@pytest.mark.parametrize("seed", range(10))
def test_average_buchholz_agrees_to_the_places_that_gacrux_keeps(gacrux, seed, code):
    state = swiss(seed)
    theirs = {number: line[2] for number, line in gacrux(state, code, "-s").items()}
    exact = {number: line[2] for number, line in ours(state, code).items()}
    assert exact == pytest.approx(theirs, abs=0.0051)


@pytest.mark.parametrize("seed", range(14))
def test_round_robin_standings_agree(gacrux, seed):
    system, size = RoundRobin(cycles=1 + seed % 2), 4 + seed % 7
    state = simulate(system, Recipe(size, system.round_count(size), **MISHAPS), seed)
    for codes in ANYWHERE:
        assert ours(state, codes, round_robin=True) == gacrux(state, codes, "-p"), codes


@pytest.mark.parametrize("seed", range(5))
def test_stand_in_ratings_agree(gacrux, seed):
    state = swiss(seed)
    players = tuple(p._replace(rating=None) if p.id % 3 else p for p in state.players)
    state = replace(state, players=players)
    codes = " ".join(f"{code}/U1400" for code in ["ARO", "TPR", "PTP", "APRO", "APPO", "RTNG"])
    assert ours(state, codes) == gacrux(state, codes, "-s")

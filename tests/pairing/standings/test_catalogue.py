import pytest

from pairing.errors import PairingError
from pairing.standings import (
    DEFAULT_TIEBREAKS,
    SCORERS,
    TIEBREAKS,
    Settings,
    build_by_id,
    tiebreak_named,
)
from tests.pairing.standings.events import event

LONG_IDS = """
    buchholz BH  buchholz-cut1 BH/C1  buchholz-cut2 BH/C2  buchholz-median BH/M1
    buchholz-median2 BH/M2  fore-buchholz FB  avg-opponent-buchholz AOB  sonneborn-berger SB
    koya KS  direct-encounter DE  win WIN  wins WON  games-played games-played  black-games BPG
    black-wins BWG  progressive PS  rounds-played REP  standard-points STD  pairing-number TPN
    aro ARO  performance-rating TPR  performance-points PTP  avg-opponent-tpr APRO
    avg-opponent-ptp APPO  player-rating RTNG
"""


def test_the_long_ids_name_the_same_tie_breaks_as_the_codes():
    words = LONG_IDS.split()
    assert [tiebreak_named(name) for name in words[::2]] == [TIEBREAKS[c] for c in words[1::2]]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" bh/c1 ", "BH/C1"),
        ("BH-C1", "BH/C1"),
        ("SB/P/C2", "SB/C2/P"),
        ("buchholz-cut1/p", "BH/C1/P"),
        ("ARO/U1400/R/M1", "ARO/M1/U1400/R"),
        ("KS/L-2", "KS/L-2"),
        ("omw%", "OMW"),
    ],
)
def test_a_code_resolves_however_it_is_spelt(typed, code):
    assert tiebreak_named(typed).id == code


def test_a_modified_tie_break_describes_itself():
    assert tiebreak_named("BH/C2/P")[1:4] == (
        "Buchholz, cut 2, forfeits as played",
        "BH/C2/P",
        "The sum of your opponents' scores, without the 2 least significant, "
        "counting forfeits as games played.",
    )


@pytest.mark.parametrize(
    ("scorer", "code", "message"),
    [
        ("points", "bucholz", "There is no tie-break called “bucholz”. Did you mean “buchholz”?"),
        ("kiezer", "BH", "There is no scorer called “kiezer”. Did you mean “keizer”?"),
        ("points", "WIN/C1", "Wins has no modifier “/C1”. It takes /R."),
        ("points", "BH/", "Buchholz has no modifier “/”. It takes /C1, /M1, /P, /R."),
        ("points", "BH/C1/M1", "The modifiers in “BH/C1/M1” repeat or clash."),
    ],
)
def test_a_mistaken_id_says_what_would_be_right(scorer, code, message):
    with pytest.raises(PairingError) as error:
        build_by_id(event(2), scorer, [code])
    assert str(error.value) == message


def test_every_entry_has_a_name_and_a_heading_of_its_own_and_one_sentence():
    entries = {*SCORERS.values(), *TIEBREAKS.values()}
    assert len({e.name for e in entries}) == len({e.heading for e in entries}) == len(entries)
    assert [e.id for e in entries if e.summary[-1] != "." or ". " in e.summary] == []
    assert [tiebreak_named(code) for code in TIEBREAKS] == list(TIEBREAKS.values())


@pytest.mark.parametrize("kind", DEFAULT_TIEBREAKS)
def test_the_default_lists_apply_to_their_events_even_without_ratings(kind):
    settings = Settings(round_robin=kind == "round-robin")
    assert build_by_id(event(4), "points", DEFAULT_TIEBREAKS[kind], settings).dropped == {}


def test_only_the_buchholz_family_is_refused_in_a_round_robin():
    state, settings = event(2, ratings=[1500, 1400]), Settings(round_robin=True)
    refused = {code.split("/")[0] for code, t in TIEBREAKS.items() if t.obstacle(state, settings)}
    assert refused == {"BH", "FB", "AOB"}


def test_ratings_are_refused_while_someone_is_unrated_unless_there_is_a_stand_in():
    state = event(2, ratings=[1500])
    assert TIEBREAKS["TPR"].obstacle(state) == (
        "Performance rating cannot apply while 1 player has no rating, "
        "unless a stand-in rating is set."
    )
    assert TIEBREAKS["TPR"].obstacle(state, Settings(stand_in_rating=1400)) is None
    assert tiebreak_named("TPR/U1400").obstacle(state) is None

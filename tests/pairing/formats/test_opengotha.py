from datetime import date
from random import Random

import pytest

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats import aga_results, egf, opengotha, read_event, tde
from pairing.state import Game, Outcome, Player, Result, Round
from pairing.systems import system_named
from tests.pairing.go.events import mangled


def xml(criteria="MMS SOSM-1 SOSW RATING Rank"):
    placement = "".join(
        f'<PlacementCriterion name="{name}" number="{number}"/>'
        for number, name in enumerate(criteria.split(), 1)
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<Tournament><Players>
<Player name="Van Dam" firstName="Zoé" rank="5D" rating="2480" club="Amst" country="NL"
 egfPin="12345678" agaId="77" smmsCorrection="1" participating="1110"/>
<Player name="O_Neil" firstName="Bob" rank="3K" participating="1100"/>
<Player name="Roe" firstName="Cy" rank="25K" participating="1111"/>
</Players><Games>
<Game whitePlayer="VANDAMZOÉ" blackPlayer="O_NEILBOB" handicap="2" roundNumber="1"
 result="RESULT_BLACKWINS"/>
<Game whitePlayer="O_NEILBOB" blackPlayer="VANDAMZOÉ" roundNumber="2"
 result="RESULT_WHITEWINS_BYDEF"/>
</Games><ByePlayers><ByePlayer player="ROECY" roundNumber="1"/></ByePlayers>
<TournamentParameterSet>
<GeneralParameterSet name="Open" location="Delft" beginDate="2025-04-05" numberOfRounds="4"
 komi="6.5" genMMBar="2D" genMMFloor="15K" genMMS2ValueBye="2" genRoundDownNBWMMS="false">
<Categories><Category number="1" lowerLimit="1D"/></Categories></GeneralParameterSet>
<HandicapParameterSet hdCeiling="5" hdBasedOnMMS="false"/>
<PairingParameterSet paiMaSeedSystem1="SPLITANDSLIP"/>
<PlacementCriteria>{placement}</PlacementCriteria>
</TournamentParameterSet>
<TeamTournamentParameterSet><PlacementCriterion name="BDW" number="1"/></TeamTournamentParameterSet>
</Tournament>"""


def test_players_games_and_settings_are_read():
    file = read_event("event", xml().encode())
    zoe = Player(1, "Van Dam, Zoé", 2480, federation="NL", member_id="77", rank="5d", club="Amst")
    assert file.state.players == (
        zoe._replace(start_score=32, pin="12345678"),
        Player(2, "O_Neil, Bob", withdrawn=True, rank="3k", start_score=27),
        Player(3, "Roe, Cy", rank="25k", start_score=15),
    )
    assert file.state.rounds == (
        Round((Game(1, 2, Result.SECOND_WINS, handicap=2, komi=0.5),), {3: Outcome.ALLOCATED_BYE}),
        Round((Game(2, 1, Result.FIRST_BY_FORFEIT, komi=6.5),), {3: Outcome.ZERO_BYE}),
    )
    assert file.state.booked_byes == {4: {1: Outcome.ABSENT}}
    assert (file.name, file.city, file.start_date) == ("Open", "Delft", date(2025, 4, 5))
    assert (file.scorer, file.tiebreaks) == ("MMS", ("SOS-1", "SOS/W", "go-rating", "go-rank"))
    assert (file.bands, file.warnings) == ((("9d", "1d"), ("1k", "30k")), ())
    options = {
        "rounding": "none",
        "max_handicap": 5,
        "handicap_by": "rank",
        "early_seeding": "slide",
    }
    assert options.items() <= file.system_options.items()


def test_a_criterion_that_we_lack_is_named_and_the_file_still_opens():
    file = opengotha.read(xml("CAT NBW EXT SOSW NULL").encode())
    assert (file.scorer, file.tiebreaks, file.system_options["swiss"]) == ("NBW", ("SOS",), True)
    assert file.warnings == (
        "The file ranks by CAT before the score, but Tourney ranks by the score first.",
        "Tourney lacks the criterion EXT in such an event.",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_byte_order_mark_or_another_encoding_changes_nothing(encoding):
    assert read_event("a.trf", xml().encode(encoding)) == opengotha.read(xml().encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"3K"', '"3X"', "Line 5: Player has “3X” as its rank, not a rank."),
        ('"ROECY"', '"X"', "Line 12: ByePlayer has “X” as its player, not a player in the file."),
        ('"ROECY"', '"O_NEILBOB"', "Line 12: O_NEILBOB is in round 1 twice."),
        ("</Players>", "", "Line 22: This is not sound XML: mismatched tag."),
        ("<Tournament>", "<html>", "This is not an OpenGotha file: it starts with <html>."),
        (
            "<Tournament>",
            '<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><Tournament>&b;',
            "An OpenGotha file has no DOCTYPE or entities, and this one does.",
        ),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(FileFormatError) as error:
        opengotha.read(xml().replace(old, new).encode())
    assert str(error.value) == message


@pytest.mark.parametrize(("piece", "times"), [(b"<a>", 20), (b"<a/>", 300_000), (b" ", 30_000_000)])
def test_a_file_past_a_limit_is_refused(piece, times):
    with pytest.raises(TooLargeError):
        opengotha.read(b"<Tournament>" + piece * times)


@pytest.mark.parametrize("seed", range(10))
def test_a_mangled_file_gives_a_clear_error_or_an_event_that_works(seed):
    rng = Random(seed)
    for _ in range(60):
        try:
            file = opengotha.read(mangled(xml().encode(), rng))
        except FileFormatError:
            continue
        system_named(file.system, **file.system_options).pair(file.state)
        for write in (egf.write, aga_results.write, tde.write_register):
            assert write(file).data.endswith(b"\n")

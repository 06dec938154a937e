from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random

import msgspec
import pytest

from pairing.errors import FileFormatError, PairingError, TooLargeError
from pairing.formats import read_event, tde
from pairing.formats.event_file import EventFile
from pairing.history import history_of
from pairing.standings import Settings, build_by_id
from pairing.state import Game, Outcome, Player, Result, Round, State
from pairing.systems import system_named
from tests.pairing.go.events import go_file, mangled, random_file

REGISTER = """\
## TOURNEY Café Open
## rules Japanese
## ROUNDS 4 # four
## DATE 2025/04/05-2025/04/06
## BAND_BREAKS 1 -2
## NOEARLY
## DROP_3 tmp2 3
# Doors at nine

USA001 Lee, Ann      2.34567 CLUB=NYC Paid=yes  # 12/31/2025 NY
TMP2   Müller, Bob   1k      bye
3      Van Dam, Cy   0.0     # drop2
4      Roe, Dee      3p      DROP
"""
ROUND = "## 1\nUSA1 tmp02 B 2 0 # close\n# BYE: 3\n"


def read(register=REGISTER, *rounds):
    siblings = {f"{n}.tde": text.encode() for n, text in enumerate(rounds, 1)}
    return tde.read(register.encode(), siblings)


def reread(file):
    files = {name: each.data for name, each in tde.write(file).items()}
    return read_event(tde.REGISTER, files[tde.REGISTER], files)


def test_directives_and_flags_take_effect():
    file = read(REGISTER, ROUND)
    assert file.state == State(
        (
            Player(1, "Lee, Ann", 2184, member_id="1", rank="2d", club="NYC", start_score=31),
            Player(
                2, "Müller, Bob", member_id="TMP2", rank="1k", start_score=29, bye_volunteer=True
            ),
            Player(3, "Van Dam, Cy", member_id="3", start_score=10),
            Player(4, "Roe, Dee", member_id="4", withdrawn=True, rank="3p", start_score=33),
        ),
        (Round((Game(1, 2, Result.SECOND_WINS, handicap=2, komi=0),), {3: Outcome.ALLOCATED_BYE}),),
        total_rounds=4,
        booked_byes={2: {3: Outcome.ABSENT}, 3: {2: Outcome.ABSENT, 3: Outcome.ABSENT}},
    )
    assert (file.name, file.game, file.scorer, file.warnings) == ("Café Open", "go", "MMS", ())
    assert (file.start_date, file.end_date) == (date(2025, 4, 5), date(2025, 4, 6))
    assert file.bands == (("9d", "1d"), ("1k", "2k"), ("3k", "30k"))
    assert file.system_options["komi"] == 6.5


@pytest.mark.parametrize(("value", "stones"), [("MAX", 6), ("min", 0)])
def test_handicaps_are_full_or_none(value, stones):
    file = read(f"## HANDICAPS {value}\n1 Lee 6d\n2 Roe 1k\n")
    (game,) = system_named(file.system, **file.system_options).pair(file.state).games
    assert game.handicap == stones


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_line_end_and_name_gives_the_same_event(encoding, end):
    assert read_event("players.txt", REGISTER.replace("\n", end).encode(encoding)) == read()


def test_all_errors_come_together_with_file_and_line():
    with pytest.raises(FileFormatError) as error:
        read("1 Lee 4k DROP0\n## ROUNDS many\nusa01 Roe 3k\n")
    assert str(error.value).splitlines() == [
        "register.tde, line 1: DROP needs a number from 1 to 200, not “0”.",
        "register.tde, line 2: ROUNDS needs a number from 1 to 200, not “many”.",
        "register.tde, line 3: The id USA1 is already used on line 1.",
    ]


def test_reading_stops_after_a_thousand_errors():
    with pytest.raises(FileFormatError) as error:
        read("nonsense\n" * 5000)
    assert str(error.value.errors[-1]).endswith("line 1000: There are too many errors to read on.")


def test_errors_in_round_files_name_those_files():
    with pytest.raises(FileFormatError) as error:
        read(REGISTER, "1 9 w 0 7\n1 3 x 0 7\n", "1 3 w 0 7\n4 1 w 0 7\n1 3 w\n")
    assert str(error.value).splitlines() == [
        "1.tde, line 1: USA9 is not in the register.",
        "1.tde, line 2: The result must be w, b or ?, not “x”.",
        "2.tde, line 2: Black already plays on line 1.",
        "2.tde, line 3: A game needs five fields: White, Black, result, handicap and komi.",
    ]


def test_a_missing_round_file_is_named():
    with pytest.raises(FileFormatError, match=r"1\.tde is missing"):
        tde.read(REGISTER.encode(), {"2.tde": ROUND.encode()})


def test_the_only_player_left_over_had_the_bye():
    file = read(REGISTER, "1 TMP2 w 0 7\n")
    assert file.state.rounds[0].byes == {3: Outcome.ALLOCATED_BYE}
    assert file.warnings[0].startswith("1.tde: Van Dam, Cy alone has no game")


def test_a_late_entry_is_given_no_byes():
    file = read("1 Lee 1k\n2 Roe 2k\n3 Kim 3k\n", "1 2 w 0 7", "2 1 w 0 7")
    assert ([round_.byes for round_ in file.state.rounds], file.warnings) == ([{}, {}], ())


def test_writing_back_changes_nothing_even_after_a_trip_through_json():
    text = msgspec.json.encode(read(REGISTER, ROUND), enc_hook=str)
    file = msgspec.json.decode(text, type=EventFile, dec_hook=lambda kind, value: kind(value))
    assert tde.write_register(file) == (REGISTER.encode(), ())
    assert tde.write_round(file, 1) == (
        b"## 1\nUSA1 tmp02 B 2 0 # close\n# BYE: USA3\n# DROP: USA4\n",
        (),
    )


def test_an_edit_rewrites_only_its_line_and_keeps_unknown_flags_and_the_comment():
    file = read()
    ann, bob, cy, _ = file.state.players
    players = (ann._replace(club="Go Club"), bob, cy, Player(77, "Eve", rank="9k"))
    state = replace(file.state, players=players, booked_byes={3: {2: Outcome.ABSENT}})
    lines = tde.write_register(replace(file, state=state, name="Open")).data.decode().splitlines()
    assert [line for line in lines if line not in REGISTER.splitlines()] == [
        "## TOURNEY Open",
        "## DROP_3 tmp2",
        "USA1 Lee, Ann 2.34567 CLUB=Go_Club PAID=yes # 12/31/2025 NY",
        "USA3 Van Dam, Cy 0.0",
        "TMP1 Eve 9k",
    ]
    assert len(lines) == len(REGISTER.splitlines())


@pytest.mark.parametrize(
    "name", ["Player 12", "a\n## ROUNDS 9", "x # y=z", "3 dan", ",", "", "0 k"]
)
def test_a_name_stays_a_name_and_a_change_to_it_is_reported(name):
    file = go_file(State((Player(5, name, rank="4k"),)))
    (player,) = reread(file).state.players
    assert (player.rank, player.member_id) == ("4k", "TMP1")
    assert tde.write_register(file).warnings == (
        f"The name “{name or 'Player 5'}” is written as “{player.name}”.",
    )


@pytest.mark.parametrize("seed", range(40))
def test_an_event_keeps_all_that_the_files_can_hold_and_the_rest_is_named(seed):
    file = random_file(seed)
    again = reread(file)
    numbers = {player.id: number for number, player in enumerate(file.state.players, 1)}
    assert again.state.players == tuple(p._replace(id=numbers[p.id]) for p in file.state.players)
    for field in (
        "name",
        "rules",
        "bands",
        "start_date",
        "end_date",
        "tiebreaks",
        "system_options",
    ):
        assert getattr(again, field) == getattr(file, field)
    for number, round_ in enumerate(file.state.rounds, 1):
        held = (Result.FIRST_WINS, Result.SECOND_WINS)
        games = tuple(
            game._replace(
                first=numbers[game.first],
                second=numbers[game.second],
                result=game.result if game.result in held else Result.PENDING,
            )
            for game in round_.games
        )
        byes = {numbers[player]: bye for player, bye in round_.byes.items()}
        assert again.state.rounds[number - 1] == Round(games, byes)
        lost = sum(game.result is Result.PENDING for game in games)
        assert len(tde.write_round(file, number).warnings) == lost
    assert tde.write_register(again) == tde.write_register(file)


@pytest.mark.parametrize("seed", range(10))
def test_mangled_files_give_a_clear_error_or_an_event_that_works(seed):
    rng = Random(seed)
    for _ in range(40):
        files = {tde.REGISTER: REGISTER.encode(), "1.tde": ROUND.encode()}
        name = rng.choice([*files])
        files[name] = mangled(files[name], rng)
        try:
            file = tde.read(files[tde.REGISTER], files)
        except FileFormatError:
            continue
        assert history_of(reread(file).state) == history_of(file.state)
        assert reread(file).state.players == file.state.players
        build_by_id(file.state, file.scorer, file.tiebreaks, Settings(go=file.system_options))
        with suppress(PairingError):
            system_named(file.system, **file.system_options).pair(file.state)


@pytest.mark.parametrize(
    ("data", "siblings", "limit"),
    [
        (b" " * (tde.MAX_BYTES + 1), {}, "3 MB"),
        (b"#\n" * 50_001, {}, "50,000 lines"),
        (b"".join(b"%d Lee 4k\n" % n for n in range(10_000)), {}, "9,999 players"),
        (b"1 Lee 4k", {f"{n}.tde": b"" for n in range(1, 202)}, "200 rounds"),
    ],
    ids=["bytes", "lines", "players", "rounds"],
)
def test_a_file_past_a_limit_is_refused(data, siblings, limit):
    with pytest.raises(TooLargeError, match=limit):
        tde.read(data, siblings)

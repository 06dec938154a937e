import pytest
from django.core.management import call_command

from pairing.formats import tde, trf
from pairing.history import history_of
from pairing.state import Result
from tests.pairing.formats.test_opengotha import xml
from tests.support.archives import files_in
from tests.tourney.builders import add, fresh, new_event, organiser, pair, play, player, record
from tests.tourney.files.events import REGISTER, ROUND_ONE, confirm, go_event, imported, upload
from tests.tourney.pages import press, submit, text, url
from tourney.actions import bracket, results
from tourney.actions.events import finish_event
from tourney.actions.players import change_player
from tourney.models import Event
from tourney.queries.state import state_of

BOTH = {"register.tde": REGISTER, "1.tde": ROUND_ONE}


def export(desk, event, kind):
    return desk.get(url("desk:export", event, kind))


def test_directives_and_flags_take_effect(desk):
    event = imported(desk, {"register.tde": REGISTER})
    assert (event.name, event.total_rounds, str(event.starts_at.date())) == (
        "Spring Open",
        4,
        "2025-04-05",
    )
    assert event.bands == [["9d", "1d"], ["1k", "5k"], ["6k", "30k"]]
    assert event.tiebreaks == ["SOS", "SOSOS"]
    assert not player(event, "Ito, Eri").is_active

    play(event)
    second = pair(event)
    assert second.bye.name == "Roe, Cy"
    assert not second.games.of(player(event, "Van Dam, Bob")).exists()


def test_a_register_and_its_round_files_are_written_back_as_they_came(desk):
    files = files_in(export(desk, imported(desk, BOTH), "tde").content)
    assert {name: data.decode() for name, data in files.items()} == BOTH


@pytest.mark.parametrize(
    "top",
    [
        "",
        "## DATE the first weekend of May\n",
        "## DATE 2099/05/01 2099/05/02\n",
        "## PAIR ROUND_ROBIN\n",
        "## HANDICAPS MIN\n## RULES Japanese\n## BANDS 2\n",
        "## OPTION bar 2k\n## TIEBREAKS SODOS DC\n",
        "## DROP_ALL USA2\n## BYE_CANDIDATES USA1\n",
    ],
)
def test_no_line_of_a_register_is_lost(desk, top):
    register = f"{top}USA1 Lee, Ann 35k\nUSA2 Roe, Cy 3d\nAB12 Ito, Eri -7.123\n"
    written = export(desk, imported(desk, {"register.tde": register}), "register").text
    assert written.endswith(register)


def test_play_and_edits_change_only_their_own_lines(desk):
    event = imported(desk, BOTH)
    play(event)
    change_player(player(event, "Lee, Ann"), {"club": "Hub"}, by=organiser())
    add(event, "Kim, Gus", go_rank="6k")

    files = files_in(export(desk, event, "tde").content)
    lines = files["register.tde"].decode().splitlines()
    assert [" ".join(line.split()) for line in lines if line not in REGISTER.splitlines()] == [
        "USA1001 Lee, Ann 2.35 CLUB=Hub PAID=yes # expires 12/31/2026",
        "TMP2 Kim, Gus 6k",
    ]
    again = tde.read(files["register.tde"], files).state
    assert history_of(again) == history_of(state_of(fresh(event)))


def test_a_round_robin_gets_as_many_rounds_as_its_field_needs(desk):
    players = "".join(f"USA{n} Lee{n}, Ann {n}k\n" for n in range(1, 9))
    assert imported(desk, {"register.tde": f"## PAIR ROUND_ROBIN\n{players}"}).total_rounds == 7


def test_the_empty_file_of_a_round_to_come_does_no_harm(desk):
    assert imported(desk, BOTH | {"2.tde": ""}).rounds_paired == 1


def test_every_error_of_a_register_is_shown_with_its_file_and_line(desk):
    page = upload(desk, {"register.tde": "USA1 Lee, Ann 3k\nusa01 Roe, Cy 4k\nUSA3 Ito, Eri\n"})
    errors = page.context["form"].errors["file"]
    assert [each.partition(":")[0] for each in errors] == [
        f"register.tde, line {n}" for n in (2, 3)
    ]
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("entries.csv", "Name,Rating\nAnn,1800\n", "import the list under Players"),
        ("entries.xlsx", b"PK\x03\x04\x00\x81", "import the list under Players"),
        ("cup.zip", b"PK\x03\x04\x00\x81", "Unpack the zip file"),
    ],
)
def test_another_kind_of_file_is_told_where_it_belongs(desk, name, content, advice):
    assert advice in text(upload(desk, {name: content}))


def test_an_opengotha_file_brings_its_settings_and_names_what_is_lacking(desk):
    preview = upload(desk, {"open.xml": xml("MMS EXT SOSM RATING").encode("utf-8-sig")})
    assert "Tourney lacks the criterion EXT" in text(preview)
    confirm(desk, preview)
    event = Event.objects.get()
    assert (event.scorer, event.tiebreaks) == ("MMS", ["SOS", "go-rating"])
    assert (event.system_options["bar"], event.system_options["komi"]) == ("2d", 6.5)
    assert player(event, "Van Dam, Zoé").start_score == 32
    assert pair(event).number == 3


def test_settings_that_only_a_file_can_bring_survive_the_settings_page(desk):
    top = "## OPTION bar 1p\n## OPTION floor 35k\n## OPTION handicap_reduction -1\n"
    event = imported(desk, BOTH | {"register.tde": f"{top}## OPTION komi 2.75\n{REGISTER}"})
    assert "The settings are saved." in text(
        press(desk, url("desk:pairing", event), "Save options")
    )
    assert (fresh(event).system_options, fresh(event).bands) == (event.system_options, event.bands)


def test_the_command_reads_the_round_files_beside_a_register(tmp_path):
    for name, content in BOTH.items():
        (tmp_path / name).write_text(content)
    call_command("import_event", tmp_path / "register.tde")
    assert Event.objects.get().current_round.games.count() == 3


def test_long_accented_and_underscored_names_reach_every_report(desk):
    event = imported(desk, BOTH)
    long_name = f"{'Wolfeschlegel' * 5}, Žofie"
    submit(desk, url("desk:player", event, 1), name=long_name, pin="12345678")

    table = export(desk, event, "egf").wsgi_request.path + "?anyway"
    lines = desk.get(table).content.decode("ascii").splitlines()
    assert next(line for line in lines if "Zofie" in line).endswith("|12345678")
    assert [name for name in ("Van_Dam Bob", "O_Neil Zoe") if name not in "\n".join(lines)] == []
    report = desk.get(url("desk:export", event, "aga") + "?anyway").text
    assert long_name in report
    assert "O_Neil, Zoë" in report


@pytest.mark.parametrize("kind", ["aga", "egf", "tde"])
def test_an_export_names_the_games_that_it_cannot_hold(desk, kind):
    event = go_event("1k 1k 9k 9k")
    forfeited, played = pair(event).games.with_players()
    record(forfeited, Result.FIRST_BY_FORFEIT)
    record(played)

    page = text(export(desk, event, kind))
    assert f"Round 1: {forfeited.first} against {forfeited.second} is a forfeit" in page
    assert f"{played.first} against" not in page
    assert "attachment" in desk.get(url("desk:export", event, kind) + "?anyway").headers.get(
        "Content-Disposition"
    )


def test_what_a_report_lacks_can_be_filled_in_after_the_event(desk):
    event = imported(desk, {"register.tde": "USA1 Lee, Ann 3k\nUSA2 Roe, Cy 3k\n"})
    play(event)
    finish_event(event, by=organiser())
    assert "does not give: its place, rules." in text(export(desk, event, "aga"))

    submit(desk, url("desk:report_details", event), city="Reno", federation="US", rules="AGA")
    report = export(desk, event, "aga").text
    assert report.startswith("TOURNEY register, Reno\n")
    assert "rules=AGA" in report
    assert "; PC[US,Reno]" in export(desk, event, "egf").text


def test_the_details_of_a_chess_event_head_its_trf(desk):
    event = new_event("chess")
    submit(desk, url("desk:report_details", event), city="Oslo", arbiter="Berg, Åse")
    file = trf.read(export(desk, event, "trf").content)
    assert (file.city, file.arbiter) == ("Oslo", "Berg, Åse")


def test_an_export_names_provisional_results(desk):
    event = go_event("1k 1k")
    results.assume_draws(pair(event), by=organiser())
    game = fresh(event).current_round.games.get()
    warning = f"the result of {game.first} against {game.second} is only provisional."
    assert warning in text(export(desk, event, "egf"))


def test_an_export_names_the_games_of_a_bracket(desk):
    event = go_event("1k 1k 9k 9k")
    play(event)
    bracket.make_cut(event, top=2, by=organiser())
    game = bracket.start_games(event, by=organiser()).games.get()
    assert f"{game.first} against {game.second} is in the bracket" in text(
        export(desk, event, "aga")
    )

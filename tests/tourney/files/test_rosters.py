import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from python_calamine import CalamineWorkbook

from tests.support.archives import workbook
from tests.tourney.builders import add, fresh, mailed, new_event, play, player
from tests.tourney.files.events import go_event, imported
from tests.tourney.pages import press, submit, text, url
from tourney import rosters

CLEAN = "Name,Email,Rating\nJosé Núñez,jose@example.org,1800\nAnn Lee,ann@example.org,2105\n"
PLAYERS = [("Ann Lee", "ann@example.org", 2105), ("José Núñez", "jose@example.org", 1800)]
MEMBERS = (
    "Lee, Ann\t1001\tFull\t2.35\t12/31/2026\tNYGC\tNY\n"
    "Müller, Zoë\t77\tYouth\t-14.2\t4/5/2026\t\tCA\n"
)


def preview(desk, event, content):
    """Text is pasted, and bytes are a file."""
    is_text = isinstance(content, str)
    data = {"pasted": content} if is_text else {"file": SimpleUploadedFile("list", content)}
    return desk.post(url("desk:roster", event), data, follow=True)


def stored(event, *columns):
    return list(event.players.values_list(*columns or ("name", "email", "rating")))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.upper().encode("utf-16"),
        f"Spring Open 2030\n\n{CLEAN}".replace("\nAnn", "\n,,\n\nAnn").encode("utf-8-sig"),
        CLEAN.replace("José Núñez", '"Núñez, José"').replace("1800", "1800.0").encode(),
        CLEAN.replace("Name,Email,Rating", "sep=,").encode(),
        CLEAN.replace("Name,Email,Rating", "Spring Open\n").encode(),
        workbook([["Spring Open"], [], ["Player", "E-mail", "Elo"], *reversed(PLAYERS)]),
    ],
    ids=range(9),
)
def test_a_list_as_people_save_it_gives_the_same_players(desk, content):
    event = new_event("chess", 0)
    page = preview(desk, event, content)
    assert "2 new players" in text(page)
    assert "left out" not in text(page)
    assert stored(event) == []

    assert "Added 2 players." in text(press(desk, page, "Add 2 players"))
    assert stored(event) == PLAYERS


def report(desk, event, kind):
    return desk.get(url("desk:export", event, kind), {"anyway": ""}).content.decode()


@pytest.mark.parametrize(
    ("game", "kind", "written"),
    [
        ("chess", "trf", "Diaz Mora, Eva"),
        ("go", "aga", "Diaz Mora, Eva"),
        ("go", "register", "Diaz Mora, Eva"),
        ("go", "egf", "Diaz_Mora Eva"),
    ],
)
def test_a_surname_of_two_words_reaches_the_rating_report(desk, game, kind, written):
    event = new_event(game, 0)
    page = preview(desk, event, "First name,Last name,Rank\nEva,Diaz Mora,3k\nAnn,Lee,4k\n")
    press(desk, page, "Add 2 players")
    play(event)
    assert sorted(stored(event, "name")) == [("Ann Lee",), ("Eva Diaz Mora",)]
    assert written in report(desk, event, kind)


def test_the_organiser_marks_a_surname_that_comes_first(desk):
    event = new_event("go", 0)
    for name in ("Wang Hao", "Ann Lee"):
        add(event, name, email="", go_rank="3k")
    play(event)
    path = url("desk:player", event, player(event, "Wang Hao").entry)
    assert "Give a part of the name" in text(submit(desk, path, surname="Wong"))
    assert "Wang Hao is saved." in text(submit(desk, path, surname="Wang"))
    assert "Wang, Hao" in report(desk, event, "aga")


def test_the_organiser_changes_what_a_column_holds(desk):
    event = new_event("chess", 0)
    path = preview(desk, event, "Name,Rating,Blitz\nAnn Lee,1800,1650\n").wsgi_request.path
    twice = {"column-0": "name", "column-1": "rating", "column-2": "rating", "encoding": ""}
    page = desk.get(path, twice)
    assert "Two columns are both marked as “Rating”." in text(page)
    assert desk.post(page.wsgi_request.get_full_path()).status_code == 200

    press(desk, desk.get(path, twice | {"column-1": ""}), "Add 1 player")
    assert stored(event) == [("Ann Lee", "", 1650)]


def test_the_organiser_names_another_encoding(desk):
    event = new_event("chess", 0)
    path = preview(desk, event, "Name\nŁukasz Żak\n".encode("cp1250")).wsgi_request.path
    press(desk, desk.get(path, {"column-0": "name", "encoding": "cp1250"}), "Add 1 player")
    assert stored(event, "name") == [("Łukasz Żak",)]


@pytest.mark.parametrize(
    ("game", "row", "error"),
    [
        ("chess", "Bo,bo@,", "“bo@” is not an email address."),
        ("chess", "Bo,bø@example.org,", "Email “bø@example.org”: Enter a valid email address."),
        ("chess", "Bo,,strong", "The rating “strong” is not a whole number"),
        ("chess", "Bo,,-300", "The rating -300 is below zero."),
        ("go", "Bo,,-4", "-4 looks like an AGA rating."),
        ("chess", ",bo@example.org,", "There is no name."),
    ],
)
def test_a_faulty_row_is_shown_with_its_number_and_left_out(desk, game, row, error):
    event = new_event(game, 0)
    page = preview(desk, event, CLEAN + row)
    assert re.search(rf"Add 2 players 4 [^.]*(\.org )?(-\d+ )?{re.escape(error)}", text(page))
    press(desk, page, "Add 2 players")
    assert stored(event) == PLAYERS


def test_a_column_that_the_event_has_no_use_for_spoils_no_row(desk):
    event = new_event("tabletop", 0)
    press(desk, preview(desk, event, "Name,Rating\nAnn Lee,five stars\n"), "Add 1 player")
    assert stored(event) == [("Ann Lee", "", None)]


def test_a_go_list_keeps_ranks_both_ids_and_ratings_below_zero(desk):
    event = go_event("")
    rows = "Name;Rank;GoR;EGF PIN;AGA id\nVan Dam, Bob;24 kyu;-300;12345678;77\n"
    press(desk, preview(desk, event, rows), "Add 1 player")
    assert stored(event, "name", "go_rank", "rating", "pin", "member_id") == [
        ("Bob Van Dam", "24k", -300, "12345678", "77")
    ]
    assert "Van_Dam Bob" in desk.get(url("desk:export", event, "egf")).text


def test_a_second_import_adds_nobody_and_namesakes_stay_two(desk):
    event = new_event("chess", 0)
    rows = "Name,Email,FIDE id\nAnn Lee,a@example.org,\nAnn Lee,b@example.org,\nBo Yu,,7\nBo Yu,,8"
    press(desk, preview(desk, event, rows), "Add 4 players")

    again = preview(desk, event, rows.replace("Bo Yu,,7", "Robert Yu,,007"))
    assert "0 new players 4 are entered already" in text(again)
    desk.post(again.wsgi_request.path)
    assert event.players.count() == 4


def test_links_are_mailed_only_if_asked_and_only_to_the_newcomers(desk):
    event = new_event("chess", 0)
    desk.post(preview(desk, event, "Name,Email\nBo Yu,bo@example.org").wsgi_request.path)
    press(desk, preview(desk, event, CLEAN), "Add 2 players")
    assert mailed(event, "link") == ["Ann Lee", "José Núñez"]


def test_late_entries_are_numbered_by_strength_and_get_their_start_scores(desk):
    event = go_event("3d 9k", bar="2d")
    play(event)
    press(desk, preview(desk, event, "Name,Rank\nAnn Lee,4k\nBo Yu,25k"), "Add 2 players")
    assert stored(event, "name", "number", "first_round", "start_score") == [
        ("P1", 1, 1, 31),
        ("Ann Lee", 2, 2, 26),
        ("P2", 3, 1, 21),
        ("Bo Yu", 4, 2, 10),
    ]
    assert add(event, "Cy").entry == 5


def test_a_list_that_cannot_be_read_says_why_and_keeps_what_was_pasted(desk):
    event = new_event()
    page = preview(desk, event, 'Name,Club\n"Ann Lee,Cork\nBo Yu,Delft')
    assert "is never closed" in text(page)
    assert "Bo Yu,Delft" in page.text
    assert "larger than 5 MB" in text(preview(desk, event, b"a" * (rosters.MAX_BYTES + 1)))


def test_a_name_like_a_formula_stays_text_in_every_spreadsheet(desk):
    event = new_event("chess", 0)
    press(desk, preview(desk, event, "Name\n=1+1"), "Add 1 player")
    sheet = BytesIO(desk.get(url("spreadsheet", event, "xlsx")).content)
    cells = CalamineWorkbook.from_filelike(sheet).get_sheet_by_index(0, load_merged_cells=False)
    assert cells.to_python()[1][2] == "=1+1"
    assert ",'=1+1," in desk.get(url("spreadsheet", event, "csv")).text


def with_members(desk, event):
    data = {"file": SimpleUploadedFile("TDListA.txt", MEMBERS.encode("cp1252"))}
    desk.post(url("desk:members", event), data)
    return url("desk:members", event)


@pytest.mark.parametrize("query", ["77", "USA077", "zoe muller", "mül"])
def test_a_member_is_added_by_number_or_name(desk, query):
    event = go_event("")
    press(desk, desk.get(with_members(desk, event), {"q": query}), "Add Müller, Zoë")
    assert stored(event, "name", "member_id", "go_rank", "rating") == [
        ("Müller, Zoë", "77", "14k", 730)
    ]


def test_a_player_is_filled_in_from_the_list_and_keeps_the_start_score(desk):
    event = go_event("3k", bar="4d")
    add(event, "Ann Lee", go_rank="1k", email="ann@example.org")
    play(event)
    press(desk, f"{with_members(desk, event)}?player=2", "Use Lee, Ann")
    ann = player(event, "Lee, Ann")
    assert (ann.member_id, ann.go_rank, ann.club, ann.start_score) == ("1001", "2d", "NYGC", 29)


def test_a_member_is_not_entered_twice_under_two_spellings(desk):
    event = imported(desk, {"register.tde": "USA1001 Lee, Annie 2d"})
    page = press(desk, f"{with_members(desk, event)}?q=1001", "Add Lee, Ann")
    assert "Lee, Annie is already entered with the number 1001." in text(page)
    assert fresh(event).players.count() == 1


def test_a_file_that_is_no_member_list_leaves_the_old_one(desk):
    path = with_members(desk, go_event(""))
    page = desk.post(path, {"file": SimpleUploadedFile("a.txt", b"Dear director")})
    assert "This is not an AGA member list" in text(page)
    assert "Lee, Ann" in text(desk.get(path, {"q": "1001"}))

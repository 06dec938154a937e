"""An arbiter takes over an event from a file."""

import re
from fractions import Fraction

from playwright.sync_api import expect

from pairing.formats import trf
from pairing.state import Result
from tests.support.chess_files import gacrux, write_half_played_event

KEYS = {
    "1": Result.FIRST_WINS,
    "0": Result.SECOND_WINS,
    "=": Result.DRAW,
    "+": Result.FIRST_BY_FORFEIT,
    "-": Result.SECOND_BY_FORFEIT,
}


def test_an_imported_event_is_paired_explained_played_and_downloaded(hall, organiser, tmp_path):
    file = write_half_played_event(tmp_path / "harbour.trf")
    names = [player.name for player in trf.read(file.read_bytes()).state.players]
    event = organiser.import_event(file)

    games = organiser.pair()
    boards = {f"{names.index(game.first) + 1} {names.index(game.second) + 1}" for game in games}
    _, *theirs = gacrux("-p", file).strip().splitlines()
    assert boards == {board for board in theirs if not board.endswith(" 0")}

    player = hall.visitor()
    player.page.goto(event)
    player.follow("Why this pairing, board 1")
    player.sees(f"Why {games[0].first} plays {games[0].second}")
    player.sees(re.compile("bracket", re.IGNORECASE))
    player.sees("White")

    typed = "10=+-10"
    organiser.type_results(games[0], typed)
    organiser.sees("Round 5 is ready to pair")

    report = organiser.download("Download TRF")
    assert gacrux("-c", report).strip().endswith("Check: True")
    state = trf.read(report.read_bytes()).state
    name_of = {player.id: player.name for player in state.players}
    assert {name_of[game.first]: game.result for game in state.rounds[3].games} == {
        game.first: KEYS[key] for game, key in zip(games, typed, strict=True)
    }


def test_a_chosen_tie_break_ranks_the_table_and_opens_into_its_terms(hall, organiser, tmp_path):
    event = organiser.import_event(write_half_played_event(tmp_path / "harbour.trf"))
    organiser.open("Settings")
    organiser.follow("Tie-breaks")
    while (remove := organiser.page.get_by_role("button", name=re.compile("^Remove"))).count():
        organiser.click(remove.first)
    for name in ("Buchholz", "Average rating of opponents"):
        add = organiser.page.get_by_role(
            "button", name=f"Add {name}", exact=True, include_hidden=True
        )
        organiser.page.locator("details", has=add).locator("summary").click()
        organiser.click(add)
    organiser.press("Move Average rating of opponents up")

    player = hall.visitor()
    player.page.goto(f"{event}standings/")
    rows = player.table()
    assert list(rows[0])[-2:] == ["ARO", "BH"]
    merits = [[number(row[column]) for column in ("Pts", "ARO", "BH")] for row in rows]
    assert merits == sorted(merits, reverse=True)

    second = rows[1]
    line = player.page.get_by_role("row").filter(has_text=second["Player"])
    player.click(line.get_by_role("link").last)
    player.sees(f"{second['Player']} is ranked {second['Rank']}")
    heading = player.page.get_by_role("heading", name="Buchholz", exact=True)
    working = player.page.locator("section", has=heading).last
    terms = [cell.inner_text() for cell in working.locator("td:last-child").all()]
    assert len(terms) == 3
    assert sum(map(number, terms)) == number(second["BH"])

    player.follow(f"Compare with {rows[0]['Player']}")
    expect(player.page.get_by_text("This decides")).to_have_count(1)


def number(text):
    return Fraction(text.strip().replace("½", ".5"))

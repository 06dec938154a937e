from random import Random

import pytest

from pairing.state import Result
from tests.tourney.builders import (
    NAMES,
    cancel,
    fresh,
    game_of,
    mailed,
    new_event,
    organiser,
    pairs,
    play,
    player,
    record,
)
from tests.tourney.pages import Page, poll, press, submit, text, url
from tourney.actions import bracket, events, moves, players, rounds, rulings
from tourney.actions.delivery import send_due_mail
from tourney.actions.writing import RefusedError
from tourney.queries.bracket import bracket_games, final_rows, play_of, seeds_of, winner_of
from tourney.queries.standings import standings_of


def alone(size, game="chess", **shape):
    """A bracket without a Swiss, seeded Ana, Ben, Cleo and so on."""
    event = new_event(game, size, total_rounds=0)
    bracket.make_cut(event, top=size, **shape, by=organiser())
    return event


def start(event):
    return bracket.start_games(event, by=organiser())


def win(event, name, key=None):
    game = bracket_games(event).get(match=key) if key else game_of(event, name)
    record(game, Result.FIRST_WINS if game.first.name == name else Result.SECOND_WINS)


def move(event, name, table):
    moves.move_game(game_of(event, name), table, by=organiser())


def in_play(event):
    games = bracket_games(event).pending()
    return {game.match: {each.name for each in game.players} for game in games}


def places(event):
    return [row.player.name for row in final_rows(fresh(event))]


def seeds(event):
    return [NAMES[entry - 1] for entry in seeds_of(fresh(event).cut)]


def after_a_round(**shape):
    """Ana, Cleo and Elin have won."""
    event = new_event("chess", 6, system="adjacent", tiebreaks=[])
    play(event)
    bracket.make_cut(event, **shape, by=organiser())
    return event


def test_seeds_equal_the_standings_and_the_first_two_can_meet_only_in_the_final(client):
    event = new_event("cards", 8)
    play(event, 2)
    shown = [row[1].split()[0] for row in Page(client.get(url("standings", event))).rows[1:]]
    bracket.make_cut(event, top=6, by=organiser())
    assert seeds(event) == shown[:6]
    assert {name for each in pairs(start(event)) for name in each} == set(shown[2:6])
    while playing := in_play(event):
        assert (set(shown[:2]) in playing.values()) == ("W3-1" in playing)
        for each in playing.values():
            win(event, min(each, key=shown.index))
        if play_of(fresh(event)).waiting:
            start(event)
    assert places(event) == shown


def test_a_cut_by_losses_takes_all_who_have_so_few():
    assert seeds(after_a_round(most_losses=0)) == ["Ana", "Cleo", "Elin"]


@pytest.mark.parametrize(
    ("answer", "left"), [("replaced", ["Ana", "Elin", "Ben"]), ("left_out", ["Ana", "Elin"])]
)
def test_an_absent_qualifier_is_replaced_or_left_out(desk, answer, left):
    event = after_a_round(top=3)
    desk.post(url("desk:answer_cut", event, 3), {"answer": answer})
    assert (seeds(event), mailed(event, "qualified")) == (left, sorted(left))
    press(desk, url("desk:cut", event), "Cleo is here after all")
    assert seeds(event) == mailed(event, "qualified") == ["Ana", "Cleo", "Elin"]


def test_a_correction_previews_the_cut_and_its_new_qualifier_is_mailed(desk):
    event = after_a_round(top=3)
    path = url("desk:result", event, game_of(event, "Ana").pk)
    preview = submit(desk, path, result="second_wins", reason="Slip")
    assert "Into the cut: Ben. Out of it: Ana." in text(preview)
    press(desk, preview, "Confirm result")
    assert seeds(event) == mailed(event, "qualified") == ["Ben", "Cleo", "Elin"]


def test_the_next_in_line_is_told_when_a_qualifier_is_disqualified():
    event = after_a_round(top=3)
    rulings.penalise(player(event, "Ana"), "disqualification", "Phone", by=organiser())
    assert mailed(event, "qualified") == ["Ben", "Cleo", "Elin"]


def test_the_next_in_line_is_told_when_a_qualifier_withdraws(client):
    event = after_a_round(top=3)
    ana, has_changed = player(event, "Ana"), poll(client, player(event, "Ben").private_path)
    players.set_active(ana, False, by=ana)
    assert mailed(event, "qualified") == ["Ben", "Cleo", "Elin"]
    assert "You are through" in text(has_changed())


def test_a_bracket_game_has_a_map_a_mail_and_a_clock(smtp, time):
    event = alone(2, "tabletop")
    start(event)
    send_due_mail()
    assert smtp.subjects("Ana")[-1] == "Final: table 1 against Ben (Cup)"
    assert "Map: Map 1\nOpponent: Ben\nThe round ends at 13:00 UTC." in smtp.body("Ana").replace(
        "\r", ""
    )


def test_a_game_starts_as_soon_as_both_its_players_are_known():
    event = alone(8)
    start(event)
    win(event, "Ana")
    win(event, "Dev")
    assert pairs(start(event)) == [("Ana", "Dev")]
    assert len(set(bracket_games(event).pending().values_list("table"))) == 3


@pytest.mark.parametrize("result", [Result.DRAW, Result.DOUBLE_FORFEIT, Result.BOTH_WIN])
def test_a_bracket_game_needs_one_winner(result):
    with pytest.raises(RefusedError, match="needs a winner"):
        record(start(alone(2)).games.get(), result)


def test_a_corrected_semi_final_changes_the_final_and_the_game_for_third_place():
    event = alone(4, has_third_place=True)
    start(event)
    win(event, "Ana")
    win(event, "Ben")
    start(event)
    win(event, "Dev", "W1-1")
    assert in_play(event) == {"W2-1": {"Dev", "Ben"}, "T1-1": {"Ana", "Cleo"}}
    assert mailed(event, "change") == ["Ana", "Ben", "Cleo", "Dev"]
    win(event, "Cleo")
    with pytest.raises(RefusedError, match=r"^Third-place game, Ana against Cleo, depends on"):
        win(event, "Ana", "W1-1")
    win(event, "Dev")
    assert places(event) == ["Dev", "Ben", "Cleo", "Ana"]


def test_a_correction_in_double_elimination_moves_the_winner_and_the_loser():
    event = alone(4, is_double=True)
    start(event)
    win(event, "Ana")
    win(event, "Ben")
    start(event)
    win(event, "Cleo", "W1-2")
    assert in_play(event) == {"W2-1": {"Ana", "Cleo"}, "L1-1": {"Dev", "Ben"}}
    with pytest.raises(RefusedError, match="depends on this game and has started"):
        record(bracket_games(event).get(match="W1-2"), Result.PENDING)


def test_a_reset_that_a_correction_makes_needless_is_called_off(desk):
    event = alone(2, is_double=True, has_reset=True)
    for name in ("Ana", "Ben"):
        start(event)
        win(event, name)
    assert str(start(event)) == "Grand final reset"
    win(event, "Ana", "F1-1")
    assert (in_play(event), places(event)) == ({}, ["Ana", "Ben"])
    assert "The bracket is decided" in text(desk.get(url("desk:home", event)))
    win(event, "Ben", "F1-1")
    start(event)
    win(event, "Ben")
    assert places(event) == ["Ben", "Ana"]


@pytest.mark.parametrize("size", [3, 6])
@pytest.mark.parametrize(
    "shape", [{}, {"is_double": True, "has_reset": True}], ids=["single", "double"]
)
def test_with_corrections_on_the_way_all_but_the_winner_lose_the_right_number(size, shape):
    event, chance = alone(size, **shape), Random(size)
    while play_of(fresh(event)).waiting:
        for game in start(event).games.all():
            for _ in range(2):
                record(game, chance.choice([Result.FIRST_WINS, Result.SECOND_WINS]))
    games = bracket_games(event)
    losers = [each.name for game in games for each in game.players if each != winner_of(game)]
    champion, *others = map(losers.count, places(event))
    lives = 2 if shape else 1
    assert (champion < lives, set(others)) == (True, {lives})


def reused_table():
    """Ana has beaten Hiro at board 1, where Ben now plays."""
    event = alone(8)
    start(event)
    win(event, "Ana")
    win(event, "Ben")
    win(event, "Cleo")
    assert start(event).games.get().table == 1
    return event


def test_a_result_is_not_cleared_while_its_table_has_another_game():
    with pytest.raises(RefusedError, match="Ben and Cleo have board 1 by now"):
        record(game_of(reused_table(), "Ana"), Result.PENDING)


def test_a_slip_goes_to_the_game_in_play_at_its_table(desk):
    event = reused_table()
    move(event, "Ben", 9)
    win(event, "Ben")
    move(event, "Dev", 9)
    assert "Board 9, Dev against Elin" in text(submit(desk, url("desk:slips", event), slip="9 0"))


def test_a_cancelled_bracket_round_is_not_restored_onto_a_table_in_use():
    event = reused_table()
    cancelled = fresh(event).current_round
    move(event, "Ben", 9)
    cancel(event)
    move(event, "Dev", 9)
    with pytest.raises(RefusedError):
        rounds.restore_round(cancelled, by=organiser())


def test_final_places_follow_the_bracket_and_then_the_swiss():
    event = after_a_round(top=4)
    start(event)
    win(event, "Ben")
    win(event, "Elin")
    with pytest.raises(RefusedError, match="bracket has started"):
        bracket.remove_cut(event, by=organiser())
    start(event)
    with pytest.raises(RefusedError, match="The bracket has no result yet for board 1"):
        events.finish_event(event, by=organiser())
    win(event, "Ben")
    assert [(row.rank, row.player.name) for row in final_rows(fresh(event))] == [
        (1, "Ben"), (2, "Elin"), (3, "Ana"), (4, "Cleo"), (5, "Dev"), (5, "Farid"),
    ]  # fmt: skip
    assert standings_of(fresh(event)).row(2).score == 0


def test_a_bracket_of_64_is_drawn_for_phones_and_paged_on_the_projector(client):
    event = alone(64, is_double=True)
    start(event)
    drawing = text(client.get(url("bracket", event)))
    assert [each for each in event.players.all() if each.name not in drawing] == []
    slides = client.get(url("projector", event)).context["slides"]
    pages = [client.get(url("projector", event), {"slide": n}).context for n in range(slides)]
    assert ["drawing" in page for page in pages] == [False] * 3 + [True] * (slides - 3)

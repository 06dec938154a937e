"""A Go event, from its settings to its standings."""

import pytest

from pairing.state import Outcome, Result
from tests.tourney.builders import add, cancel, fresh, organiser, pair, play, player, record
from tests.tourney.files.events import event_file, go_event, imported
from tests.tourney.pages import Page, press, submit, text, url
from tourney.actions import hand_edits, players, rounds, rulings
from tourney.actions.events import change_event
from tourney.actions.repairs import repair_round
from tourney.queries.review import remarks_on
from tourney.queries.standings import standings_of

LADDER = "6d 5d 4d 3d 2d 1d 1k 2k 3k 4k 5k 6k"


def save_options(desk, event, **typed):
    return text(press(desk, url("desk:pairing", event), "Save options", **typed))


def bar(event):
    return fresh(event).system_options["bar"]


def starts(event):
    return list(event.players.order_by("entry").values_list("start_score", flat=True))


def scores(event, column=0):
    return {row.player.name: row.values[column] for row in standings_of(fresh(event))}


def terms(round_):
    return {(g.first.name, g.second.name, g.handicap, g.komi) for g in round_.games.with_players()}


def opponents(round_):
    return {"-".join(sorted(game[:2])) for game in terms(round_)}


def test_the_preset_makes_a_mcmahon_event(desk):
    page = submit(desk, "/new/?game=go", name="Spring", starts_at="2030-06-01T10:00")
    event = page.context["event"]
    assert (event.game, event.system, event.tiebreaks) == ("go", "mcmahon", ["SOS", "SOSOS"])


def test_the_suggested_bar_follows_the_field_until_round_one(desk):
    event = go_event(LADDER)
    assert "As suggested: 1k for now" in text(desk.get(url("desk:pairing", event)))
    add(event, "Top", go_rank="7d")
    assert bar(event) == "1d"
    pair(event)
    for name in ("Late", "Later", "Last"):
        add(event, name, go_rank="7d")
    assert bar(event) == "1d"


def test_a_chosen_bar_stays_and_the_suggestion_is_still_shown(desk):
    event = go_event(LADDER)
    assert "As suggested: 1k for now" in save_options(desk, event, bar="4d")
    add(event, "Top", go_rank="7d")
    assert bar(event) == "4d"


def test_a_suggested_bar_rises_with_the_floor_and_a_chosen_one_is_refused(desk):
    event = go_event("9k 9k")
    assert "The floor, 5k, is above the bar, 7k." in save_options(desk, event, floor="5k", bar="7k")
    save_options(desk, event, floor="5k")
    assert bar(event) == "5k"


@pytest.mark.parametrize("rounds_played", [0, 1])
def test_other_settings_leave_the_bar_and_the_floor_alone(desk, rounds_played):
    event = go_event(LADDER, bar="3d", floor="2k")
    for _ in range(rounds_played):
        play(event)
    submit(desk, url("desk:settings", event), name="Renamed", total_rounds=9)
    press(desk, url("desk:pairing", event), "Save system")
    save_options(desk, event, komi="6.5")
    options = fresh(event).system_options
    assert [options[name] for name in ("bar", "floor", "komi")] == ["3d", "2k", 6.5]


def test_the_bar_cannot_move_once_round_one_is_paired(desk):
    event = go_event(LADDER)
    pair(event)
    assert "The start scores were fixed" in save_options(desk, event, bar="5d")
    assert "The settings are saved." in save_options(desk, event, seeding="fold")
    assert bar(event) == "1k"


def test_start_scores_are_fixed_at_round_one_and_on_late_entry(desk):
    event = go_event("5d 1k 4k 25k", bar="2d")
    submit(desk, url("desk:player", event, 2), go_rank="2 kyu")
    assert starts(event) == [None] * 4
    pair(event)
    add(event, "Late", go_rank="9k")
    assert starts(event) == [31, 28, 26, 10, 21]

    submit(desk, url("desk:player", event, 3), go_rank="1d", rating=2100)
    submit(desk, url("desk:player", event, 5), go_rank="1d")
    assert player(event, "Late").go_rank == "1d"
    assert scores(event) == {"P1": 31, "P2": 28, "P3": 26, "P4": 10, "Late": 21}


def test_cancelling_round_one_frees_only_the_start_scores_that_it_fixed(desk):
    event = imported(desk, {"register.tde": "USA1 Lee, Ann 5d START=34\nUSA2 Roe, Cy 3k\n"})
    pair(event)
    cancel(event)
    assert starts(event) == [34, None]


def test_a_beginner_below_30k_can_be_edited_and_moved_to_another_site(desk):
    event = imported(desk, {"register.tde": "USA1 Lee, Ann -35.2\nUSA2 Roe, Cy 3k\n"})
    submit(desk, url("desk:player", event, 1), name="Lee, Annie")
    copy = imported(desk, {"cup.json": event_file(desk, event)})
    assert player(copy, "Lee, Annie").go_rank == "35k"


def test_in_a_swiss_all_start_on_nothing_and_stones_go_by_rank(desk):
    event = go_event("4k 14k", bar="2d", floor="10k")
    save_options(desk, event, swiss="on")
    assert terms(play(event)) == {("P1", "P2", 9, 0.5)}
    assert scores(event) == {"P1": 1, "P2": 0}
    assert standings_of(fresh(event)).scorer.id == "NBW"


def test_the_weaker_player_takes_black_and_the_stones_in_every_round(client):
    event = go_event("4k 14k")
    change_event(event, {"system_options": {"handicap_by": "rank"}}, by=organiser())
    assert [terms(play(event)) for _ in range(3)] == [{("P1", "P2", 9, 0.5)}] * 3
    assert "9 stones, komi 0.5" in text(client.get(url("pairings", event)))


def test_the_no_handicap_rank_caps_a_level_and_is_no_cliff():
    assert terms(pair(go_event("5d 4k", bar="6d"))) == {("P1", "P2", 3, 0.5)}


def test_nobody_gets_a_second_bye_and_a_bye_is_a_whole_point(client):
    event = go_event("1k 5k 9k", bar="1d")
    assert play(event).bye.name == "P3"
    assert scores(event)["P3"] == 22
    assert Page(client.get(url("crosstable", event))).rows[3][3] == "0+"
    assert [play(event).bye.name for _ in range(2)] == ["P2", "P1"]


def test_a_bye_does_not_count_as_a_colour():
    event = go_event("1k 1k 1k")
    first = play(event)
    black = first.games.get().second
    players.book_bye(first.games.get().first, 2, Outcome.ABSENT, by=organiser())
    assert terms(pair(event)) == {(black.name, first.bye.name, 0, 7.5)}


@pytest.mark.parametrize("seeding", ["fold", "slide", "random"])
def test_even_groups_play_among_themselves(desk, seeding):
    event = go_event("1k 1k 1k 1k 2k 2k 2k 2k", bar="1d")
    save_options(desk, event, early_seeding=seeding)
    games = pair(event).games.with_players()
    assert [game.first.go_rank for game in games] == [game.second.go_rank for game in games]


def test_two_who_are_kept_apart_do_not_meet():
    event = go_event("1k 1k 1k 1k", early_seeding="fold")
    rulings.keep_apart(event, first=player(event, "P1"), second=player(event, "P4"), by=organiser())
    assert "P1-P4" not in opponents(pair(event))


def test_the_round_being_paired_is_not_yet_missed():
    event = go_event("1k 1k 1k")
    for number in (1, 2):
        players.book_bye(player(event, "P3"), number, Outcome.ABSENT, by=organiser())
    play(event)
    assert scores(event)["P3"] == 29
    play(event)
    assert scores(event)["P3"] == 30


def test_what_an_absence_is_worth_is_set_with_the_pairing_and_not_with_the_points(desk):
    event = go_event("1k 1k 1k")
    players.book_bye(player(event, "P3"), 1, Outcome.ABSENT, by=organiser())
    play(event)
    save_options(desk, event, absence_halves="2")
    assert scores(event)["P3"] == 30
    assert "a win counts 1" in text(submit(desk, url("desk:scoring", event), win="2"))


def test_a_game_of_two_who_withdrew_is_closed_as_a_double_forfeit(desk):
    event = go_event("1k 1k 9k 9k")
    gone, other = pair(event).games.with_players()
    record(other)
    for each in gone.players:
        players.set_active(each, False, by=organiser())
    submit(desk, url("desk:result", event, gone.pk), result="double_forfeit")
    assert opponents(pair(event)) == {"P3-P4"}


def test_the_sum_of_opponents_counts_the_stones():
    event = go_event("4k 9k")
    play(event)
    assert scores(event, column=1) == {"P1": 21 + 4, "P2": 27 - 4}


def test_a_colour_swap_keeps_the_winner_and_gives_the_stones_to_black(desk):
    event = go_event("4k 9k")
    round_ = play(event)
    press(desk, url("desk:result", event, round_.games.get().pk), "Swap")
    assert terms(round_) == {("P2", "P1", 4, 0.5)}
    assert round_.games.get().result == Result.SECOND_WINS
    assert scores(event) == {"P1": 27, "P2": 21}


def test_swapped_players_get_the_colours_and_stones_of_their_new_games():
    event = go_event("1k 2k 7k 9k", bar="1d")
    round_ = pair(event)
    hand_edits.swap_players(round_, player(event, "P1"), player(event, "P4"), by=organiser())
    assert terms(round_) == {("P1", "P3", 5, 0.5), ("P2", "P4", 6, 0.5)}


def test_a_repair_gives_a_late_arrival_stones():
    event = go_event("1k 2k 7k", bar="1d")
    round_ = pair(event)
    add(event, "Late", go_rank="3k")
    repair_round(round_, by=organiser())
    assert ("Late", "P3", 3, 0.5) in terms(round_)


@pytest.mark.parametrize("late", ["15k 2k 14k 3k", "2k 3k 14k 15k", "2k 14k 15k 3k"])
def test_a_repair_pairs_by_mcmahon_score_and_not_by_wins(late):
    event = go_event("1k 1k", bar="1d")
    round_ = pair(event)
    for rank in late.split():
        add(event, rank, go_rank=rank)
    repair_round(round_, by=organiser())
    assert opponents(round_) == {"P1-P2", "2k-3k", "14k-15k"}


def test_a_draft_is_reviewed_by_mcmahon_score():
    event = go_event("1k 4k 9k", bar="1d")
    change_event(event, {"uses_drafts": True}, by=organiser())
    assert [each.text for each in remarks_on(pair(event))] == [
        "P1 and P2 are on 29 points and 26 points",
        "P3 has the bye, on 21 points",
    ]


def test_the_last_resort_goes_by_mcmahon_score():
    event = go_event("1k 2k 7k 8k 14k 15k 20k", bar="1d")
    round_ = rounds.pair_round(event, 1, allow_rematches=True, by=organiser())
    assert (opponents(round_), round_.bye.name) == ({"P1-P2", "P3-P4", "P5-P6"}, "P7")


def test_the_director_sets_stones_and_komi_by_hand(desk):
    event = go_event("4k 9k")
    round_ = pair(event)
    submit(desk, url("desk:handicap", event, round_.games.get().pk), handicap=2, komi=-3.5)
    assert terms(round_) == {("P1", "P2", 2, -3.5)}
    assert "from “4 stones, komi 0.5” to “2 stones, komi -3.5”" in text(
        desk.get(url("desk:log", event))
    )


def test_a_pinned_game_keeps_the_handicap_set_by_hand(desk):
    event = go_event("4k 9k")
    change_event(event, {"uses_drafts": True}, by=organiser())
    draft = pair(event)
    submit(desk, url("desk:handicap", event, draft.games.get().pk), handicap=2)
    hand_edits.set_pinned(draft.games.get(), True, by=organiser())
    rounds.pair_the_rest(draft, by=organiser())
    assert terms(fresh(event).draft) == {("P1", "P2", 2, 0.5)}


def test_prize_bands_rank_their_own_players(desk):
    event = go_event("2d 1k 4k 9k", bar="1d")
    assert "“x” is not a rank" in save_options(desk, event, bands="1d,x")
    save_options(desk, event, bands="5K, 1d")
    play(event)
    page = desk.get(url("standings", event), {"category": "1k–5k"})
    assert page.context["categories"] == ["9d–1d", "1k–5k", "6k–30k"]
    assert [(row[0], row[1][:2]) for row in Page(page).rows[1:]] == [("1", "P2"), ("2", "P3")]


def test_the_wall_list_names_opponents_by_their_line(client):
    event = go_event("9k 4k")
    play(event)
    _, *rows = Page(client.get(url("crosstable", event))).rows
    assert [row[3:] for row in rows] == [["2+/w4", "27", "25", "23"], ["1-/b4", "21", "23", "25"]]


def test_the_standings_give_the_criteria_in_order_with_their_definitions(client):
    event = go_event("4k 9k")
    play(event)
    page = client.get(url("standings", event))
    assert Page(page).rows[0][2:] == ["MMS", "W-L-D", "SOS", "SOSOS"]
    assert all(each.summary in text(page) for each in standings_of(fresh(event)).criteria)
    assert "Start score" in text(client.get(url("why_rank", event, 1)))


def test_the_standings_show_the_start_score(client):
    event = go_event("4k 9k")
    play(event)
    assert "26" in " ".join(Page(client.get(url("standings", event))).rows[1])


def test_each_game_has_its_reasons(client):
    event = go_event("4k 9k")
    pair(event)
    page = client.get(url("why_pairing", event, 1, 2))
    assert "Set by the organiser" not in text(page)
    assert "4 stones" in text(page)

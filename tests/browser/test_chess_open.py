"""A small section of a chess open, from the entry list to the rating report."""

from pairing.formats import trf
from pairing.state import Outcome, Result

ROSTER = """Entries, section C
Name;Rating;FIDE ID
Zoë Müller;2100;101
J. Smith;2000;102
J. Smith;1900;103
Ana Núñez;1800;104
Ola Berg;1700;105
Léo Okafor;1600;106
Siv Ek;lots;107
"""
APART = {"One player": "Zoë Müller", "The other": "Ana Núñez"}
NUMBERS_APART = {1, 4}


def test_a_section_runs_from_its_entry_list_to_its_report(organiser):
    organiser.create_event("Section C", "Chess", {"Rounds": 6})
    import_the_roster_twice(organiser)
    take_requests(organiser)
    organiser.start()
    organiser.sees("may not be possible without a rematch")

    swapped = play_with_the_wrong_colours(organiser)
    slow = pair_on_a_provisional_result(organiser)
    organiser.follow("2")
    organiser.quick_result(slow, 0)
    play_until_no_round_is_legal(organiser)

    organiser.follow("Finish early")
    organiser.press("Finish the event")
    state = trf.read(organiser.download("Download TRF").read_bytes()).state
    name_of = {player.id: player.name for player in state.players}
    first, second, *_ = state.rounds
    assert [player.rating for player in state.players] == [2100, 2000, 1900, 1800, 1700, 1600]
    assert (swapped.second, swapped.first) in [
        (name_of[game.first], name_of[game.second]) for game in first.games
    ]
    assert second.byes[5] is Outcome.HALF_BYE
    assert [game.result for game in second.games] == [Result.FIRST_WINS] * 2
    met = [frozenset((game.first, game.second)) for each in state.rounds for game in each.games]
    assert NUMBERS_APART not in met
    assert len(set(met)) == len(met)


def import_the_roster_twice(organiser):
    file = {"name": "entries.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}

    def preview():
        organiser.open("Players")
        organiser.follow("Import")
        organiser.field("A CSV or xlsx file").set_input_files(file)
        organiser.press("Preview")

    preview()
    organiser.sees("1 row has errors")
    organiser.sees("Ana Núñez")
    organiser.press("Add 6 players")
    preview()
    organiser.sees("0 new players")


def take_requests(organiser):
    organiser.open_player("Ola Berg")
    organiser.fill({"Round": 2})
    organiser.press("Book bye")
    organiser.sees("Round 2: half-point bye")
    organiser.open("Players")
    organiser.follow("Keep apart")
    organiser.fill(APART)
    organiser.check("A hard rule")
    organiser.press("Keep apart")
    organiser.sees("A rule, from round 1 to the end")


def play_with_the_wrong_colours(organiser):
    top, *_ = organiser.pair()
    organiser.open_game(top)
    organiser.press("Swap colours")
    organiser.sees(f"{top.second} has White")
    organiser.follow("Back")
    organiser.type_results(top, "1=0")
    organiser.sees("Round 2 is ready to pair")
    return top


def pair_on_a_provisional_result(organiser):
    quick, slow = organiser.pair()
    organiser.quick_result(quick, 0)
    organiser.open_game(slow)
    organiser.choose("Draw")
    organiser.check("Provisional")
    organiser.press("Save result")
    organiser.press("Pair next round")
    organiser.sees(f"Round 2 has only a provisional result for board {slow.table}")
    return slow


def play_until_no_round_is_legal(organiser):
    organiser.open()
    while games := organiser.games():
        organiser.type_results(games[0], "=" * len(games))
        organiser.press("Pair next round")
    organiser.sees("No legal round exists")
    organiser.sees("Allow the fewest rematches")

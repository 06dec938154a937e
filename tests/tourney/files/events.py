"""Events that use every feature, and files as organisers bring them."""

from datetime import timedelta
from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from pairing.state import Outcome, Result
from tests.tourney.builders import add, fresh, new_event, organiser, pair, play, player, record
from tests.tourney.pages import Page, url
from tourney.actions import armies, bracket, clock, events, players, results, rounds, rulings
from tourney.models import Event, Verdict

REGISTER = """\
## TOURNEY Spring Open
## ROUNDS 4
## RULES AGA
## DATE 4/5/2025
## BAND_BREAKS 1 -5
## SPONSOR The corner shop
# Doors open at nine
USA1001 Lee, Ann      2.35  CLUB=NYGC PAID=yes  # expires 12/31/2026
usa0007 Van Dam, Bob  4k    DROP2
USA12   O_Neil, Zoë   -4.70 club = Köln

TMP1    Roe, Cy       14K   BYE  # pays at the door
USA31   Park, Di      1p    START=34
USA32   Ito, Eri      0.0   DROP
USA33   Moss, Flo     9k    # DROP4 has a train
"""
ROUND_ONE = """\
# Started late
USA31 USA1001 w 0 7.5  # top board
USA7 USA33 b 4 0.5
USA12 TMP1 w 9 0.5
# DROP: USA32
"""


def upload(client, files, **typed):
    sent = [
        SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
    ]
    return client.post("/import/", {"file": sent, **typed}, follow=True)


def confirm(client, preview):
    path = preview.wsgi_request.path
    return client.post(path, next(d for a, d in Page(preview).forms if a == path), follow=True)


def imported(client, files):
    preview = upload(client, files)
    assert preview.redirect_chain, preview.context["form"].errors
    done = confirm(client, preview)
    assert "is imported." in done.text, list(map(str, done.context["messages"]))
    return Event.objects.latest("pk")


def event_file(client, event):
    return client.get(url("desk:event_file", event)).content


def go_event(ranks, **options):
    """Players are named after their entry: P1, P2 and so on."""
    settings = {"system_options": options, "bar_follows_field": "bar" not in options}
    event = new_event("go", 0, **settings)
    for number, rank in enumerate(ranks.split(), 1):
        add(event, f"P{number}", go_rank=rank)
    return fresh(event)


def tabletop_in_mid_round():
    by = organiser()
    event = new_event("tabletop", 7, started=False, tables=4, player_cap=7, army_limit=500)
    players.sign_up(event, name="Wanda Wait", email="wanda@example.org")
    for points in (480, 500):
        armies.submit_army(player(event, "Ana"), f"Dragon ✦\nArchers {points}", points, by=by)
    players.change_player(player(event, "Ben"), {"fixed_table": 2, "categories": "Junior"}, by=by)
    rulings.keep_apart(event, first=player(event, "Ana"), second=player(event, "Ben"), by=by)
    rulings.keep_apart(event, club="Hex", is_hard=True, last_round=2, by=by)
    rulings.announce(event, "Lunch is at one.\nBring a fork.", by=by)
    events.start_now(event, by=by)
    rounds.cancel_round(pair(event), by=by)
    play(event)
    rulings.penalise(player(event, "Cleo"), "points", "Late", Decimal("0.5"), by=by)
    players.book_bye(player(event, "Dev"), 4, Outcome.HALF_BYE, by=by)
    done, reported, extended = pair(event).games.with_players()
    record(done, Result.SECOND_WINS, (0, 120))
    results.report_result(reported.first, reported, Verdict(Result.FIRST_WINS, (90, 0)))
    clock.extend_table(extended, 5, by=by)
    return fresh(event)


def chess_with_a_draft():
    event = new_event("chess", 7, is_accelerated=True)
    details = {"title": "WFM", "federation": "NOR", "born": "1990/04/08", "sex": "w"}
    players.change_player(player(event, "Ana"), details, by=organiser())
    play(event, 2)
    add(event, "Zoë", email="zoe@example.org", rating=1500)
    players.set_active(player(event, "Ben"), False, by=organiser())
    later = timezone.now() + timedelta(hours=1)
    events.change_event(event, {"uses_drafts": True, "next_round_at": later}, by=organiser())
    pair(event)
    return fresh(event)


def cards_in_the_bracket():
    event = new_event("cards", 6, total_rounds=2)
    for _ in range(2):
        for game in pair(event).games.all():
            record(game, scores=(2, 1))
    bracket.make_cut(event, top=4, has_third_place=True, by=organiser())
    record(bracket.start_games(event, by=organiser()).games.first(), scores=(2, 0))
    return fresh(event)


def finished_go():
    event = go_event("3d 1k 4k 9k 14k")
    events.change_event(event, {"bands": [["9d", "1k"], ["2k", "30k"]]}, by=organiser())
    play(event, 2)
    events.finish_event(event, by=organiser())
    return fresh(event)


EVENTS = [tabletop_in_mid_round, chess_with_a_draft, cards_in_the_bracket, finished_go]

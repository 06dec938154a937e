"""Every form of the site, found on its pages and filled in so that it would be taken."""

from collections import namedtuple
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from pairing.state import Result
from tests.tourney.builders import add, new_event, organiser, pair, play, player
from tests.tourney.pages import Page, url
from tests.tourney.safety.scene import Scene
from tourney.actions import events

Form = namedtuple("Form", "browser action data boxes")

TYPED = {
    "name": "Zoe",
    "names": "New map",
    "units": "Wolves",
    "reason": "Late",
    "text": "Dinner",
    "email": "zoe@example.org",
    "code": "WIN",
    "starts_at": "2020-06-01T12:00",
    "slip": "1 1",
    "pasted": "Name\nZoe",
    "top": "2",
    "minutes": "5",
    "table": "9",
    **dict.fromkeys(["one", "first"], "Ana"),
    **dict.fromkeys(["other", "second"], "Ben"),
}
ALONG_WITH = [("units", "points", "100"), ("first_score", "result", Result.FIRST_WINS.value)]
REGISTER = b"## TOURNEY Open\nUSA1 Lee, Ann 2d\nUSA2 Roe, Cy 4k\n"


def _pages():
    scene = Scene()
    desk, event = scene.browsers["owner"], scene.event
    # First, since the first form of each kind is the one that is used.
    early = new_event(started=False, name="Early")
    yield scene.browsers["visitor"], url("sign_up", early)
    yield scene.browsers["visitor"], url("player:army", early, player(early, "Ana").token)
    played = new_event(name="Played", total_rounds=1)
    play(played)
    yield desk, url("desk:cut", played)

    for role in ("visitor", "player", "owner"):
        yield from ((scene.browsers[role], path) for _, path in scene.pages(role))
    yield desk, desk.post(url("desk:roster", event), {"pasted": TYPED["pasted"]}).url
    yield desk, desk.post("/import/", {"file": SimpleUploadedFile("register.tde", REGISTER)}).url

    for system in ("dutch", "keizer", "round-robin"):
        chess = new_event("chess", system=system, name=system)
        yield desk, url("desk:pairing", chess)
    chess = new_event("chess", name="Drafted")
    game = play(chess).games.first()
    events.change_event(chess, {"uses_drafts": True}, by=organiser())
    pair(chess)
    yield desk, url("desk:result", chess, game.pk)
    yield desk, url("desk:player", chess, 1)
    yield from (
        (desk, url(f"desk:{name}", chess)) for name in ("draft", "scoring", "day", "report_details")
    )

    cards = new_event("cards", name="Cards", total_rounds=1)
    yield desk, url("desk:result", cards, play(cards).games.first().pk)

    go = new_event("go", 0, name="Go")
    for name, rank in [("Ana", "3k"), ("Ben", "9k")]:
        add(go, name, go_rank=rank)
    yield desk, url("desk:handicap", go, pair(go).games.get().pk)
    yield desk, url("desk:player", go, 1)
    yield from (
        (desk, url(f"desk:{name}", go)) for name in ("pairing", "members", "report_details")
    )


def every_form():
    """One of each kind that has a field: by its address's name and its fields."""
    found = {}
    for browser, path in _pages():
        response = browser.get(path)
        if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
            continue
        page = Page(response)
        for action, data in page.forms:
            boxes = page.boxes & data.keys()
            filled = data | {name: TYPED[name] for name in boxes & TYPED.keys() if not data[name]}
            filled |= {name: more for field, name, more in ALONG_WITH if field in data}
            if data:
                kind = resolve(urlsplit(action).path).view_name, *sorted(data)
                found.setdefault(kind, Form(browser, action, filled, boxes))
    return list(found.values())

"""Who reaches which address, and what they can read there."""

import re

import pytest
from django.urls import reverse

from tests.support.archives import unzipped
from tests.tourney.builders import (
    add,
    game_of,
    new_event,
    organiser,
    pair,
    play,
    player,
)
from tests.tourney.pages import text, url
from tests.tourney.safety.addresses import (
    ANYONE,
    METHODS,
    SIGNED_IN,
    TABLE,
    routes,
)
from tests.tourney.safety.scene import Scene, writes_rolled_back
from tourney.actions import events, hand_edits, players, rulings
from tourney.actions.delivery import send_due_mail

# What the scene lacks: a round robin, ranks, and a report format. What a bare POST lacks: a choice.
MISSING = {"schedule", "desk:members", "desk:handicap", "desk:export"}
MISSING |= {"desk:answer_cut", "desk:quick_result"}


def outcome(name, response):
    status = response.status_code
    if status == 302 and response.url.startswith(f"{reverse('account_login')}?next="):
        return "sign in"
    is_served = status in {200, 302} or (status == 404 and name in MISSING)
    return "served" if is_served else status


def refusal(name, role):
    if name.startswith("player:"):
        return 404
    return 403 if role in SIGNED_IN else "sign in"


def test_every_address_is_in_the_table():
    assert sorted(name for name, _ in routes()) == sorted(TABLE)


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_role_gets_what_the_table_says_by_every_method(role):
    scene, wrong = Scene(), []
    browser = scene.browsers[role]
    cookies = browser.cookies.output(attrs=[], header="", sep=";")
    for name, path in scene.paths(role):
        roles, methods = TABLE[name]
        for method in METHODS:
            with writes_rolled_back() as written:
                found = outcome(name, browser.generic(method, path, HTTP_COOKIE=cookies))
            allowed = {"served" if role in roles else refusal(name, role)}
            if method not in methods:
                allowed = allowed - {"served"} | {405}
            if name in {"account_login", "join"} and role in SIGNED_IN:
                allowed.add("served")  # They are sent home before the method is looked at.
            if found not in allowed or (written and found != "served"):
                wrong.append((name, method, found, written))
    assert wrong == []


def readable(response):
    headers = "\n".join([*response.headers.values(), response.cookies.output()])
    return headers + response.content.decode(errors="replace")


@pytest.mark.parametrize("crowded", [False, True], ids=["small", "crowded"])
@pytest.mark.parametrize("started", [False, True], ids=["before the start", "under way"])
def test_nobody_reads_a_secret_that_is_not_theirs(started, crowded):
    scene = Scene(started=started, crowded=crowded)
    secrets, leaks, seen = scene.secrets(), [], set()
    # Those who know most go first, so that a shared page would carry their secrets on.
    for role in ("owner", "player", "another player", "judge", "outsider", "visitor"):
        for name, path in scene.paths(role):
            if "GET" not in TABLE[name].methods or name in {"join", "desk:event_file"}:
                continue
            content = readable(scene.browsers[role].get(path))
            if role not in SIGNED_IN:
                poll = {"HX-Request": "true", "Tourney-Version": "old"}
                content += readable(scene.browsers[role].get(path, headers=poll))
            found = {secret for secret in secrets if secret in content}
            leaks += [(role, name, secret) for secret in found if role not in secrets[secret]]
            seen |= found
    assert leaks == []
    assert {scene.ana.token, scene.ana.email, scene.ben.printed_code, "Loaded dice"} <= seen


@pytest.mark.parametrize("crowded", [False, True], ids=["small", "crowded"])
def test_a_draft_changes_nothing_that_the_hall_can_see(crowded, clock, time):
    def seen_by(*roles):
        clock.now += 60
        pages = {}
        for role in roles:
            for name, path in scene.pages(role):
                response = scene.browsers[role].get(path, follow=True)
                scene.browsers[role].cookies.pop("messages", None)  # As a browser would.
                pages[role, name] = response.status_code, text(response)
        return pages

    scene = Scene(started=False, crowded=crowded)
    events.change_event(scene.event, {"uses_drafts": True}, by=organiser())
    events.start_now(scene.event, by=organiser())
    before, mails = seen_by("visitor", "player"), scene.event.mails.count()
    draft = pair(scene.event)
    game = draft.games.of(scene.ana).get()
    assert draft.is_draft
    assert seen_by("visitor", "player") == before
    assert scene.event.mails.count() == mails
    report = url("player:report", scene.event, scene.ana.token, game.pk)
    assert scene.browsers["player"].get(report).status_code == 404
    assert scene.browsers["judge"].get(url("desk:result", scene.event, game.pk)).status_code == 404
    # A judge may know that there is a draft, but not what is in it.
    before = seen_by("judge")
    hand_edits.swap_players(
        draft, scene.ana, draft.games.exclude(pk=game.pk)[0].first, by=organiser()
    )
    assert seen_by("judge") == before


def test_a_link_opens_only_its_own_games_in_its_own_event(client):
    event, other = new_event(), new_event(name="Other")
    ana = player(event, "Ana")
    theirs = pair(event).games.exclude(pk=game_of(event, "Ana").pk).get()
    assert client.post(url("player:report", event, ana.token, theirs.pk)).status_code == 404
    assert client.get(url("player:home", other, ana.token)).status_code == 404
    assert client.post(url("enter_code", other), {"code": ana.code}).status_code == 200


def test_a_mail_holds_only_its_readers_link_and_nobodys_address(smtp):
    event = new_event()
    pair(event)
    rulings.announce(event, "Lunch", by_mail=True, by=organiser())
    send_due_mail()
    assert len(smtp.received) == 12
    everyone = list(event.players.all())
    for address, message in smtp.received:
        parts = [message.get_body((kind,)).get_content() for kind in ("plain", "html")]
        content = "".join([*parts, *map(str, message.values())])
        named = {p.email for p in everyone if any(s in content for s in (p.token, p.code, p.email))}
        assert named == {address}


@pytest.mark.parametrize("game", ["chess", "go"])
def test_no_report_holds_an_address_or_a_link_and_no_public_page_a_birth_date(desk, client, game):
    event = new_event(game, 0)
    for number, name in enumerate(["Ana", "Ben", "Cleo", "Dev"], 1):
        add(event, name, member_id=str(number), go_rank="3k" if game == "go" else "")
    players.change_player(player(event, "Ana"), {"born": "1987/06/05"}, by=organiser())
    play(event)
    paths = [url("spreadsheet", event, kind) for kind in ("csv", "xlsx")]
    paths += [url("feed", event), url("crosstable", event), url("profile", event, 1)]
    public = [unzipped(client.get(path).content) for path in paths]
    reports = [
        unzipped(desk.get(url("desk:export", event, kind), {"anyway": ""}).content)
        for kind in event.preset.exports
    ]
    keys = [key for row in event.players.values_list("token", "code", "email") for key in row]
    assert all(b"Ana" in each or b"ANA" in each for each in public + reports)
    assert [key for key in keys if key.encode() in b"".join(public + reports)] == []
    assert not re.search(b"1987.06.05", b"".join(public))

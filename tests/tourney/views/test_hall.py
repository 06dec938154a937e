import pytest

from tests.tourney.builders import add, new_event, pair, play, player
from tests.tourney.pages import Page, poll, press, submit, text, url
from tourney import limits
from tourney.actions.delivery import send_due_mail


def test_the_projector_pages_through_everyone_by_name_and_then_the_leaders(client):
    event = new_event("cards", 30)
    play(event)
    pair(event)
    slides = [client.get(url("projector", event), {"slide": n}).context for n in range(3)]
    listed = [each.name for slide in slides[:2] for each in slide["directions"]]
    assert listed == sorted(event.players.values_list("name", flat=True))
    assert (len(slides[2]["rows"]), [slide["next_slide"] for slide in slides]) == (24, [1, 2, 0])


def test_an_overlay_shows_players_records_map_and_clock_of_a_streaming_table(client, time):
    event = new_event(size=2, tables=1, system="adjacent")
    play(event)
    pair(event)
    assert client.get(url("overlay", event, 1)).status_code == 404
    event.tables.update(is_streaming=True)
    page = text(client.get(url("overlay", event, 1)))
    assert "Ana 1-0 Ben 0-1 Round 2 1:00:00 Round 2 · Map 1" in page


def test_each_sheet_prints_the_whole_field(desk):
    event = new_event("chess", 52, first_table=11)
    pair(event)
    sheet = {
        kind: desk.get(url("desk:print", event, kind))
        for kind in ("names", "tables", "standings", "signs", "cards")
    }
    assert [len(Page(sheet[kind]).rows) for kind in ("names", "tables", "standings")] == [
        53,
        27,
        53,
    ]
    assert [number for number, _ in sheet["signs"].context["signs"]] == list(range(11, 37))
    assert sheet["cards"].text.count('class="qr"') == 52


@pytest.mark.parametrize("by_mail", [{}, {"by_mail": "on"}], ids=["quietly", "by mail"])
def test_an_announcement_reaches_every_phone_until_it_is_taken_down(desk, client, smtp, by_mail):
    event = new_event(size=2)
    event.mails.all().delete()
    phone = poll(client, player(event, "Ana").private_path)
    page = submit(desk, url("desk:hall", event), text="Pizza & dice", **by_mail)
    send_due_mail()
    assert "Pizza & dice" in text(phone())
    assert ["Pizza & dice" in smtp.body(name) for name in ("Ana", "Ben") if smtp.to(name)] == [
        True,
        True,
    ] * len(by_mail)
    press(desk, page, "Take down")
    assert "Pizza" not in text(phone())


def test_guessing_codes_is_stopped_for_a_minute_and_only_where_it_comes_from(
    client, time, monkeypatch
):
    def enter(code, **where):
        return client.post(url("enter_code", event), {"code": code}, **where)

    monkeypatch.setattr(limits, "WRONG_CODES_PER_MINUTE", 5)
    event = new_event(size=0)
    zoe = add(event, "Zoe")
    for _ in range(limits.WRONG_CODES_PER_MINUTE - 1):
        enter("wrong")
    assert enter(zoe.printed_code.lower()).url == zoe.private_path
    assert "Nobody in this event has that code." in text(enter("wrong"))
    assert "Too many wrong codes" in text(enter(zoe.code))
    assert enter(zoe.code, REMOTE_ADDR="192.0.2.7").url == zoe.private_path
    time.shift(60)
    assert enter(zoe.code).url == zoe.private_path

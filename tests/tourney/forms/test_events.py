from datetime import UTC, datetime

import pytest

from tests.tourney.builders import fresh, new_event, play
from tests.tourney.pages import Page, submit, text, typed, url
from tourney.models import Event
from tourney.presets import PRESETS


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_name_and_a_start_create_an_event_from_any_preset(desk, preset):
    submit(desk, f"/new/?game={preset.id}", name="Café Cup", starts_at="2030-07-01T10:00")
    event = Event.objects.get()
    assert (event.slug, event.system, event.points) == ("cafe-cup", preset.system, preset.points)
    assert (event.total_rounds, event.tiebreaks) == (preset.rounds, list(preset.tiebreaks))


def test_the_start_is_read_in_the_chosen_zone_and_the_other_settings_are_kept(desk):
    limits = {"total_rounds": 5, "round_minutes": 75, "player_cap": 32, "army_limit": 450}
    when = {"starts_at": "2030-07-01T10:00", "time_zone": "America/Chicago"}
    assert "10:00 CDT" in text(submit(desk, "/new/", name="Cup", **when, **limits))
    assert Event.objects.get(**limits).starts_at == datetime(2030, 7, 1, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("start", "refusal"),
    [
        ("2030-03-31T02:30", "may be ambiguous or it may not exist"),
        ("0001-01-01T00:00", "The year 1 cannot be meant."),
        ("9999-12-31T23:59", "The year 9999 cannot be meant."),
        ("tomorrow", "Enter a valid date/time."),
    ],
)
def test_a_start_that_cannot_be_is_refused_and_the_form_kept(desk, start, refusal):
    page = submit(desk, "/new/", name="Cup", starts_at=start, time_zone="Europe/Oslo")
    assert refusal in text(page)
    assert (typed(page, "name"), typed(page, "time_zone")) == ("Cup", "Europe/Oslo")


def test_events_of_one_name_or_of_no_latin_letter_get_addresses_of_their_own():
    slugs = [new_event(size=0, name=name).slug for name in ("Cup", "Cup", "王", "!!!")]
    assert slugs == ["cup", "cup-2", "event", "event-2"]


@pytest.mark.parametrize("page", ["settings", "pairing", "scoring"])
@pytest.mark.parametrize("game", PRESETS)
def test_saving_settings_untouched_changes_nothing(desk, game, page):
    event = new_event(game, time_zone="Asia/Kolkata")
    play(event)
    before = fresh(event)
    for action, data in Page(desk.get(url(f"desk:{page}", event))).forms:
        if "/desk/" in action:
            assert "The settings are saved." in text(desk.post(action, data, follow=True))
    after = fresh(event)
    assert (after.starts_at, after.points) == (before.starts_at, before.points)
    assert (after.system, after.tiebreaks) == (before.system, before.tiebreaks)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"total_rounds": "1"}, "The event already has 2 rounds."),
        ({"starts_at": "2100-01-01T10:00"}, "the start cannot be in the future"),
    ],
)
def test_settings_cannot_contradict_what_has_been_played(desk, change, refusal):
    event = new_event()
    play(event, 2)
    page = submit(desk, url("desk:settings", event), name="Renamed", **change)
    assert refusal in text(page)
    assert (typed(page, "name"), fresh(event).name) == ("Renamed", "Cup")


def test_a_page_of_settings_left_open_does_not_undo_start_now(desk):
    event = new_event(started=False)
    action, data = Page(desk.get(url("desk:settings", event))).form_with("name")
    desk.post(url("desk:start", event))
    desk.post(action, data | {"description": "Bring dice"})
    assert fresh(event).has_started


def test_the_home_page_links_to_listed_events_and_ones_own(client, desk):
    listed, hidden = new_event(size=0), new_event(size=0, name="Hidden", is_listed=False)
    paths = {listed.get_absolute_url(), hidden.get_absolute_url()}
    assert paths & set(Page(client.get("/")).links) == {"/e/cup/"}
    assert paths <= set(Page(desk.get("/")).links)
    assert client.get("/healthz").text == "ok\n"

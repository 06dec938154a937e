"""One event of each size is taken from round 6 to its deletion, and every step is timed."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.core.management import call_command
from django.urls import resolve

from benchmarks.measure import seconds
from benchmarks.web_events import PLAYED, event_under_way
from benchmarks.web_requests import LARGE, SMALL, Desk, compare
from pairing.state import Result
from tests.tourney.pages import Page, crawl
from tourney.actions.event_files import take_due_snapshots
from tourney.models import Event, Game, Organiser
from tourney.presets import CHESS, TABLETOP

type Step = tuple[str, str, dict[str, object]]


def pages(desk: Desk) -> dict[str, tuple[float, int]]:
    """The cold time and the bytes of each view. Print views are timed elsewhere."""
    starts = desk.path("event"), desk.path("desk:home"), desk.event.players.first().private_path
    found = {}
    for path, response in crawl(desk.client, *starts).items():
        view = resolve(urlsplit(path).path).view_name
        is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
        if is_page and view not in found and view != "desk:print":
            found[view] = desk.cold_seconds(path), len(desk.get(path))
    return found


def steps(desk: Desk) -> Iterator[Step]:
    """Each is worked out after the one before has been taken."""
    event, path = desk.event, desk.path

    def form(page: str, label: str, **typed: object) -> tuple[str, dict[str, object]]:
        action, data = Page(desk.client.get(page)).button(label)
        return action, data | typed

    round_ = event.rounds.published().last()
    top, second = round_.games.with_players()[:2]
    players = {"one": f"#{top.first.entry}", "other": f"#{second.first.entry}"}
    yield "pause the clock", path("desk:clock", round_.pk), {"pause": ""}
    yield "announce, by mail too", path("desk:hall"), {"text": "Lunch", "by_mail": "on"}
    yield "swap two players", path("desk:edit_pairings", round_.pk), players
    yield "move a game", path("desk:move_game", round_.games.first().pk), {"table": 77}
    yield "edit a player", *form(path("desk:player", 3), "Save", name="Renamed")
    yield "a penalty", path("desk:penalise", 3), {"kind": "points", "points": 1, "reason": "Late"}
    yield "a withdrawal", path("desk:set_active", 4), {"active": "no"}
    yield "save the settings", *form(path("desk:settings"), "Save", description="Welcome")
    yield "cancel the round", path("desk:cancel", round_.pk), {}
    yield "restore the round", path("desk:restore", round_.pk), {}
    yield "assume draws in all games", path("desk:assume_draws", round_.pk), {}
    Game.objects.filter(round=round_).update(result=Result.FIRST_WINS, is_provisional=False)
    Event.objects.filter(pk=event.pk).update(uses_drafts=True)
    yield "make a draft", path("desk:pair", PLAYED + 2), {}
    yield "pair the draft again", path("desk:decide_draft", event.rounds.latest("pk").pk), {}
    round_ = event.rounds.latest("pk")
    yield "publish the draft", path("desk:decide_draft", round_.pk), {"publish": ""}
    Game.objects.filter(round=round_).update(result=Result.FIRST_WINS)
    Event.objects.filter(pk=event.pk).update(total_rounds=round_.number)
    yield "cut to the top 2", path("desk:cut"), {"top": 2}
    yield "start the final", path("desk:start_games"), {}
    final = event.rounds.latest("pk").games.get()
    yield (
        "enter the final",
        path("desk:quick_result", final.pk),
        {"choice": 0, "seen": final.version},
    )
    yield "finish the event", path("desk:finish"), {}
    yield "erase a player", *form(path("desk:erase_player", 3), "Erase", name="Renamed")
    yield "delete the event", *form(path("desk:delete"), "Delete", name=event.name)


def actions(desk: Desk) -> dict[str, float]:
    stamp = Event.objects.filter(pk=desk.event.pk).values_list("list_stamp")
    times = {}
    for label, path, data in steps(desk):
        take_due_snapshots()  # As the worker would have by now.
        before = stamp.first()
        times[label] = seconds(lambda path=path, data=data: desk.client.post(path, data), repeat=1)
        if stamp.first() == before:
            raise RuntimeError(f"“{label}” was refused.")
    return times


def main() -> None:
    call_command("migrate", verbosity=0)
    organiser = Organiser.objects.create(username="organiser")
    for preset in (TABLETOP, CHESS):
        desks = [Desk(event_under_way(preset, n, organiser), organiser) for n in (SMALL, LARGE)]
        for desk in desks:
            Event.objects.filter(pk=desk.event.pk).update(round_minutes=60)
            desk.client.post(desk.path("desk:pair", PLAYED + 1))
        title = f"{preset.label}, {LARGE:,} / {SMALL}"
        small, large = map(pages, desks)
        for view, (time, size) in large.items():
            label = f"{title}: {view}, {size // 1000} / {small[view][1] // 1000} KB"
            compare(label, time, small[view][0])
        small, large = map(actions, desks)
        for label, time in large.items():
            compare(f"{title}: {label}", time, small[label])

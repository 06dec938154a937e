"""Each import from upload to confirmation, and each export with nothing cached."""

import csv
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from io import StringIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from benchmarks import bench_go
from benchmarks.measure import seconds
from benchmarks.web_events import PLAYED, event_under_way
from benchmarks.web_requests import LARGE, SMALL, Desk, compare
from pairing.formats import tde
from tests.support.archives import workbook
from tourney.actions.event_files import take_due_snapshots
from tourney.actions.events import create_event
from tourney.actions.rounds import pair_round
from tourney.actions.writing import wake_everyone
from tourney.models import Event, Game, Organiser
from tourney.presets import CHESS, TABLETOP

REPEAT = 3

type Job = Callable[[], object]


def roster(size: int) -> list[list[object]]:
    rows = [
        [f"Lee{n}, Zoë", f"p{n}@example.org", 1000 + n * 7 % 1500, 5000 + n, f"Club {n % 40}"]
        for n in range(size)
    ]
    return [["Name", "Email", "Rating", "FIDE id", "Club"], *rows]


def as_csv(rows: list[list[object]]) -> bytes:
    csv.writer(file := StringIO()).writerows(rows)
    return file.getvalue().encode()


def upload(desk: Desk, path: str, files: Mapping[str, bytes], **confirmed: object) -> None:
    sent = [SimpleUploadedFile(name, data) for name, data in files.items()]
    preview = desk.client.post(path, {"file": sent}).url
    desk.get(preview)
    if "/desk/" not in desk.client.post(preview, confirmed).url:
        raise RuntimeError(f"{', '.join(files)} was refused.")


def import_event(desk: Desk, files: Mapping[str, bytes]) -> None:
    upload(desk, "/import/", files, name="Copy", total_rounds=bench_go.ROUNDS, time_zone="UTC")


def import_roster(organiser: Organiser, data: bytes, size: int) -> None:
    event = create_event(CHESS, by=organiser, name="New", starts_at=timezone.now(), time_zone="UTC")
    desk = Desk(event, organiser)
    upload(desk, desk.path("desk:roster"), {"roster": data}, mail="on")
    if event.players.count() != size:
        raise RuntimeError("Not every row was added.")


def export(desk: Desk, name: str, *args: object) -> bytes:
    wake_everyone(desk.event)
    return desk.get(desk.path(name, *args) + "?anyway")


def restore(desk: Desk, snapshot: int) -> None:
    before = desk.event.snapshots.count()
    desk.client.post(desk.path("desk:restore_snapshot", snapshot))
    if desk.event.snapshots.count() != before + 1:
        raise RuntimeError("The snapshot was refused.")


def jobs(size: int, organiser: Organiser) -> Iterator[tuple[str, Job]]:
    for kind, write in {"CSV": as_csv, "xlsx": workbook}.items():
        yield f"roster {kind} in", partial(import_roster, organiser, write(roster(size)), size)

    tabletop = Desk(event_under_way(TABLETOP, size, organiser), organiser)
    Game.objects.filter(round__event=tabletop.event).update(reasons={"map": "new to both"})
    pair_round(tabletop.event, PLAYED + 1, by=organiser)
    take_due_snapshots()
    yield "event file out", partial(export, tabletop, "desk:event_file")
    whole = {"event.json": export(tabletop, "desk:event_file")}
    yield "event file in", partial(import_event, tabletop, whole)
    yield "snapshot restored", partial(restore, tabletop, tabletop.event.snapshots.get().pk)
    yield "JSON view", partial(export, tabletop, "feed")

    chess = Desk(event_under_way(CHESS, size, organiser), organiser)
    yield "TRF out", partial(export, chess, "desk:export", "trf")
    yield "TRF in", partial(import_event, chess, {"event.trf": export(chess, "desk:export", "trf")})
    for kind in ("csv", "xlsx"):
        yield f"standings {kind} out", partial(export, chess, "spreadsheet", kind)

    congress = bench_go.event(size, {})
    gotha = "\n".join(bench_go.as_opengotha(congress)).encode()
    yield "OpenGotha in", partial(import_event, chess, {"congress.xml": gotha})
    folder = {name: written.data for name, written in tde.write(congress).items()}
    yield "register and rounds in", partial(import_event, chess, folder)
    go = Desk(Event.objects.latest("pk"), organiser)
    yield "register and rounds out", partial(export, go, "desk:export", "tde")
    yield "AGA results out", partial(export, go, "desk:export", "aga")
    yield "EGF table out", partial(export, go, "desk:export", "egf")


def main() -> None:
    call_command("migrate", verbosity=0)
    organiser = Organiser.objects.create(username="organiser")
    small, large = (
        {label: seconds(job, REPEAT) for label, job in jobs(size, organiser)}
        for size in (SMALL, LARGE)
    )
    for label in small:
        compare(f"{label}, {LARGE:,} / {SMALL} players", large[label], small[label], at_most=15)

"""An event file goes from a server on PostgreSQL to a laptop on SQLite, and back."""

import json

from tests.support import sites

MAKE = """
from tests.tourney.files.events import EVENTS
for make in EVENTS:
    print(make().slug)
"""
SIGN_IN = """
from django.test import Client
from tests.tourney.builders import organiser
Organiser.objects.filter(pk=organiser().pk).update(is_superuser=True)
(client := Client()).force_login(organiser())
print(client.session.session_key)
"""
IMPORT = """
from pathlib import Path
from django.core.management import call_command
for file in sorted(Path().glob("*.json")):
    call_command("import_event", file)
"""


def sign_in(site):
    site.http.cookies["sessionid"] = site.shell(SIGN_IN)


def download(site, path):
    return site.http.get(path).raise_for_status().content


def move(events, source, target):
    """Returns the addresses of the copies."""
    for number, event in enumerate(events):
        file = download(source, f"{event}desk/files/event.json")
        (target.folder / f"{number}.json").write_bytes(file)
    return [address[address.index("/e/") :] for address in target.shell(IMPORT).split()]


def contents(site, event):
    """The event file without its notes of imports, and the public standings."""
    file = json.loads(download(site, f"{event}desk/files/event.json"))
    file["log"] = [each for each in file["log"] if each["happening"] != "event_imported"]
    return file, download(site, f"{event}standings.csv")


def test_every_kind_of_event_is_the_same_on_either_database():
    variables = {"PYTHONPATH": str(sites.ROOT)}
    with sites.server(**variables) as server, sites.laptop(**variables) as laptop:
        sign_in(server)
        sign_in(laptop)
        originals = [f"/e/{slug}/" for slug in server.shell(MAKE).split()]
        copies = move(originals, server, laptop)
        returned = move(copies, laptop, server)

        assert len({*originals, *returned}) == 2 * len(copies) > 0
        for original, copy, back in zip(originals, copies, returned, strict=True):
            assert contents(server, original) == contents(laptop, copy) == contents(server, back)
        assert server.complaints() == laptop.complaints() == []

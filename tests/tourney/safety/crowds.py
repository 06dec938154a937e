"""Events that are large enough for the short cuts, and phones that follow them."""

import re

from django.test import Client

from tests.tourney.builders import fresh, new_event, organiser
from tourney.actions import maps
from tourney.actions.writing import writing
from tourney.models import Player
from tourney.queries.pulse import CROWD


def fill(event):
    """Bring the field up to a crowd, in one write."""
    with writing(event) as locked:
        Player.objects.bulk_create(
            Player(event=event, entry=n, number=n, name=f"Fan{n:03}", plain_name=f"fan{n:03}")
            for n in range(locked.last_entry + 1, CROWD + 1)
        )
        locked.last_entry = CROWD
        locked.save()
    if event.preset.has_maps:
        maps.add_maps(event, [("Big Field", CROWD // 2)], by=organiser())
    return fresh(event)


def crowded_event(game="tabletop", **settings):
    event = fill(new_event(game, **settings))
    Client().get(event.get_absolute_url())  # The first request makes the process hold it.
    return event


class Phone:
    """A page that is open, and polls with the version of the last answer."""

    def __init__(self, path):
        self.path, self.browser = path, Client()
        self._note(self.browser.get(path))

    def poll(self):
        headers = {"HX-Request": "true", "Tourney-Version": self.version}
        return self._note(self.browser.get(self.path, headers=headers))

    def _note(self, response):
        if response.status_code == 200:
            self.version = re.search(r'"Tourney-Version": "([^"]+)"', response.text)[1]
        return response

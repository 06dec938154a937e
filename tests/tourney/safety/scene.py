"""One event as every role sees it, and ways to watch what a request does."""

from contextlib import contextmanager

from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from pairing.state import Result
from tests.tourney.builders import (
    fresh,
    game_of,
    new_event,
    organiser,
    pair,
    player,
    staff,
)
from tests.tourney.safety.addresses import (
    ANYONE,
    HOLDER,
    ORGANISERS,
    OWNER,
    TABLE,
    routes,
)
from tests.tourney.safety.crowds import fill
from tourney.actions import accounts, armies, results, rulings
from tourney.actions.writing import take_snapshot
from tourney.models import Organiser, Role, Verdict
from tourney.models.chance import new_token

ARMY = "Secret Dragon"


class Scene:
    """An event with one of everything, and a browser for each role. Ana is the player."""

    def __init__(self, *, started=True, crowded=False):
        event = new_event(started=started)
        self.event = event = fill(event) if crowded else event
        Organiser.objects.update(is_superuser=True)
        self.invitation = accounts.invite(by=organiser())
        self.ana, self.ben = player(event, "Ana"), player(event, "Ben")
        armies.submit_army(self.ana, ARMY, 100, by=organiser())
        rulings.penalise(self.ana, "warning", "Loaded dice", by=organiser())
        rulings.announce(event, "Lunch", by=organiser())
        rulings.keep_apart(event, first=self.ana, second=self.ben, by=organiser())
        event.tables.update(is_streaming=True)
        if started:
            pair(event)
            results.report_result(self.ana, game_of(event, "Ana"), Verdict(Result.DRAW))
        take_snapshot(event, "Now")
        self.browsers = {role: Client() for role in sorted(ANYONE)}
        self.browsers |= {role: staff(event, role, Role(role)) for role in ("judge", "organiser")}
        self.browsers["outsider"] = staff(new_event(size=0, name="Other"), "out", Role.OWNER)
        self.browsers["owner"].force_login(organiser())
        self.browsers["player"].get(self.ana.private_path)
        self.browsers["another player"].get(self.ben.private_path)
        self.keys = self._keys()

    def _keys(self):
        event = fresh(self.event)
        rows = {
            "cancel clock restore assume_draws decide_draft edit_pairings": event.current_round,
            "report quick_report result quick_result": game_of(event, "Ana"),
            "accept_report extend_table": game_of(event, "Ana"),
            "swap_sides move_game pin_game handicap": game_of(event, "Ana"),
            "lift_keep_apart": event.keep_aparts.get(),
            "take_down": event.announcements.get(),
            "lift_penalty": self.ana.penalties.get(),
            "map remove_map": event.maps.first(),
            "mail resend": self.ana.mails.first(),
            "undo": event.log.first(),
            "restore_snapshot": event.snapshots.first(),
            "remove_organiser": Organiser.objects.get(username="judge"),
        }
        return {name: row.pk if row else 1 for names, row in rows.items() for name in names.split()}

    def paths(self, role):
        """Nobody but the player has her link, so the others can only guess."""
        link = self.ana.token if role in HOLDER else new_token()
        for name, parameters in routes():
            values = {
                "slug": self.event.slug,
                "token": self.invitation.token if name == "join" else link,
                "pk": self.keys.get(name.rpartition(":")[2]),
                "kind": "cards" if name == "desk:print" else "csv",
            }
            yield name, reverse(name, args=[values.get(each, 1) for each in parameters])

    def pages(self, role):
        """The addresses that this role may read."""
        for name, path in self.paths(role):
            if role in TABLE[name].roles and "GET" in TABLE[name].methods:
                yield name, path

    def secrets(self):
        """Each secret, and the roles that may read it."""
        found = {self.invitation.token: OWNER, "Loaded dice": ORGANISERS | HOLDER}
        for each in self.event.players.filter(entry__lte=4):
            own = {self.ana: HOLDER, self.ben: {"another player"}}.get(each, set())
            keys = each.token, each.code, each.printed_code
            found |= dict.fromkeys(keys, ORGANISERS | own) | {each.email: ORGANISERS}
        return found | ({} if self.event.has_started else {ARMY: HOLDER})


@contextmanager
def writes_rolled_back():
    """Yields the statements that wrote to the database, rate-limit counters aside."""

    def note(execute, statement, *rest):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and "cacheentry" not in statement:
            written.append(statement)
        return execute(statement, *rest)

    written = []
    with transaction.atomic(), connection.execute_wrapper(note):
        yield written
        transaction.set_rollback(True)

from typing import Any

from django.core.management import BaseCommand

from tourney.actions.accounts import invite
from tourney.database import prepare_database, storage_faults_named
from tourney.links import absolute


class Command(BaseCommand):
    help = "Print a one-time link that creates an organiser."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        prepare_database()
        with storage_faults_named():
            self.stdout.write(absolute(invite(by=None).get_absolute_url()))

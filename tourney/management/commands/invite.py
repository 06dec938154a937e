from typing import Any

from django.core.management import BaseCommand

from tourney.actions.accounts import invite
from tourney.links import absolute


class Command(BaseCommand):
    help = "Print a one-time link that creates an organiser."

    def handle(self, **options: Any) -> None:
        self.stdout.write(absolute(invite(by=None).get_absolute_url()))

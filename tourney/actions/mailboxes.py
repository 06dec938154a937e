"""Limits on the mail that a stranger can set off by typing someone's address."""

import time

from django.core.cache import cache
from django.utils.crypto import salted_hmac

from tourney import limits
from tourney.actions import outbox
from tourney.actions.writing import RefusedError
from tourney.models import Event, Player
from tourney.text import mailbox_of

HOUR = 60 * 60


def refuse_a_crowded_mailbox(event: Event, address: str) -> None:
    """Each entry brings a mail in every round."""
    mailbox = mailbox_of(address)
    alike = event.players.filter(email__iendswith=mailbox[mailbox.rindex("@") :])
    mailboxes = [mailbox_of(each) for each in alike.values_list("email", flat=True)]
    if mailboxes.count(mailbox) >= limits.ENTRIES_PER_ADDRESS:
        raise RefusedError("That address has too many entries. Ask the organiser.", "email")


def mail_link_on_request(player: Player) -> bool:
    """The count is kept outside the outbox, whose rows go when a waiting player leaves."""
    if not player.email:
        return False
    digest = salted_hmac("mailbox", mailbox_of(player.email), algorithm="sha256").hexdigest()
    key, now = f"link-mails:{digest}", time.time()
    recent = [moment for moment in cache.get(key, ()) if moment > now - HOUR]
    if len(recent) >= limits.LINK_MAILS_PER_HOUR:
        return False
    cache.set(key, [*recent, now], HOUR)
    outbox.queue_link(player)
    return True

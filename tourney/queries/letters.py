"""What each mail says."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from tourney.links import absolute
from tourney.models import Mail
from tourney.models.mail import MATCHUP_KINDS
from tourney.queries.games import Seat, seats_in
from tourney.text import one_line


class Letter(NamedTuple):
    subject: str
    text: str
    html: str


def seats_for(mails: Iterable[Mail]) -> dict[Mail, Seat]:
    """The game that each is about, if any, with one query for each round."""
    by_round = defaultdict(list)
    for mail in mails:
        if mail.round and mail.player:
            by_round[mail.round].append((mail, mail.player))
    found: dict[Mail, Seat] = {}
    for round_, addressed in by_round.items():
        seats = seats_in(round_, [player for _, player in addressed])
        found |= {mail: seats[player] for mail, player in addressed}
    return found


def letter_for(mail: Mail, seats: Mapping[Mail, Seat] | None = None) -> Letter:
    """Whoever writes many letters passes their `seats_for`."""
    event, round_, player = mail.event, mail.round, mail.player
    seat = (seats_for([mail]) if seats is None else seats).get(mail)
    context = {"event": event, "round": round_, "player": player, "mail": mail, "seat": seat}
    if player:
        player.event = event
    if round_:
        round_.event = event
    has_own_html = mail.kind in MATCHUP_KINDS
    template = f"mail/{'matchup' if has_own_html else mail.kind}.html"
    with timezone.override(event.zone):
        subject = render_to_string(f"{template}#subject", context)
        text = render_to_string(f"{template}#text", context).strip()
        body = render_to_string(f"{template}#html", context) if has_own_html else None
    link = absolute(player.private_path if player else reverse("desk:home", args=[event.slug]))
    html = render_to_string(
        "mail/layout.html", context | {"body": body, "text": text, "link": link}
    )
    # The email package would decode a name that looks like an RFC 2047 encoded word.
    safe_subject = one_line(subject).replace("=?", "= ?")
    return Letter(safe_subject, f"{text}\n\nYour page:\n{link}\n", html)

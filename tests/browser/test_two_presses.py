"""Two web processes on PostgreSQL, asked for the same thing at the same moment."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg

from tests.browser.people import Hall
from tests.support import services, sites
from tests.support.processes import PATIENCE, wait_until

NAMES = ["Ann", "Bob", "Cy", "Di"]
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


def test_two_presses_of_pair_make_one_round_and_one_mail_each(browser):
    with (
        services.smtp() as inbox,
        sites.server(EMAIL_URL=inbox.url) as site,
        Hall(browser, site) as hall,
    ):
        organiser = hall.first_organiser()
        organiser.create_event("Twice", "Card game")
        for name in NAMES:
            organiser.add_players(name, email=f"{name.lower()}@example.org")
        organiser.start()

        answers = send_twice_at_once(site, form_of(organiser, "Pair next round"))

        assert [answer.status_code for answer in answers] == [302, 302]
        assert organiser.logged("Paired round") == 1
        inbox.wait_for(4, "Round 1:")
        organiser.cancel_round(1)
        inbox.wait_for(4, "Round 1 is cancelled")  # Mail leaves in order, so no copy is behind.
        assert sorted(mail["To"] for mail in inbox.mails("Round 1:")) == [
            f"{name.lower()}@example.org" for name in NAMES
        ]
        assert site.complaints() == []


def form_of(person, button):
    """The request that the button would send."""
    url, data = person.button(button).evaluate(
        """button => [
            button.hasAttribute("formaction") ? button.formAction : button.form.action,
            Object.fromEntries(new FormData(button.form, button)),
        ]"""
    )
    cookies = {cookie["name"]: cookie["value"] for cookie in person.page.context.cookies()}
    return {"url": url, "data": data, "cookies": cookies, "timeout": PATIENCE, "trust_env": False}


def send_twice_at_once(site, request):
    """Hold the event's row until both requests wait for it, so that they truly overlap."""
    database = {"conninfo": site.environment["DATABASE_URL"], "autocommit": True}
    database["password"] = site.environment["PGPASSWORD"]
    with (
        ThreadPoolExecutor() as threads,
        psycopg.connect(**database) as holder,
        psycopg.connect(**database) as watcher,
        holder.transaction(),
    ):
        holder.execute("SELECT 1 FROM tourney_event FOR UPDATE")
        sent = [threads.submit(httpx.post, **request) for _ in range(2)]
        wait_until(lambda: watcher.execute(WAITING).fetchone() == (2,), "both requests")
    return [each.result() for each in sent]

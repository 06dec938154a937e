import pytest

from tests.tourney.builders import add, cancel, new_event, organiser, pair, play, player
from tests.tourney.pages import submit, text, url
from tourney import limits
from tourney.actions import armies, delivery, players
from tourney.actions.delivery import CLAIM, RETRY_DELAYS, send_due_mail
from tourney.links import absolute
from tourney.models import Mail
from tourney.queries.letters import letter_for

pytestmark = pytest.mark.usefixtures("time")

MATCHUP = "Round 1: table 1 against Ben (Cup)"
CANCELLED = "Round 1 is cancelled (Cup)"


def event_without_link_mails(size=2, **settings):
    event = new_event(size=size, system="adjacent", **settings)
    Mail.objects.all().delete()
    return event


def statuses(**filters):
    return {mail.player.name: mail.status for mail in Mail.objects.filter(**filters)}


@pytest.mark.parametrize("kind", ["plain", "html"])
def test_the_matchup_mail_has_all_that_a_player_needs(smtp, kind):
    event = event_without_link_mails(time_zone="Europe/Oslo")
    armies.submit_army(player(event, "Ben"), "Ash Dragon", 480, by=organiser())
    pair(event)
    send_due_mail()
    assert smtp.subjects("Ana") == [MATCHUP]
    body = smtp.body("Ana", kind)
    link = absolute(player(event, "Ana").private_path)
    for fact in ["Map 1", "Ben", "Ash Dragon", "480 points", "15:00 CEST", link]:
        assert fact in body
    assert player(event, "Ben").token not in body
    assert "ben@example.org" not in body


def test_the_bye_is_mailed_and_those_without_an_address_or_a_game_are_not(smtp):
    event = event_without_link_mails(4)
    players.set_active(player(event, "Dev"), False, by=organiser())
    event.players.filter(name="Ben").update(email="")
    pair(event)
    send_due_mail()
    send_due_mail()
    assert sorted(smtp.tried) == ["ana@example.org", "cleo@example.org"]
    assert smtp.subjects("Cleo") == ["Round 1: you have the bye (Cup)"]


@pytest.mark.parametrize("address", ["gone@example.org", "cleo\u200f@example.org"], ids=ascii)
def test_one_bad_address_in_64_stops_no_other_and_is_shown_by_name(smtp, desk, address):
    event = event_without_link_mails(64)
    event.players.filter(name="Cleo").update(email=address)
    smtp.replies["gone@example.org"] = "550 No such user"
    pair(event)
    send_due_mail()
    assert len({to for to, _ in smtp.received}) == len(smtp.received) == 63
    assert statuses(sent_at=None) == {"Cleo": "failed"}
    assert "1 mail could not be sent: Cleo. Resend" in text(desk.get(url("desk:home", event)))


@pytest.mark.parametrize(
    "address", ["a@b@c", "ana@example.org\nBcc: x@example.org", "ana@example.org\u200f", "@", "a b"]
)
def test_a_malformed_address_in_the_database_stops_no_other(smtp, address):
    event = event_without_link_mails()
    event.players.filter(name="Ana").update(email=address)
    pair(event)
    send_due_mail()
    assert len(smtp.to("Ben")) == 1
    assert "x@example.org" not in smtp.tried


def test_a_permanent_refusal_is_not_retried_until_resend_is_pressed(smtp, desk, time):
    event = event_without_link_mails()
    smtp.replies["ana@example.org"] = "550 No such user"
    pair(event)
    for _ in range(2):
        send_due_mail()
        time.shift(3600)
    assert smtp.tried.count("ana@example.org") == 1
    assert "refused it: 550 No such user" in text(desk.get(url("desk:outbox", event)))
    smtp.replies.clear()
    assert "Queued 1 mail." in text(desk.post(url("desk:resend_all", event), follow=True))
    send_due_mail()
    assert (len(smtp.to("Ana")), len(smtp.to("Ben"))) == (1, 1)


def test_a_temporary_refusal_is_retried_with_growing_waits_and_then_given_up(smtp, time):
    event = event_without_link_mails()
    smtp.replies["ana@example.org"] = "451 Try later"
    pair(event)
    send_due_mail()
    assert sorted(set(RETRY_DELAYS)) == RETRY_DELAYS
    for tries, delay in enumerate(RETRY_DELAYS, 1):
        time.shift(delay.total_seconds() - 1)
        send_due_mail()
        assert smtp.tried.count("ana@example.org") == tries
        time.shift(1)
        send_due_mail()
    assert statuses() == {"Ana": "failed", "Ben": "sent"}


def test_mail_waits_for_a_server_that_is_down_and_then_goes_once(smtp, desk, time):
    event = event_without_link_mails(4)
    smtp.stop()
    pair(event)
    send_due_mail()
    assert set(Mail.objects.values_list("status", "attempts")) == {("queued", 1)}
    assert "The mail server cannot be reached" in text(desk.get(url("desk:outbox", event)))
    smtp.start()
    time.shift(RETRY_DELAYS[0])
    send_due_mail()
    assert len(set(smtp.tried)) == len(smtp.received) == 4


def test_mail_outlasts_a_long_outage_and_follows_within_a_minute(smtp, time):
    event = event_without_link_mails()
    smtp.stop()
    pair(event)
    for delay in [0, *RETRY_DELAYS, *RETRY_DELAYS]:
        time.shift(delay)
        send_due_mail()
    smtp.start()
    time.shift(60)
    send_due_mail()
    assert statuses() == {"Ana": "sent", "Ben": "sent"}


def test_a_server_that_hangs_up_costs_the_next_mail_no_attempt(smtp):
    event = event_without_link_mails()
    smtp.replies["ana@example.org"] = "421 Closing"
    pair(event)
    for _ in range(2):
        send_due_mail()
    assert statuses(attempts=0) == {"Ben": "sent"}


def test_mail_that_is_dropped_while_its_batch_is_being_sent_stays_unsent(smtp, monkeypatch):
    event = event_without_link_mails(4)
    pair(event)

    def cancel_and_write(mail, seats):
        monkeypatch.setattr(delivery, "letter_for", letter_for)
        cancel(event)
        return letter_for(mail, seats)

    monkeypatch.setattr(delivery, "letter_for", cancel_and_write)
    for _ in range(2):
        send_due_mail()
    assert smtp.subjects("Ana")[1:] == [CANCELLED]
    assert len(smtp.received) == 2


@pytest.mark.parametrize(("status", "notices"), [("queued", []), ("sending", [CANCELLED])])
def test_a_cancellation_follows_only_a_matchup_that_may_have_left(smtp, time, status, notices):
    """A batch that is cut short goes back in the queue. That of a dead worker stays claimed."""
    event = event_without_link_mails()
    pair(event)
    Mail.objects.update(status="sending")
    cancel(event)
    Mail.objects.filter(kind="matchup").update(status=status)
    send_due_mail()
    assert smtp.subjects("Ana") == notices


def test_mail_that_was_given_up_can_be_resent_one_by_one(smtp, desk):
    event = event_without_link_mails()
    smtp.replies |= dict.fromkeys(["ana@example.org", "ben@example.org"], "550 Mailbox locked")
    pair(event)
    send_due_mail()
    assert statuses() == {"Ana": "failed", "Ben": "failed"}
    smtp.replies.clear()
    desk.post(url("desk:resend", event, Mail.objects.get(player__name="Ben").pk))
    send_due_mail()
    assert statuses() == {"Ana": "failed", "Ben": "sent"}


def test_a_mail_claimed_by_a_worker_that_died_goes_when_the_claim_ends(smtp, time):
    pair(event_without_link_mails())
    for mail in Mail.objects.filter(player__name="Ana"):
        mail.status, mail.due_at = "sending", mail.due_at + CLAIM
        mail.save()
    send_due_mail()
    assert smtp.to("Ana") == []
    time.shift(CLAIM)
    send_due_mail()
    assert statuses() == {"Ana": "sent", "Ben": "sent"}


def test_mail_about_a_round_expires_with_it(smtp, desk, time):
    event = event_without_link_mails()
    play(event)
    time.shift(120)
    send_due_mail()
    assert (smtp.tried, statuses()) == ([], {"Ana": "dropped", "Ben": "dropped"})
    resend = url("desk:resend", event, Mail.objects.first().pk)
    assert "There is nothing to send again" in text(desk.post(resend, follow=True))


def test_without_a_server_the_organiser_is_told_and_can_read_the_outbox(desk):
    event = event_without_link_mails()
    pair(event)
    send_due_mail()
    assert "Mail is not being sent" in text(desk.get(url("desk:home", event)))
    letter = text(desk.get(url("desk:mail", event, Mail.objects.get(player__name="Ana").pk)))
    assert MATCHUP in letter
    assert "Not sent: no mail server" in letter


def test_the_desk_notices_when_no_worker_takes_the_mail(smtp, desk, time):
    event = new_event()
    time.shift(180)
    assert "Mail has been waiting for minutes" in text(desk.get(url("desk:home", event)))


def test_cancelling_drops_unsent_mail_and_tells_those_who_were_mailed(smtp, time):
    event = event_without_link_mails()
    smtp.replies["ben@example.org"] = "451 Try later"
    pair(event)
    send_due_mail()
    smtp.replies.clear()
    cancel(event)
    time.shift(60)
    send_due_mail()
    assert (smtp.subjects("Ana"), smtp.subjects("Ben")) == ([MATCHUP, CANCELLED], [])
    assert statuses(kind="matchup") == {"Ana": "sent", "Ben": "dropped"}


def test_a_delayed_cancellation_never_follows_the_new_matchup(smtp, time):
    event = event_without_link_mails()
    pair(event)
    send_due_mail()
    smtp.stop()
    cancel(event)
    send_due_mail()
    smtp.start()
    pair(event)
    for _ in range(2):
        send_due_mail()
        time.shift(60)
    assert "against Ben" in smtp.subjects("Ana")[-1]


def test_a_corrected_address_gets_the_matchup_that_bounced(smtp, desk):
    event = event_without_link_mails()
    smtp.replies["ana@example.org"] = "550 No such user"
    pair(event)
    send_due_mail()
    submit(desk, url("desk:player", event, 1), email="anna@example.org")
    send_due_mail()
    assert sorted(smtp.subjects("Anna")) == [MATCHUP, "Your link for Cup"]


def test_the_outbox_never_says_that_a_mail_went_where_it_did_not(smtp, desk):
    event = event_without_link_mails()
    pair(event)
    send_due_mail()
    submit(desk, url("desk:player", event, 1), email="anna@example.org")
    send_due_mail()
    claimed = Mail.objects.filter(status="sent").values_list("address", flat=True)
    assert sorted(claimed) == sorted(to for to, _ in smtp.received)


@pytest.mark.parametrize(
    "name",
    [
        "<b>Zed</b> & Co",
        "Zed\r\nBcc: x@example.org",
        "=?utf-8?q?Zed=0D=0ABcc:_x@example.org?=",
        "=?utf-8?b?QmVu?=",
        "Zoë Ωμέγα 王",
    ],
    ids=ascii,
)
def test_a_name_stays_text_in_the_opponents_mail(smtp, desk, name):
    event = event_without_link_mails(1, tables=1)
    submit(desk, url("desk:players", event), name=name)
    pair(event)
    send_due_mail()
    shown = " ".join(name.replace("=?", "= ?").split())  # No longer an encoded word (RFC 2047).
    assert smtp.subjects("Ana") == [f"Round 1: table 1 against {shown} (Cup)"]
    assert (smtp.tried, smtp.to("Ana")[0]["Bcc"]) == (["ana@example.org"], None)
    assert "<b>" not in smtp.body("Ana", "html")


def test_a_lost_link_is_mailed_again_and_the_page_gives_nothing_away(smtp, client):
    event = event_without_link_mails()
    known, unknown = (
        text(submit(client, url("lost_link", event), email=address))
        for address in ("ANA@example.org", "nobody@example.org")
    )
    send_due_mail()
    assert known == unknown
    assert smtp.tried == ["ana@example.org"]
    assert absolute(player(event, "Ana").private_path) in smtp.body("Ana")


def test_lost_link_cannot_flood_an_address(smtp):
    event = event_without_link_mails()
    for _ in range(20):
        players.mail_lost_links(event, "ana@example.org")
    assert Mail.objects.count() == limits.LINK_MAILS_PER_HOUR == 10


def test_a_reissued_link_is_mailed_however_often_strangers_asked_for_the_old_one(smtp, desk):
    event = event_without_link_mails()
    for _ in range(20):
        players.mail_lost_links(event, "ana@example.org")
    send_due_mail()
    desk.post(url("desk:reissue_link", event, 1))
    send_due_mail()
    assert player(event, "Ana").token in smtp.body("Ana")


def test_a_coach_who_enters_a_team_under_one_address_gets_every_link(smtp):
    event = event_without_link_mails(0)
    for number in range(8):
        add(event, f"Junior {number}", email="coach@example.org")
    send_due_mail()
    assert len(smtp.to("coach")) == 8

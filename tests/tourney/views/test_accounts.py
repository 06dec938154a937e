from datetime import timedelta

import pytest
from django.test import Client

from tests.tourney.builders import new_event, organiser
from tests.tourney.pages import submit, text, typed, url
from tourney.actions import accounts
from tourney.models import Invitation, Organiser

PASSWORD = "tables-and-maps"


def join(path, username, browser=None, password=PASSWORD):
    return (browser or Client()).post(path, {"username": username, "password1": password})


@pytest.fixture
def first(client):
    join(accounts.first_invitation().get_absolute_url(), "first", client)
    return client


def test_the_one_time_link_makes_one_organiser_and_signs_them_in(client):
    path = accounts.first_invitation().get_absolute_url()
    assert accounts.first_invitation().get_absolute_url() == path
    join(path, "first", client)
    assert client.get("/new/").status_code == 200
    assert join(path, "second").status_code == 404
    assert (Organiser.objects.count(), accounts.first_invitation()) == (1, None)


@pytest.mark.parametrize("path", ["/accounts/signup/", "/join/guessed/", "/admin/"])
def test_a_stranger_cannot_become_an_organiser(path):
    accounts.first_invitation()
    assert join(path, "stranger").status_code == 404
    assert not Organiser.objects.exists()


@pytest.mark.parametrize("path", ["/new/", "/import/", "/import/any/", "/organisers/"])
def test_organisers_pages_ask_a_visitor_to_sign_in(client, path):
    assert client.get(path).url == client.post(path).url == f"/accounts/login/?next={path}"


def test_the_first_organiser_invites_others_who_cannot_invite(first):
    page = first.post("/organisers/", follow=True)
    path, second = Invitation.objects.get().get_absolute_url(), Client()
    assert path in text(page)
    join(path, "second", second)
    assert second.get("/new/").status_code == 200
    assert second.post("/organisers/").status_code == 403


def test_a_revoked_or_old_invitation_is_closed(first, time):
    old, revoked = accounts.invite(by=None), accounts.invite(by=None)
    accounts.revoke(revoked.token)
    assert join(revoked.get_absolute_url(), "late").status_code == 404
    time.shift(timedelta(days=7))
    assert join(old.get_absolute_url(), "late").status_code == 404


def test_a_refused_password_keeps_the_name_and_the_invitation():
    path = accounts.first_invitation().get_absolute_url()
    refused = join(path, "first", password="short")
    assert "too short" in text(refused)
    assert typed(refused, "username") == "first"
    assert join(path, "first").status_code == 302


def test_an_organiser_signs_in_with_their_password_only(first):
    browser = Client()
    submit(browser, "/accounts/login/", login="first", password="wrong")
    assert browser.get("/new/").status_code == 302
    submit(browser, "/accounts/login/", login="first", password=PASSWORD)
    assert browser.get("/new/").status_code == 200


def test_an_event_is_shared_with_another_organiser_but_keeps_its_last(desk, client):
    event, second = new_event(), Organiser.objects.create(username="second")
    client.force_login(second)
    submit(desk, url("desk:organisers", event), organiser=second.pk)
    assert client.get(url("desk:home", event)).status_code == 200
    desk.post(url("desk:remove_organiser", event, second.pk))
    assert client.get(url("desk:home", event)).status_code == 403
    refused = desk.post(url("desk:remove_organiser", event, organiser().pk), follow=True)
    assert "An event needs at least one owner." in text(refused)

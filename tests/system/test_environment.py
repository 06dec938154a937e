import pytest
from django.core.exceptions import ImproperlyConfigured

from tourney import environment
from tourney.data_folder import DataFolder


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.example.org", (25, False, False)),
        ("smtp+tls://mail.example.org/", (587, True, False)),
        ("smtp+ssl://mail.example.org", (465, False, True)),
        ("SMTP+TLS://mail.example.org:2525", (2525, True, False)),
    ],
)
def test_the_scheme_gives_the_port_and_the_encryption(url, expected):
    options = environment.mailers(url)["default"]["OPTIONS"]
    assert (options["port"], options["use_tls"], options["use_ssl"]) == expected


def test_a_login_may_hold_any_character():
    url = "smtp+tls://ann@example.org:a+b%2F%23c@mail.example.org"
    options = environment.mailers(url)["default"]["OPTIONS"]
    assert (options["username"], options["password"]) == ("ann@example.org", "a+b/#c")


@pytest.mark.parametrize(
    "url",
    [
        "mail.example.org",
        "smtp://",
        "smtp://mail.example.org:many",
        "smtp://mail.example.org?email_use_tls=1",
        "smtp://ann:hunter2/x@mail.example.org",
        "smtp://ann:123#hunter2@mail.example.org",
        "smtps://ann:hunter2@mail.example.org",
    ],
)
def test_a_bad_mail_address_is_refused_without_being_repeated(url):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL must look like") as error:
        environment.mailers(url)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("url", ["play.example.org", "https://example.org/play", "ftp://a.org"])
def test_the_public_address_is_a_whole_site(url):
    with pytest.raises(ImproperlyConfigured, match=r"^TOURNEY_PUBLIC_URL must look like"):
        environment.public_address(url)


def test_only_postgresql_and_redis_are_taken(tmp_path):
    with pytest.raises(ImproperlyConfigured, match=r"^DATABASE_URL must look like postgres:"):
        environment.database("mysql://db/tourney", DataFolder(tmp_path))
    with pytest.raises(ImproperlyConfigured, match=r"^REDIS_URL must look like redis:"):
        environment.broker("localhost:6379")


@pytest.mark.parametrize("host", ["db", ""])
def test_options_in_the_database_address_are_kept(tmp_path, host):
    url = f"postgres://{host}/tourney?sslmode=require"
    config = environment.database(url, DataFolder(tmp_path))
    assert config["OPTIONS"]["sslmode"] == "require"

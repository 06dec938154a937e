"""`tourney backup` and `tourney restore`, and the backup before an upgrade."""

import resource
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import services
from tests.support.chess_files import NAME, write_half_played_event
from tests.support.days import event_day, query
from tests.support.sites import Site

EVERYTHING = "from tests.tourney.builders import everything; print(everything())"
FROM_THE_FUTURE = (
    "INSERT INTO django_migrations VALUES (999, 'tourney', '9999_later', '2040-01-01')"
)


def tourney(site, *arguments):
    result = site.run("tourney", *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def refusal(site, *arguments, **options):
    result = site.run("tourney", *arguments, **options)
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr.strip().removeprefix("CommandError: ")


def execute(file, sql):
    with closing(sqlite3.connect(file, autocommit=True)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module")
def backup():
    """Of an installation with one event."""
    with Site() as site:
        tourney(site, "import_event", write_half_played_event(site.folder / "harbour.trf"))
        yield Path(tourney(site, "backup"))


@pytest.fixture
def database(site, backup):
    (file := site.folder / "data" / "tourney.sqlite3").parent.mkdir()
    return shutil.copy(backup, file)


@pytest.mark.parametrize("mode", ["laptop", "server"])
def test_a_running_site_is_backed_up_and_restored(mode, backup):
    with event_day(mode) as day:
        site = day.site
        day.pair(1)
        first, *others = day.results(round_ := day.rounds()[-1])
        day.record(first, "draw")
        day.check_mail()
        before = site.shell(EVERYTHING)
        file = Path(tourney(site, "backup", site.folder))
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert list(site.folder.glob("*.sqlite3*")) == [file]

        assert all(day.record(game, "first_wins") for game in others)
        day.pair(2)
        day.check_mail()
        kept = tourney(site, "restore", file).rpartition(" ")[2]

        assert site.shell(EVERYTHING) == before
        assert execute(kept, "SELECT number FROM tourney_round ORDER BY id") == [(1,), (2,)]
        assert day.record(others[0], "second_wins")
        assert list(day.results(round_).values())[:3] == ["draw", "second_wins", "pending"]
        day.check_rounds()

        tourney(site, "restore", backup)  # Of another installation, and always a laptop.
        assert "Müller-A, Zoë" in site.http.get("/e/harbour-open/standings/").text
        assert site.http.get("/e/cup/").status_code == 404


def test_a_laptop_moves_to_a_new_server_and_goes_on_there(site, backup):
    site.add_service("postgres", services.postgres())
    tourney(site, "restore", backup)
    tourney(site, "import_event", write_half_played_event(site.folder / "again.trf"))
    assert query(site, "SELECT name FROM tourney_event") == [(NAME,), (NAME,)]


@pytest.mark.parametrize("mode", ["laptop", "server"])
def test_a_backup_among_writes_is_of_one_instant(mode):
    with event_day(mode) as day, ThreadPoolExecutor() as pool:
        backing_up = pool.submit(tourney, day.site, "backup")
        while not backing_up.done():
            day.pair(1)
            day.cancel(day.rounds()[-1])
        with Site() as other:
            tourney(other, "restore", backing_up.result())
            day.site, site = other, day.site
            assert day.logged("round_paired") > 0
            day.check_rounds()
        assert site.complaints() == []


def test_a_wrong_damaged_or_newer_file_is_refused_by_name(site, database, backup):
    before = query(site, "SELECT * FROM tourney_event")
    (site.folder / "notes.txt").write_text("Not a database. " * 100)
    execute(site.folder / "other.db", "CREATE TABLE recipes (name)")
    (site.folder / "cut.sqlite3").write_bytes(backup.read_bytes()[:100_000])
    execute(shutil.copy(backup, site.folder / "new.sqlite3"), FROM_THE_FUTURE)
    for name, message in {
        "missing": ": No such file or directory",
        "notes.txt": " cannot be restored: file is not a database.",
        "other.db": " is not a backup of Tourney.",
        "cut.sqlite3": " cannot be restored: database disk image is malformed.",
        "new.sqlite3": " was written by a newer version of Tourney. Upgrade first.",
    }.items():
        assert refusal(site, "restore", name) == name + message
    assert query(site, "SELECT * FROM tourney_event") == before


def test_a_backup_overwrites_nothing_and_leaves_no_half_file(site, database):
    (site.folder / "mine").write_text("Mine")
    assert refusal(site, "backup", "mine") == "mine exists already. Choose another name."

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    said = refusal(site, "backup", "half", preexec_fn=fill_the_disk)
    assert said == "half was not written: disk I/O error."
    assert {file.name for file in site.folder.iterdir()} == {"data", "mine"}


def test_a_damaged_database_is_set_aside_for_the_backup(site, database, backup):
    database.write_bytes(damaged := backup.read_bytes()[:100_000])
    tourney(site, "restore", backup)
    (kept,) = (database.parent / "backups").glob("damaged-*.sqlite3")
    assert kept.read_bytes() == damaged
    assert query(site, "SELECT name FROM tourney_event") == [(NAME,)]


def test_an_upgrade_first_backs_up_and_an_old_backup_can_be_restored(site, database):
    tourney(site, "migrate", "sessions", "zero")
    web = site.serve()
    (old,) = (database.parent / "backups").iterdir()
    assert web.output.startswith(f"Upgrading the database. The old one is kept as {old}\n")
    sessions = "SELECT count(*) FROM sqlite_schema WHERE name = 'django_session'"
    assert (execute(old, sessions), query(site, sessions)) == ([(0,)], [(1,)])

    tourney(site, "restore", old)
    assert NAME in site.http.get("/").text
    assert (execute(old, sessions), query(site, sessions)) == ([(0,)], [(1,)])


def test_an_older_version_does_not_start_on_a_newer_database(site, database):
    execute(database, FROM_THE_FUTURE)
    assert refusal(site, "up", "--port", "0") == (
        f"The database {database} was written by a newer version of Tourney. Upgrade first."
    )

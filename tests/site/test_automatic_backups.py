"""When backups are made and which are kept, on a small database and a scripted clock."""

import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.backups import automatic, databases, files, folders
from games.backups.folders import Backup
from tenk_site import startup
from tests.live.client import until

DAY = 24 * 3600
NOW = datetime(2030, 3, 15, 20, tzinfo=UTC)


@pytest.fixture
def live(script, settings, monkeypatch, django_db_blocker):
    file = settings.DATA_DIR / "tenk.sqlite3"
    monkeypatch.setitem(settings.DATABASES, "default", {"NAME": file})
    with closing(sqlite3.connect(file, isolation_level=None, timeout=0)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL;"
            "CREATE TABLE games_person (id); INSERT INTO games_person VALUES ('Ada')"
        )
        with django_db_blocker.unblock():
            yield database


@pytest.fixture
def keeper(live):
    with databases.opened(databases.live_file(), "rw") as database:
        yield automatic.Keeper(database)


@pytest.fixture
def full_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=5_000_000))


def joins(live, name):
    live.execute("INSERT INTO games_person VALUES (?)", [name])


def people(folder=None):
    """In each backup, the latest first."""
    found = []
    for backup in folders.backups_in(folder or folders.first_place()):
        with closing(sqlite3.connect(backup.file)) as copy:
            found.append(" ".join(name for (name,) in copy.execute("SELECT id FROM games_person")))
    return found


def test_one_is_made_each_day_on_which_something_has_changed(live, keeper, script):
    assert not folders.has_automatic_backups()
    keeper.look()
    joins(live, "Bo")
    script.advance(DAY - 60)
    keeper.look()
    assert people() == ["Ada"]
    for _ in range(3):
        script.advance(DAY)
        keeper.look()
    assert people() == ["Ada Bo", "Ada"]
    assert folders.has_automatic_backups()


def test_a_restart_makes_none_if_nothing_has_changed(live, script):
    for _ in range(2):
        with automatic.keeping():
            script.advance(2 * DAY)
    assert people() == ["Ada"]


def test_a_running_site_makes_them_unasked_and_one_more_as_it_stops(live, script, monkeypatch):
    monkeypatch.setattr(automatic, "LOOK_EVERY", 0.01)
    with automatic.keeping():
        joins(live, "Bo")
        script.advance(DAY)
        until(lambda: people() == ["Ada Bo", "Ada"])
        joins(live, "Cy")
        script.advance(60)
    assert people()[0] == "Ada Bo Cy"


def test_a_deleted_person_is_in_no_backup_after_thirty_days(live, keeper, script, tmp_path):
    folders.set_second_place(second := tmp_path / "second")
    second.mkdir()
    keeper.look()
    live.execute("DELETE FROM games_person")
    script.advance(31 * DAY)
    keeper.look()
    (copy,) = second.iterdir()
    assert people() == [""]
    assert b"Ada" not in copy.read_bytes()


def test_a_clock_that_ran_ahead_does_not_hold_backups_up(live, keeper, script):
    keeper.look()
    script.advance(-365 * DAY)
    joins(live, "Bo")
    keeper.look()
    assert people() == ["Ada", "Ada Bo"]


def test_a_move_and_a_backup_do_not_wait_for_each_other(live, tmp_path):
    live.executemany("INSERT INTO games_person VALUES (?)", [["x" * 100]] * 100)
    writer = sqlite3.connect(databases.live_file(), isolation_level=None, timeout=0)
    begun = threading.Event()

    def move_in_the_middle():
        if (tmp_path / "copy").exists() and not begun.is_set():
            writer.execute("BEGIN IMMEDIATE")  # With no patience, and held to the copy's end.
            begun.set()

    with closing(writer), databases.opened(databases.live_file(), "rw") as source:
        source.ensure_connection()
        source.connection.set_progress_handler(move_in_the_middle, 1)
        files.copy_database(source, tmp_path / "copy")
        assert writer.in_transaction


def test_a_failure_is_logged_once_and_made_good_later(live, keeper, tmp_path, caplog):
    folders.set_second_place(drive := tmp_path / "drive")
    keeper.look()
    keeper.look()
    assert caplog.text.count(f"No backup could be made in {drive}") == 1
    assert people() == ["Ada"]
    drive.mkdir()
    keeper.look()
    assert (people(drive), keeper.failure_in(drive)) == (["Ada"], None)


def test_a_backup_does_not_take_the_last_room_on_the_disk(keeper, full_disk):
    keeper.look()
    assert "20 MB must be free" in keeper.failure_in(folders.first_place())
    assert list(folders.first_place().iterdir()) == []


def test_with_too_little_room_for_the_copy_a_migration_is_refused(live, full_disk, monkeypatch):
    with databases.opened(databases.live_file(), "rw") as database:
        monkeypatch.setattr(startup, "connection", database)
        monkeypatch.setattr(startup, "is_out_of_date", lambda database: True)
        monkeypatch.setattr(startup, "call_command", lambda *_, **__: pytest.fail("It migrated."))
        with pytest.raises(ImproperlyConfigured, match="20 MB must be free on its disk, and 5 MB"):
            startup.migrate()


def test_on_windows_a_folder_that_is_closed_to_us_is_refused_at_once(live, closed_on_windows):
    with pytest.raises(PermissionError):
        files.write(closed_on_windows / "copy")


def kept_of(folder, *backups):
    """Give each as (hours ago, site, occasion), and get the same for those that stay."""
    made = {Backup(NOW - timedelta(hours=one[0]), *one[1:], folder).file: one for one in backups}
    for file in made:
        file.touch()
    folders.thin_out(NOW, folder, "aaaaaa")
    return [one for file, one in made.items() if file.exists()]


def test_few_are_kept_and_they_reach_back_a_month(tmp_path):
    kept = kept_of(tmp_path, *((hours, "aaaaaa", "") for hours in range(0, 60 * 24, 3)))
    days = {hours // 24 for hours, *_ in kept}
    assert len(kept) <= 13
    assert days >= set(range(6))
    assert 23 <= max(days) < 30


def test_the_latest_is_kept_however_old_and_so_are_the_files_of_others(tmp_path):
    (tmp_path / "tenk-2020-01-01-120000.sqlite3").touch()  # from `backup`
    ours, older, theirs = (9000, "aaaaaa", ""), (9100, "aaaaaa", ""), (9200, "bbbbbb", "")
    assert kept_of(tmp_path, ours, older, theirs) == [ours, theirs]
    assert (tmp_path / "tenk-2020-01-01-120000.sqlite3").exists()


def test_one_from_before_an_upgrade_outlasts_that_days_others(tmp_path):
    before = (10, "aaaaaa", "before-upgrade")
    assert before in kept_of(tmp_path, before, *((hours, "aaaaaa", "") for hours in range(9)))

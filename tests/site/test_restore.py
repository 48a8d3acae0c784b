"""Losing a data folder and getting it back, as a host would: with commands and real servers."""

import shutil
import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.live.client import Browser, Table, until
from tests.releases.release import RELEASES
from tests.releases.site import Site
from tests.servers import Server, free_port, manage

pytestmark = pytest.mark.slow
OTHER_KEY = {"TENK_SECRET_KEY": "other" * 10}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A stopped site where Ada is in a game, with a backup of it."""
    top = tmp_path_factory.mktemp("played")
    with Server(top / "data") as server, Browser(server) as ada:
        ada.host("Ada").does("start")
        manage("backup", top / "backup", data_dir=server.data_dir)
    return SimpleNamespace(
        folder=server.data_dir, backup=top / "backup", code=ada.code, cookies=dict(ada.http.cookies)
    )


@pytest.fixture
def folder(played, tmp_path):
    """A copy of that site's data folder."""
    return shutil.copytree(played.folder, tmp_path / "data", ignore=shutil.ignore_patterns("*.log"))


def seats_of(played, folder, **options):
    """Which seats Ada's old cookies hold, once that folder is served."""
    with Server(folder, **options) as server, Browser(server, played.code) as ada:
        ada.http.cookies = played.cookies
        return ada.state()["you"]


def refusal(*args, data_dir, env=None):
    done = manage(*args, data_dir=data_dir, env=env)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr and "Error:" not in done.stderr
    return done.stderr


def refusal_to_serve(folder, env=None):
    return refusal("serve", "--port", free_port(), data_dir=folder, env=env)


def change(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql).fetchall()


def test_the_whole_data_folder_is_lost_and_the_old_cookies_play_on(tmp_path):
    synced = tmp_path / "Synced Földer #1"
    with Server(tmp_path / "data", args=["--backups", str(synced)]) as server:
        until(lambda: f"They will go to {synced}" in server.log)
    with Server(server.data_dir) as server, Browser(server) as ada, Browser(server) as bo:
        bo.code = ada.host("Ada").code
        game = Table(bo.does("join", name="Bo"), ada.does("start"))
        for _ in range(4):
            game.move()
        before = ada.state(), bo.state()
        server.stop()
        shutil.rmtree(server.data_dir)

        done = manage("restore", synced, data_dir=server.data_dir)
        assert done.returncode == 0, done.stderr
        server.start()
        assert (ada.state(), bo.state()) == before
        game.reconnect()
        assert game.finish()["over"]
        # It says when and where, and goes on using the second place.
        assert server.log.count("Last backup, ") == 2
        assert f": {synced}/tenk-" in server.log
    assert {stat.S_IMODE(file.stat().st_mode) for file in synced.iterdir()} == {0o600}


def test_a_backup_that_is_copied_into_a_new_folder_by_hand_brings_its_key(played, tmp_path):
    shutil.copy(played.backup, tmp_path / "tenk.sqlite3")
    assert seats_of(played, tmp_path) == [0]
    assert seats_of(played, tmp_path) == [0]


def test_what_a_restore_replaces_can_be_restored_in_its_turn(played, tmp_path):
    with Server(tmp_path) as server, Browser(server) as cy:
        cy.host("Cy").does("start")
        assert "already running" in refusal("restore", played.backup, data_dir=tmp_path)
        server.kill()  # Its last moves are in the log beside the database.
        said = manage("restore", played.backup, data_dir=tmp_path).stdout
        assert seats_of(played, tmp_path) == [0]
        choice = refusal("restore", with_two_sites(tmp_path), data_dir=tmp_path)
        assert ("several sites" in choice, choice.count("(games: ")) == (True, 2)
        manage("restore", said.split("is kept in ")[1].splitlines()[0], data_dir=tmp_path)
        server.start()
        assert cy.state()["you"] == [0]


def with_two_sites(folder):
    (kept,) = folder.glob("backups/*-before-restore.sqlite3")
    shutil.copy(kept, str(kept).replace("-before-restore", ""))
    return folder / "backups"


def test_a_database_that_another_program_has_open_is_not_replaced(played, folder):
    with closing(sqlite3.connect(folder / "tenk.sqlite3")) as database:
        database.execute("SELECT * FROM games_room").fetchall()
        assert "Another program" in refusal("restore", played.backup, data_dir=folder)


def test_a_damaged_database_is_kept_and_the_advice_on_it_works(played, folder):
    for file in folder.glob("tenk.sqlite3*"):
        file.write_text("This is no database.")
    assert f'restore "{folder / "backups"}"' in refusal_to_serve(folder)
    manage("restore", folder / "backups", data_dir=folder)
    (kept,) = folder.glob("damaged-*/tenk.sqlite3")
    assert kept.read_text() == "This is no database."
    assert seats_of(played, folder) == [0]


def test_a_site_that_has_lost_its_database_points_to_its_backups(folder):
    for file in folder.glob("tenk.sqlite3*"):
        file.unlink()
    with Server(folder) as server:
        until(lambda: "To get an earlier one back" in server.log)


FROM_THE_FUTURE = "INSERT INTO django_migrations VALUES (9999, 'games', '9999_later', '2100-01-01')"
SPOILT = {
    "no file": lambda file: file.unlink(),
    "not a database": lambda file: file.write_text("Dear diary, " * 100),
    "none of Ten Thousand's tables": lambda file: file.write_bytes(b""),
    "malformed": lambda file: file.write_bytes(file.read_bytes()[:-20_000]),
    "cannot be restored": lambda file: file.write_bytes(file.read_bytes()[:-8192] + bytes(8192)),
    "newer version": lambda file: change(file, FROM_THE_FUTURE),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_file_that_is_no_sound_backup_changes_nothing(played, folder, tmp_path, cause):
    SPOILT[cause](shutil.copy(played.backup, tmp_path / "file"))

    def contents():
        return {file: file.read_bytes() for file in folder.iterdir() if file.is_file()}

    before = contents()
    assert cause in refusal("restore", tmp_path / "file", data_dir=folder)
    assert contents() == before


def test_a_database_of_a_newer_version_is_refused(folder):
    change(folder / "tenk.sqlite3", FROM_THE_FUTURE)
    assert "newer version" in refusal_to_serve(folder)
    assert "newer version" in refusal("prune", data_dir=folder)


def test_a_lost_key_stops_the_start_until_it_is_back_or_given_up(played, folder):
    key = (folder / "secret_key").read_text()
    assert "unset it" in refusal_to_serve(folder, OTHER_KEY)
    (folder / "secret_key").unlink()
    for _ in range(2):
        assert "another secret key" in (said := refusal_to_serve(folder))
    assert "secret_key" in said and "--new-key" in said
    assert "key is not in it" in manage("backup", folder / "copy", data_dir=folder).stdout

    assert seats_of(played, folder, args=["--new-key"]) == []
    assert seats_of(played, folder) == []
    # Giving it up destroyed nothing.
    (folder / "secret_key").write_text(key)
    assert seats_of(played, folder, args=["--new-key"]) == [0]


def test_a_site_that_nobody_has_used_takes_any_key(tmp_path):
    Server(tmp_path).start().stop()
    Server(tmp_path, env=OTHER_KEY).start().stop()


def test_a_second_place_that_is_gone_is_told_of_and_stops_no_game(played, folder, tmp_path):
    (tmp_path / "drive").write_text("not a folder")
    with Server(folder, args=["--backups", str(tmp_path / "drive/tenk")]) as server:
        until(lambda: "FAILS" in server.log)
        assert "ERROR games.backups.automatic: No backup could be made" in server.log
    with Server(folder, args=["--backups", "none"]) as server:
        until(lambda: "--backups FOLDER" in server.log)
        assert "FAILS" not in server.log


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def old(request, tmp_path_factory):
    """A release's game night, copied as that release's `backup` did it."""
    release, site = request.param, Site(tmp_path_factory.mktemp("old"))
    site.python("-m", "tests.releases.load", release.folder)
    file = tmp_path_factory.mktemp("stick") / "tenk-2026-01-01-200000.sqlite3"
    live = site.data_dir / "tenk.sqlite3"
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(file)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
    night = release.night
    return SimpleNamespace(
        backup=file,
        key=night["secret_key"],
        code=next(iter(night["rooms"].values())),
        cookies=night["cookies"]["bo"],
    )


def test_a_released_backup_is_restored_and_waits_for_its_key(old, tmp_path):
    assert "will not start without" in manage("restore", old.backup, data_dir=tmp_path).stdout
    assert "another secret key" in refusal_to_serve(tmp_path)
    (tmp_path / "secret_key").write_text(f"{old.key}\r\n")
    assert seats_of(old, tmp_path)
    assert "another secret key" in refusal_to_serve(tmp_path, OTHER_KEY)


def test_a_released_backup_takes_the_key_that_lies_beside_it(old, tmp_path):
    (tmp_path / "secret_key").write_text(old.key)
    manage("restore", shutil.copy(old.backup, tmp_path), data_dir=tmp_path / "data")
    assert seats_of(old, tmp_path / "data")


def test_the_released_steps_work_and_the_upgrade_waits_for_its_backup(old, tmp_path):
    def migrations(file):
        return change(file, "SELECT app, name FROM django_migrations ORDER BY id")

    live = shutil.copy(old.backup, tmp_path / "tenk.sqlite3")
    (tmp_path / "secret_key").write_text(old.key)
    (tmp_path / "backups").write_text("in the way")
    assert "Nothing was changed" in refusal_to_serve(tmp_path)
    assert migrations(live) == migrations(old.backup)

    (tmp_path / "backups").unlink()
    assert seats_of(old, tmp_path)
    (before,) = tmp_path.glob("backups/*-before-upgrade.sqlite3")
    assert migrations(before) == migrations(old.backup) != migrations(live)
    assert change(before, "SELECT secret_key FROM tenk_backup") == [(old.key,)]

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.live.client import Browser, Table
from tests.live.database import checked_moves
from tests.servers import Server, manage

pytestmark = pytest.mark.slow


@pytest.fixture
def data_dir(tmp_path):
    """A data folder with a database that holds one committed move, and another half written."""
    folder = tmp_path / "data"
    folder.mkdir()
    with closing(sqlite3.connect(folder / "tenk.sqlite3")) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE moves (move); INSERT INTO moves VALUES ('roll')"
        )
        database.execute("INSERT INTO moves VALUES ('bank')")
        yield folder


def test_a_game_and_a_daily_go_on_from_a_backup_taken_during_play(tmp_path):
    with (
        Server(tmp_path / "live") as server,
        Browser(server) as ada,
        Browser(server) as bo,
        Browser(server) as cy,
    ):
        cy.code = cy.submit("/daily/", name="Cy").headers["location"].split("/")[2]
        first_roll = cy.does("move", do="roll", version=cy.state()["version"]).state()
        bo.code = ada.host("Ada").code
        game = Table(bo.does("join", name="Bo"), ada.does("start"))
        states = [ada.state()]
        with ThreadPoolExecutor() as thread:
            backup = thread.submit(manage, "backup", tmp_path / "copy", data_dir=server.data_dir)
            while not backup.done():
                if not game.move():
                    ada.does("start")
                states.append(ada.state())
        assert backup.result().returncode == 0

        server.kill()
        for file in server.data_dir.glob("tenk.sqlite3*"):
            file.unlink()
        shutil.copy(tmp_path / "copy", server.data_dir / "tenk.sqlite3")
        server.start()
        assert ada.state() in states
        checked_moves(ada)
        game.reconnect()
        assert game.finish()["over"]

        # A daily attempt is kept, and so is its day's seed, which a later player needs.
        assert cy.state() == first_roll
        with closing(sqlite3.connect(server.data_dir / "tenk.sqlite3")) as restored:
            kept = "SELECT count(*) FROM games_challenge JOIN games_game USING (day, seed)"
            assert restored.execute(kept).fetchone() == (1,)


def test_a_backup_is_one_private_file_with_all_that_was_committed(data_dir, tmp_path):
    manage("backup", tmp_path, data_dir=data_dir)
    (backup,) = set(tmp_path.iterdir()) - {data_dir}
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT * FROM moves").fetchall() == [("roll",)]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_name_that_ends_in_a_slash_is_a_folder_even_if_it_is_new(data_dir, tmp_path):
    manage("backup", f"{tmp_path}/backups/nightly/", data_dir=data_dir)
    assert len(list(tmp_path.glob("backups/nightly/tenk-*.sqlite3"))) == 1


def test_an_empty_database_is_not_called_backed_up(tmp_path):
    (tmp_path / "tenk.sqlite3").touch()
    assert "There is no database" in manage("backup", tmp_path / "copy", data_dir=tmp_path).stderr
    assert not (tmp_path / "copy").exists()


def test_a_backup_overwrites_nothing(data_dir):
    assert "exists already" in manage("backup", data_dir / "tenk.sqlite3", data_dir=data_dir).stderr


def test_a_backup_that_cannot_be_written_says_so(data_dir, tmp_path):
    done = manage("backup", tmp_path / "missing/copy", data_dir=data_dir)
    assert done.returncode == 1
    assert "No backup was written" in done.stderr


def test_the_wrong_data_folder_gives_no_empty_backup(tmp_path):
    assert "TENK_DATA_DIR" in manage("backup", tmp_path / "copy", data_dir=tmp_path).stderr


def test_a_key_from_the_environment_stays_out_and_the_command_says_so(data_dir, tmp_path):
    key = "given" * 10
    done = manage("backup", tmp_path / "copy", data_dir=data_dir, env={"TENK_SECRET_KEY": key})
    assert "TENK_SECRET_KEY is not in it" in done.stdout
    assert key.encode() not in (tmp_path / "copy").read_bytes()


def test_postgresql_is_left_to_its_own_tool(tmp_path):
    env = {"DATABASE_URL": "postgres://tenk@127.0.0.1/tenk"}
    assert "pg_dump" in manage("backup", data_dir=tmp_path, env=env).stderr
    assert "pg_restore" in manage("restore", "file", data_dir=tmp_path, env=env).stderr

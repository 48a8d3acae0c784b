import pytest

from tests.live.client import Browser, Table
from tests.live.database import checked_moves, query
from tests.servers import Server, manage

pytestmark = pytest.mark.slow


def test_a_game_begun_on_sqlite_is_finished_on_postgresql(postgres, tmp_path):
    old = Server(tmp_path)
    env = {"DATABASE_URL": postgres.new_database()}
    new = Server(tmp_path, env=env)
    with Browser(old) as ada, Browser(old) as bo, Browser(old) as cy:
        with old:
            bo.code = cy.code = ada.host("Ada").code
            bo.does("join", name="Bo").does("say", text="Good luck 🎲")
            cy.does("join", name="Cy").me("delete")
            game = Table(ada.does("start"), bo)
            for _ in range(6):
                game.move()
            before = [ada.state(), bo.state()], checked_moves(ada)

        done = manage("import_sqlite", data_dir=tmp_path, env=env)
        assert "People: 2. Rooms: 1. Games: 1." in done.stdout, done.stderr
        assert "is in use" in manage("import_sqlite", data_dir=tmp_path, env=env).stderr

        with new:
            ada.server = bo.server = cy.server = new
            assert ([ada.state(), bo.state()], checked_moves(ada)) == before
            assert "Good luck 🎲" in ada.get(f"/r/{ada.code}/").text
            cy.does("join", name="Cy")
            assert query(new, "SELECT id FROM games_person WHERE name = 'Cy'") == [(4,)]
            game.reconnect()
            assert game.finish()["winner"] is not None


@pytest.mark.parametrize(
    ("content", "hint"),
    [(None, "There is no database"), ("", "out of date"), ("No database.", "Nothing was copied")],
)
def test_a_wrong_file_is_refused_with_a_hint(postgres, tmp_path, content, hint):
    if content is not None:
        (tmp_path / "old").write_text(content)
    env = {"DATABASE_URL": postgres.url}
    assert hint in manage("import_sqlite", tmp_path / "old", data_dir=tmp_path, env=env).stderr

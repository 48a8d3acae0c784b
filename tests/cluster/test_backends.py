"""What the site asks of Redis and PostgreSQL, and of what stands in between."""

import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from games.web.limits import Limit
from games.web.refusals import NotSaved, Unavailable
from tenk_site import environment
from tests.cluster.parts import PgBouncer
from tests.live.client import Browser, Table
from tests.live.fixtures import *  # noqa: F403
from tests.servers import Server

pytestmark = pytest.mark.slow


def test_two_sites_on_one_redis_hear_nothing_of_each_other(postgres, redis, tmp_path):
    def site(number):
        env = {"DATABASE_URL": postgres.new_database(), "TENK_SECRET_KEY": "copied" * 10}
        return Server(tmp_path / number, env=env | {"REDIS_URL": redis.url[:-1] + number})

    with site("1") as one, site("2") as two, Browser(one) as ada, Browser(two) as bo:
        mover, _ = (browser.host("Host").does("start").socket() for browser in (ada, bo))
        here, there = ada.socket(), bo.socket()
        mover.send(do="pick", version=ada.state()["version"], picked=[1])  # Both are in room 1.
        here.expect("picked")
        for browser in (ada, bo):
            assert browser.get("/healthz").status_code == 200  # to Redis and back
        there.catch_up()
        assert not there.all_with("picked")


def test_a_limit_is_counted_over_all_processes(table, servers, script):
    game = table("Ada", "Bo")
    ada = game.browsers[0]
    script.starts_window(Limit.CHAT)
    for _ in range(Limit.CHAT.most):
        ada.does("say", text="Hm")
        game.sockets[1].expect("line")  # Its count went the same way, and first.
    ada.server = servers[1]
    assert ada.post("say", text="Hm").status_code == 429


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_a_game_is_played_through_pgbouncer(postgres, tmp_path, mode):
    with (
        PgBouncer(postgres, mode) as bouncer,
        Server(tmp_path, env={"DATABASE_URL": bouncer.url}) as server,
        Browser(server) as ada,
        psycopg.connect(bouncer.url, autocommit=True) as connection,
    ):
        assert Table(ada.host("Ada").does("start")).finish()["over"]
        # One that was left behind would keep the next start waiting for ever.
        assert not connection.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount


@pytest.fixture
def connect(postgres, monkeypatch, tmp_path, django_db_blocker):
    def connect(query=""):
        monkeypatch.setenv("DATABASE_URL", postgres.url + query)
        config = environment.database(tmp_path)
        opened.append(ConnectionHandler({"default": {}, "probe": config})["probe"])
        return opened[-1]

    opened = []
    with django_db_blocker.unblock():
        yield connect
        for database in opened:
            database.close()
            database.close_pool()


@pytest.mark.parametrize(("query", "wait"), [("", "3s"), ("?options=-c%20lock_timeout%3D1s", "1s")])
def test_a_lock_is_not_waited_for_long(connect, query, wait):
    assert connect(query).cursor().execute("SHOW lock_timeout").fetchone() == (wait,)


def test_a_commit_that_gets_no_answer_is_not_said_to_have_changed_nothing(
    connect, postgres, monkeypatch
):
    database = connect()
    database.set_autocommit(False)
    database.cursor().execute("SELECT 1")
    monkeypatch.setattr(database.connection, "patience", 0.2)
    with postgres.frozen(), pytest.raises(OperationalError) as failure:
        database.commit()
    assert str(NotSaved(failure.value)) == Unavailable.sentence

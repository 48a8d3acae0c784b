"""Looking into a running server's database, on SQLite or PostgreSQL."""

import json
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from games.rules.engine import play
from games.rules.moves import read_move
from games.rules.ruleset import read_rules
from games.rules.snapshot import read_state
from games.rules.state import new_game

NOT_SAVED = "cannot use its database just now, so nothing was changed"


def connection_to(server):
    if url := server.env.get("DATABASE_URL"):
        return closing(psycopg.connect(url))
    return closing(sqlite3.connect(server.data_dir / "tenk.sqlite3"))


def query(server, sql):
    with connection_to(server) as connection:
        return connection.execute(sql).fetchall()


def game_of(browser, columns):
    game = f"SELECT game_id FROM games_room WHERE code = '{browser.code}'"
    return query(browser.server, f"SELECT {columns} FROM games_game WHERE id = ({game})")[0]


def is_resting(browser):
    """Neither a bot nor the timer is due."""
    return game_of(browser, "due") == (None,)


def checked_moves(browser):
    """Each move of the room's game with who made it, once they are shown to give its snapshot."""
    game, count, founders, rules, snapshot = game_of(
        browser, "id, move_count, founders, CAST(rules AS TEXT), CAST(snapshot AS TEXT)"
    )
    rows = query(
        browser.server,
        f'SELECT number, CAST(data AS TEXT), "by" FROM games_move WHERE game_id = {game} '
        f"AND number <= {count} ORDER BY number",
    )
    assert [number for number, _data, _by in rows] == list(range(1, count + 1))
    moves = [json.loads(data) | {"by": by} for _number, data, by in rows]
    rules = read_rules(json.loads(rules))
    state = new_game(rules, founders)
    for _number, data, _by in rows:
        state = play(state, read_move(json.loads(data)))
    assert state == read_state(json.loads(snapshot), rules)
    return moves


@contextmanager
def locked(server):
    """Another program holds a lock that every move needs."""
    with connection_to(server) as connection:
        sqlite = isinstance(connection, sqlite3.Connection)
        connection.execute("BEGIN IMMEDIATE" if sqlite else "LOCK games_move IN EXCLUSIVE MODE")
        yield

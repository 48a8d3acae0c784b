"""What is drawn for an event, how often, and in whose language. The sockets here are lists."""

import json

import pytest
from asgiref.sync import async_to_sync
from django.utils import translation

from games.language.readers import Reader
from games.live import pushes
from games.live.admission import Viewer
from games.live.audience import Audience, Listener
from games.rules.moves import Move
from games.signals import PresenceChanged
from games.table.services import play
from tests.conftest import script
from tests.support import bank, person_id, room_of, seat

__all__ = ["script"]  # This process's own, and not the servers'.

ENGLISH, GERMAN = Reader("en", "en"), Reader("de", "de")


@pytest.fixture
def listen(monkeypatch):
    """`heard = listen(ada, GERMAN)`: the messages that a socket of hers is sent."""
    audience = Audience()
    monkeypatch.setattr(pushes, "audience", audience)
    # On PostgreSQL this would close the connection that holds the test's transaction.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)

    def open_socket(visitor, reader=ENGLISH):
        heard, room = [], room_of(visitor)

        async def transmit(message):
            heard.append(json.loads(message["text"]))

        viewer = Viewer(room.pk, room.code, person_id(visitor), True, reader, 0, None)
        audience.add(Listener(viewer, transmit, room.version))
        return heard

    return open_socket


@pytest.fixture
def languages(monkeypatch):
    """The language in force at each drawing of a table or a chat line."""
    used = []
    for name in ("draw_table", "draw_line"):
        draw = getattr(pushes, name)
        noting = lambda *what, draw=draw: used.append(translation.get_language()) or draw(*what)  # noqa: E731
        monkeypatch.setattr(pushes, name, noting)
    return used


def push_all(events):
    for event in events:
        async_to_sync(pushes.push)(event)


def test_a_move_is_drawn_once_for_each_language(playing, script, listen, languages, saved):
    ada, bo = playing("Ada", "Bo")
    english, germans = listen(ada), [listen(bo, GERMAN) for _ in range(8)]
    with saved() as events:
        bank(script, ada)
    push_all(events[-1:])
    assert sorted(languages) == ["de", "en"]
    assert "Ada banked 1,000" in english[0]["html"].replace("</bdi>", "")
    assert all(["1.000" in message["html"] for message in heard] == [True] for heard in germans)


def test_a_bots_move_and_an_announcement_take_their_readers_language(
    playing, listen, languages, saved
):
    ada, _ = playing("Ada", "Bo")
    heard = listen(ada, GERMAN)
    with saved() as events:
        play.make_bot_move(code=ada.code, version=room_of(ada).version, move=Move("roll"))
        ada.does("hand-over", seat=seat("Bo"))
    push_all(events)
    assert languages == ["de"] * 3
    assert [list(message) for message in heard if "line" in message] == [["chat", "line"]]


def test_presence_is_a_patch_for_each_viewer(seated, script, listen, django_assert_max_num_queries):
    ada, *others = seated("Ada", "Bo", "Cy", "Di")
    script.advance(31)
    heard = [listen(visitor) for visitor in others]
    others[0].state()
    event = PresenceChanged(room_of(ada).pk)
    with django_assert_max_num_queries(7):
        push_all([event])
    away = {f"away-{seat(name)}" for name in ("Ada", "Cy", "Di")}
    assert [len(messages) for messages in heard] == [1, 1, 1]
    bo, cy, _di = (set(messages[0]["presence"]["facts"]) for messages in heard)
    assert {fact for fact in bo if fact.startswith("away-")} == away
    assert (f"lend-{seat('Bo')}" in bo, f"lend-{seat('Bo')}" in cy) == (True, False)


def test_the_last_socket_to_leave_a_room_leaves_nothing_behind():
    audience = Audience()
    listener = Listener(Viewer(1, "", None, False, ENGLISH, 0, None), print)
    audience.add(listener)
    assert list(audience.rooms) == [1]
    audience.remove(listener)
    assert (audience.rooms, audience.everyone()) == ({}, [])

"""A service says what changed once it is saved, and never speaks of what was refused."""

from games.signals import LinkReplaced, PresenceChanged, RightsChanged, TableChanged, happened
from games.table.presenters.table import draw_table
from tests.support import person_id, room_of, seat


def test_a_change_is_told_only_once_it_is_committed(seated, saved):
    ada, _ = seated("Ada", "Bo")
    with saved() as events:
        ada.does("start")
        assert events == []
    room = room_of(ada)
    assert events[0] == TableChanged(room.pk, room.version)
    assert set(events[1:]) == {PresenceChanged(room.pk)}


def test_a_refusal_is_told_to_nobody(playing, saved):
    _, bo = playing("Ada", "Bo")
    with saved() as events:
        assert {bo.try_move("roll").status_code, bo.post("end").status_code} == {403}
    assert events == []


def test_a_listener_that_fails_does_not_fail_the_move(playing, saved):
    def fail(**_signal):
        raise RuntimeError("No push today.")

    ada, _ = playing("Ada", "Bo")
    happened.connect(fail)
    with saved() as events:
        ada.move("roll")
    happened.disconnect(fail)
    assert (len(events), room_of(ada).game.move_count) == (1, 1)


def test_the_shared_table_holds_no_token_code_or_chat(playing):
    ada, _ = playing("Ada", "Bo")
    ada.does("say", text="Between us")
    ada.move("roll")
    table = draw_table(room_of(ada), None)
    assert not [secret for secret in ("csrf", ada.code, "Between us") if secret in table]


def test_sockets_are_closed_when_rights_change(seated, saved):
    ada, bo = seated("Ada", "Bo")
    room = room_of(ada)
    with saved() as events:
        ada.does("remove", seat=seat("Bo"))
        ada.does("new-link")
    closing = [event for event in events if isinstance(event, RightsChanged | LinkReplaced)]
    assert closing == [RightsChanged(person_id(bo)), LinkReplaced(room.pk)]

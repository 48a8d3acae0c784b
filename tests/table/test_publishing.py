"""The room is told after a change is saved, and never of one that was refused."""

import json

from tests.support import person_id, room_of, seat


def tables(pushes):
    return [json.loads(event["text"]) for _, event in pushes if event["type"] == "table.changed"]


def test_a_change_is_pushed_only_once_it_is_committed(
    seated, pushes, django_capture_on_commit_callbacks
):
    ada, _ = seated("Ada", "Bo")
    with django_capture_on_commit_callbacks(execute=True):
        ada.does("start")
        assert tables(pushes) == []
    assert [table["version"] for table in tables(pushes)] == [room_of(ada).version]


def test_a_refusal_is_pushed_to_nobody(playing, pushes, django_capture_on_commit_callbacks):
    _, bo = playing("Ada", "Bo")
    pushes.clear()
    with django_capture_on_commit_callbacks(execute=True):
        assert {bo.try_move("roll").status_code, bo.post("end").status_code} == {403}
    assert pushes == []


def test_the_shared_table_holds_no_token_code_or_chat(
    playing, pushes, django_capture_on_commit_callbacks
):
    ada, _ = playing("Ada", "Bo")
    ada.does("say", text="Between us")
    with django_capture_on_commit_callbacks(execute=True):
        ada.move("roll")
    (table,) = tables(pushes)
    assert not [secret for secret in ("csrf", ada.code, "Between us") if secret in table["html"]]


def test_sockets_are_closed_when_rights_change(seated, pushes, django_capture_on_commit_callbacks):
    ada, bo = seated("Ada", "Bo")
    room = room_of(ada)
    with django_capture_on_commit_callbacks(execute=True):
        ada.does("remove", seat=seat("Bo"))
        ada.does("new-link")
    closed = [group for group, event in pushes if event["type"] == "rights.changed"]
    assert closed == [f"person.{person_id(bo)}", f"room.{room.pk}"]

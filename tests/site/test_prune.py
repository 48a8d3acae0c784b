from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from games.models import DeviceLink, Person, Room, Seat
from tests.visitor import Visitor

DAY = 24 * 3600


def prune(*args):
    call_command("prune", *args, stdout=(output := StringIO()))
    return output.getvalue()


def names():
    return sorted(Person.objects.values_list("name", flat=True))


def test_an_unused_room_goes_with_its_guests_and_their_sessions(seated, script):
    ada, _bo = seated("Ada", "Bo")
    ada.does("say", text="Anyone?")
    ada.client.post("/me/link/")
    script.advance(31 * DAY)
    counts = "  rooms: 1\n  guests: 2\n  sign-in links: 1\n  sessions: 2\n"
    tables = (Room, Person, DeviceLink, Session)
    assert prune("--dry-run") == f"Would delete:\n{counts}"
    assert [table.objects.count() for table in tables] == [1, 2, 1, 2]
    assert prune() == f"Deleted:\n{counts}"
    assert [table.objects.count() for table in tables] == [0, 0, 0, 0]
    assert ada.page().status_code == 404


def test_what_is_newer_than_the_age_is_spared(seated, script):
    seated("Ada")
    script.advance(29 * DAY)
    prune()
    assert names() == ["Ada"]
    prune("--days", "28")
    assert names() == []


@pytest.mark.parametrize(
    "use",
    [
        lambda ada: ada.page(),
        lambda ada: ada.does("say", text="Tonight?"),
        lambda ada: Visitor(ada.code).does("join", name="Bo"),
    ],
    ids=["a look", "chat", "a newcomer"],
)
def test_an_old_room_in_recent_use_is_spared_with_its_guests(seated, script, use):
    (ada,) = seated("Ada")
    script.advance(40 * DAY)
    use(ada)
    prune()
    assert ada.state()["you"] == [0]


def test_games_stay_with_all_who_played_or_still_watch(playing, script):
    ada, _bo = playing("Ada", "Bo")
    Visitor(ada.code).join("Watcher")
    Visitor(ada.code).join("Gone").does("leave", seat=Seat.objects.get(name="Gone").pk)
    before = ada.state()
    script.advance(300 * DAY)
    prune()
    assert names() == ["Ada", "Bo", "Watcher"]
    assert ada.state()["you"] == before["you"] == [0]
    assert Session.objects.count() == 3


def test_someone_with_a_password_is_never_pruned(seated, script):
    (ada,) = seated("Ada")
    ada.client.post("/me/account/", {"username": "ada", "password": "a long secret"})
    script.advance(500 * DAY)
    prune()
    assert (names(), Room.objects.count(), Session.objects.count()) == (["Ada"], 0, 0)


@pytest.mark.parametrize("days", ["0", "-1", "soon", "9" * 12])
def test_the_age_is_a_number_of_days(days):
    with pytest.raises(CommandError, match="whole number of days"):
        prune(f"--days={days}")

from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from games.models import Device, DeviceLink, Person, Room, Seat, Visit
from games.rooms.services import visits
from tests.people.old_sessions import as_before_devices
from tests.support import set_account, sign_in
from tests.visitor import Visitor

DAY = 24 * 3600


def prune(*args):
    call_command("prune", *args, stdout=(output := StringIO()))
    return output.getvalue()


def names():
    return sorted(Person.objects.values_list("name", flat=True))


def test_an_unused_room_goes_with_its_guests_and_their_devices(seated, script):
    ada, bo = seated("Ada", "Bo")
    as_before_devices(bo)
    ada.does("say", text="Anyone?")
    ada.me("link")
    script.advance(32 * DAY)
    counts = "  rooms: 1\n  guests: 2\n  sign-in links: 1\n  devices: 1\n  sessions: 1\n"
    tables = (Room, Person, DeviceLink, Device, Session)
    assert prune("--dry-run") == f"Would delete:\n{counts}"
    assert [table.objects.count() for table in tables] == [1, 2, 1, 1, 1]
    assert prune() == f"Deleted:\n{counts}"
    assert [table.objects.count() for table in tables] == [0, 0, 0, 0, 0]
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


def test_a_room_in_daily_use_is_spared_although_its_visits_are_forgotten(seated, script):
    ada, _bo = seated("Ada", "Bo")
    for _ in range(5):
        ada.page()
        script.advance(DAY)
        visits.renew([])
        assert not Visit.objects.exists()
        prune("--days", "2")
    assert (names(), Room.objects.count()) == (["Ada", "Bo"], 1)


def test_a_room_was_last_used_at_its_visit_however_late_that_is_forgotten(seated, script):
    (ada,) = seated("Ada")
    script.advance(5 * DAY)
    ada.page()
    script.advance(20 * DAY)
    visits.renew([])
    assert "rooms: 0" in prune("--days", "20")
    assert "rooms: 1" in prune("--days", "18")


def test_a_guest_who_still_comes_is_spared_without_a_room(seated, script):
    (ada,) = seated("Ada")
    script.advance(40 * DAY)
    ada.client.get("/")
    prune()
    assert (names(), Room.objects.count()) == (["Ada"], 0)


@pytest.mark.parametrize("before_devices", [False, True])
def test_a_browser_is_spared_for_the_guest_who_waits_on_it(playing, script, before_devices):
    (ada,), (guest,) = playing("Ada"), playing("Guest")
    set_account(ada, "ada")
    sign_in(guest, "ada")
    if before_devices:
        as_before_devices(guest)
    ada.me("delete")
    script.advance(40 * DAY)
    prune()
    assert guest.state()["you"] == [0]


def test_games_stay_with_all_who_played_or_still_watch(playing, script):
    ada, _bo = playing("Ada", "Bo")
    Visitor(ada.code).join("Watcher")
    Visitor(ada.code).join("Gone").does("leave", seat=Seat.objects.get(name="Gone").pk)
    before = ada.state()
    script.advance(300 * DAY)
    prune()
    assert names() == ["Ada", "Bo", "Watcher"]
    assert ada.state()["you"] == before["you"] == [0]
    assert Device.objects.count() == 3


def test_someone_with_a_password_is_never_pruned(seated, script):
    (ada,) = seated("Ada")
    ada.me("account", {"username": "ada", "password": "a long secret"})
    script.advance(500 * DAY)
    prune()
    assert (names(), Room.objects.count(), Device.objects.count()) == (["Ada"], 0, 0)


@pytest.mark.parametrize("days", ["0", "-1", "soon", "9" * 12])
def test_the_age_is_a_number_of_days(days):
    with pytest.raises(CommandError, match="whole number of days"):
        prune(f"--days={days}")

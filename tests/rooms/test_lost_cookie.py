"""Someone who has lost their cookie joins under their old name, and the host is asked."""

import pytest

from games.models import ChatLine, SeatClaim
from games.rooms.services.claims import CLAIMS_KEPT
from tests.support import (
    PASSWORD,
    bank,
    person_id,
    refused,
    room_of,
    sees,
    set_account,
    start,
    wait,
    win,
)
from tests.visitor import Visitor


@pytest.fixture
def returns(script):
    """Time passes with only the host in the room, and a new browser joins under a name."""

    def join(host, name):
        wait(script, 31, host)
        return Visitor(host.code).join(name)

    return join


def answer(host, **fields):
    host.does("claim", claim=SeatClaim.objects.latest("pk").pk, **fields)


def test_one_tap_gives_the_seat_back_in_mid_game(playing, script, returns):
    ada, old = playing("Ada", "Bo")
    bank(script, ada)
    new = returns(ada, "bo ")
    assert "The host has been asked whether you are Bo" in sees(new)
    assert "Is this Bo?" in sees(ada)
    refused(new, "move", 403, "You are not playing", do="roll")
    answer(ada, yes="on")
    assert [str(held) for held in room_of(ada).roster] == ["Ada", "Bo"]
    assert bank(script, new)["scores"] == [1000, 1000]
    assert old.state()["you"] == []
    assert "Is this Bo?" not in sees(ada)


def test_this_rooms_games_come_with_it_and_no_others(playing, script, returns):
    ada, old = playing("Ada", "Bo", preset="tavern")
    here = win(script, ada)["game"]
    old.does("say", text="Again!")
    old.create_room("Bo", preset="tavern").does("start")
    elsewhere = win(script, old)["game"]
    new = returns(ada, "Bo")
    answer(ada, yes="on")
    for visitor, listed in ((new, [True, False]), (old, [False, True])):
        assert [game in visitor.client.get("/games/").text for game in (here, elsewhere)] == listed
    assert ChatLine.objects.get(text="Again!").author_id == person_id(new)


def test_a_second_seat_comes_back_beside_the_first(seated, returns):
    ada, old = seated("Ada", "Bo")
    old.join("Bea")
    new = returns(ada, "Bo")
    answer(ada, alone="on")
    assert new.state()["you"] == [1]
    new.join("Bea")
    answer(ada, yes="on")
    assert (new.state()["players"], new.state()["you"]) == (["Ada", "Bo", "Bea"], [1, 2])


def test_those_who_shared_the_lost_device_come_along(seated, returns):
    ada, old = seated("Ada", "Bo")
    old.join("Bea")
    new = returns(ada, "Bo")
    assert "Bea shared the old device, and comes along." in sees(ada)
    answer(ada, yes="on")
    assert new.state()["you"] == [1, 2]


def test_a_new_link_ends_the_requests_that_came_by_the_old(seated, returns):
    ada, _ = seated("Ada", "Bo")
    returns(ada, "Bo")
    ada.does("new-link")
    assert not SeatClaim.objects.exists()


def test_someone_who_waited_long_for_their_seat_is_not_idle_in_it(playing, script, returns):
    ada, _ = playing("Ada", "Bo")
    bank(script, ada)
    new = returns(ada, "Bo")
    assert 'http-equiv="refresh"' in new.page().text
    for _ in range(10):
        wait(script, 20, ada, new)
    answer(ada, yes="on")
    assert "you count as away" not in sees(new)


def test_the_host_may_say_no_and_nobody_else_may_say_yes(seated, returns):
    ada, _, cy = seated("Ada", "Bo", "Cy")
    new = returns(ada, "Bo")
    for other in (cy, new):
        refused(other, "claim", 403, "Only the host", claim=SeatClaim.objects.get().pk, yes="on")
    answer(ada)
    answer(ada, yes="on")  # a second tab, too late
    assert "The host did not give you Bo’s seat" in sees(new)
    assert "Is this Bo?" not in sees(ada)
    assert new.join("Bob").state()["you"] == [3]
    assert "did not give you" not in sees(new)


def test_the_seat_stays_with_a_holder_who_comes_back_first(seated, returns):
    ada, bo = seated("Ada", "Bo")
    new = returns(ada, "Bo")
    bo.state()
    assert "Is this Bo?" not in sees(ada)
    assert "Bo is back on another device" in sees(new)
    refused(ada, "claim", 409, "Bo is connected", claim=SeatClaim.objects.get().pk, yes="on")


def test_someone_with_a_password_signs_in_instead(seated, script):
    ada, bo = seated("Ada", "Bo")
    set_account(bo, "bo")
    bo.join("Bea")
    wait(script, 31, ada)
    new = Visitor(ada.code)
    refused(new, "join", 409, "sign in to get your seat back", name="Bo")
    assert f"/sign-in/?next={ada.url}" in new.page().text
    signing_in = {"username": "bo", "password": PASSWORD, "next": ada.url}
    assert Visitor().client.post("/sign-in/", signing_in).url == ada.url
    new.join("Bea")  # who only shared that device
    assert "Is this Bea?" in sees(ada)


def test_a_locked_room_still_gives_a_seat_back(seated, returns):
    ada, _ = seated("Ada", "Bo")
    ada.does("lock", locked="on")
    new = returns(ada, "Bo")
    answer(ada, yes="on")
    assert new.state()["you"] == [1]


def test_the_host_is_asked_only_so_often_at_once(seated, returns):
    ada, _ = seated("Ada", "Bo")
    for _ in range(CLAIMS_KEPT + 2):
        returns(ada, "Bo")
    assert sees(ada).count("Is this Bo?") == CLAIMS_KEPT


def test_a_host_comes_back_through_whoever_takes_over(playing, script):
    ada, bo = playing("Ada", "Bo")
    wait(script, 600, bo)
    new = Visitor(ada.code).join("Ada")
    refused(new, "take-over", 403, "Only someone who has played")
    assert "A new device asks for Ada’s seat" in sees(bo)
    bo.does("take-over")
    answer(bo, yes="on")
    new.does("take-back")
    assert (room_of(new).owner_id, new.state()["you"]) == (person_id(new), [0])


def test_a_host_who_has_nobody_to_ask_takes_over_themselves(seated, script):
    (ada,) = seated("Ada")
    ada.join("Al")
    start(script, ada)
    script.advance(31)
    new = Visitor(ada.code).join("Ada")
    refused(new, "take-over", 403, "away for five minutes")
    script.advance(300)
    new.does("take-over")
    assert (room_of(new).owner_id, new.state()["you"]) == (person_id(new), [0, 1])
    ada.does("take-back")
    assert room_of(ada).owner_id == person_id(ada)

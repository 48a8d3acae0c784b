"""Resigning, leaving, and being kept out."""

import pytest

from tests.support import Page, refused, room_of, seat, sees, start, stranger_to
from tests.visitor import Visitor


@pytest.mark.parametrize("action", ["resign", "leave"])
def test_going_on_ones_own_turn_passes_the_dice(playing, script, action):
    ada, bo, _ = playing("Ada", "Bo", "Cy")
    script.will_roll("111234")
    ada.move("roll")
    ada.does(action, seat=seat("Ada"))
    assert (bo.state()["to_move"], bo.state()["dice"]) == (1, [])
    assert "Ada left the game" in sees(bo)


@pytest.mark.parametrize("action", ["resign", "leave"])
def test_going_on_anothers_turn_leaves_their_dice_alone(playing, script, action):
    ada, bo, _ = playing("Ada", "Bo", "Cy")
    script.will_roll("111234")
    ada.move("roll")
    bo.does(action, seat=seat("Bo"))
    assert ada.move("bank", "111")["to_move"] == 2


def test_resigning_gives_the_game_away_and_keeps_the_seat(playing, script):
    ada, bo = playing("Ada", "Bo")
    bo.does("resign", seat=seat("Bo"))
    assert bo.state()["winner"] == 0
    start(script, ada)
    assert bo.state()["you"] == [1]


def test_resigning_twice_is_refused(playing):
    _, bo, _ = playing("Ada", "Bo", "Cy")
    bo.does("resign", seat=seat("Bo"))
    refused(bo, "resign", 409, "not in the game", seat=seat("Bo"))


@pytest.mark.parametrize("action", ["resign", "leave", "rename"])
def test_nobody_can_do_it_for_anothers_seat(playing, action):
    ada, _ = playing("Ada", "Bo")
    for other in (ada, stranger_to(ada), Visitor(ada.code)):
        refused(other, action, 403, "seat", seat=seat("Bo"), name="Loser")


def test_a_removed_person_loses_every_seat_and_cannot_come_back(seated, script):
    ada, bo, _ = seated("Ada", "Bo", "Cy")
    bo.join("Bea")
    start(script, ada, 4)
    ada.does("remove", seat=seat("Bo"))
    assert [str(player) for player in room_of(ada).game.still_in] == ["Ada", "Cy"]
    assert "The host removed Bea." in sees(ada)
    assert "The host removed you" in sees(bo)
    refused(bo, "join", 403, "cannot join it again", name="Robert")
    refused(bo, "say", 403, "Join the room first.", text="Hey")


def test_removing_a_seat_on_the_hosts_own_device_shuts_nobody_out(seated):
    (ada,) = seated("Ada")
    ada.join("Al").does("remove", seat=seat("Al"))
    assert ada.state()["players"] == ["Ada"]
    assert ada.join("Al").state()["players"] == ["Ada", "Al"]


def test_a_locked_room_takes_nobody_until_it_is_unlocked(seated):
    (ada,) = seated("Ada")
    bo = Visitor(ada.code)
    ada.does("lock", locked="on")
    refused(bo, "join", 403, "This room is locked.", name="Bo")
    ada.does("lock")
    assert bo.join("Bo").state()["you"] == [1]


def test_a_replaced_link_leads_members_in_and_nobody_else(seated):
    ada, bo = seated("Ada", "Bo")
    new = ada.does("new-link").url
    assert new != ada.url
    assert bo.page().url == new
    for outsider in (stranger_to(ada), Visitor(ada.code)):
        replies = [outsider.page(), outsider.post("join", name="Eve")]
        replies += [outsider.client.get(ada.url + rest) for rest in ("state.json", "poll.json")]
        for reply in replies:
            assert reply.status_code == 404
            assert "replaced this invite link" in Page(reply).text
            assert new.split("/")[2] not in reply.text

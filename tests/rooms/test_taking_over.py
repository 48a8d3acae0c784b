"""A room whose host has gone for five minutes, and what happens when they are back."""

import pytest

from games.models import Room
from tests.support import person_id, refused, room_of, seat, sees, stranger_to, wait
from tests.visitor import Visitor

LEASE = 30


@pytest.fixture
def taken_over(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    wait(script, LEASE + 300, bo, cy)
    bo.does("take-over")
    return ada, bo, cy


def hosts(visitor):
    return room_of(visitor).owner_id == person_id(visitor)


def test_a_player_takes_over_after_five_minutes_and_the_room_is_told(playing, script):
    _, bo, cy = playing("Ada", "Bo", "Cy")
    wait(script, LEASE + 299, bo, cy)
    assert "Take over as host" not in sees(bo)
    refused(bo, "take-over", 403, "away for five minutes")
    wait(script, 1, bo, cy)
    assert "Take over as host" in sees(bo)
    bo.does("take-over")
    assert hosts(bo)
    assert "The host was away, so Bo has taken over as host." in sees(cy)
    refused(cy, "take-over", 403, "away for five minutes")


def test_only_someone_who_has_played_there_may(playing, script):
    ada, _ = playing("Ada", "Bo")
    watcher = Visitor(ada.code).join("Cy")
    script.advance(600)
    for other in (watcher, stranger_to(ada), Visitor(ada.code)):
        refused(other, "take-over", 403, "Only someone who has played")


def test_where_nobody_else_has_played_any_member_may(seated, script):
    ada, bo = seated("Ada", "Bo")
    script.advance(600)
    refused(stranger_to(ada), "take-over", 403, "Only someone who has played")
    bo.does("take-over")
    assert hosts(bo)


def test_the_former_host_takes_it_back_with_a_tap(taken_over):
    ada, bo, cy = taken_over
    assert "While you were away, Bo became the host. Take it back" in sees(ada)
    refused(cy, "take-back", 403, "Only a host whose room was taken over")
    ada.does("take-back")
    assert hosts(ada)
    assert "Take it back" not in sees(ada) + sees(bo)
    assert "Ada is back, and is the host again." in sees(cy)


def test_even_if_removed_locked_out_and_left_with_an_old_link(taken_over):
    ada, bo, cy = taken_over
    old_seat = seat("Ada")
    bo.does("remove", seat=old_seat)
    bo.does("end")
    cy.does("rename", seat=seat("Cy"), name="Ada")
    bo.does("lock", locked="on")
    bo.does("new-link")
    assert Room.objects.get().code in ada.client.get("/").text
    assert "Take it back" in ada.client.get(ada.url, follow=True).text
    ada.code = ada.does("take-back").url.split("/")[2]
    assert hosts(ada)
    assert seat("Ada 2") == old_seat


def test_the_first_host_comes_before_those_who_followed(taken_over, script):
    ada, bo, cy = taken_over
    wait(script, 600, cy)
    cy.does("take-over")
    ada.does("take-back")
    refused(bo, "take-back", 403, "Only a host whose room was taken over")


def test_the_former_host_may_leave_it_so(taken_over):
    ada, bo, _ = taken_over
    ada.does("let-go")
    assert hosts(bo)
    assert "Take it back" not in sees(ada)

"""What only the host may do, and who stands in while the host is away."""

import pytest

from games.models import Room
from tests.support import (
    farkle,
    person_id,
    refused,
    rolled_back,
    room_of,
    seat,
    sees,
    start,
    stranger_to,
    wait,
)
from tests.visitor import Visitor

# Each action with its fields, naming seats. Cy is away and to roll, and Di is watching.
IN_THE_LOBBY = {
    "start": {},
    "rules": {"preset": "short"},
    "options": {"timer": "30"},
    "name": {"room_name": "Ours"},
    "seating": {"starter": "random"},
    "speed": {"speed": "instant"},
    "bot": {"strength": "easy"},
}
IN_A_GAME = {
    "move": {"do": "skip"},
    "seat": {"seat": "Di"},
    "stand-in": {"seat": "Cy"},
    "end": {},
    "remove": {"seat": "Cy"},
    "hand-over": {"seat": "Bo"},
    "move-seat": {"seat": "Cy", "to": "Di"},
    "lock": {"locked": "on"},
    "new-link": {},
}
FOR_AN_ACTING_HOST = ["start", "move", "seat", "stand-in"]


@pytest.fixture(params=[IN_THE_LOBBY, IN_A_GAME], ids=["in the lobby", "in a game"])
def scene(request, seated, script):
    """Ada's room, where Bo's device has two seats, and the actions that suit it."""
    ada, bo, _ = seated("Ada", "Bo", "Cy")
    bo.join("Bea")
    if request.param is IN_A_GAME:
        start(script, ada, 4)
        farkle(script, ada)
        farkle(script, bo)
        wait(script, 40, ada, bo)
        Visitor(ada.code).join("Di")
    version = room_of(ada).version
    forms = {
        action: {"version": version}
        | {key: seat(value) if key in ("seat", "to") else value for key, value in fields.items()}
        for action, fields in request.param.items()
    }
    return ada, bo, forms


def accepted(visitor, action, fields):
    """Insist that an action changes the room, and then put the room back."""
    with rolled_back(visitor):
        visitor.does(action, **fields)
        assert Room.objects.get(seats__name="Ada").version == fields["version"] + 1


def test_the_host_may_do_each_and_a_player_may_not(scene):
    ada, bo, forms = scene
    for action, fields in forms.items():
        refused(bo, action, 403, "Only the host", **fields)
        accepted(ada, action, fields)


@pytest.mark.parametrize("host_away", [False, True])
def test_a_stranger_may_do_none_of_them(scene, script, host_away):
    ada, _, forms = scene
    script.advance(600 * host_away)
    for stranger in (stranger_to(ada), Visitor(ada.code)):
        for action, fields in forms.items():
            words = "You are not playing" if action == "move" else "Only the host"
            refused(stranger, action, 403, words, **fields)


def test_while_the_host_is_away_a_player_may_do_only_what_keeps_play_going(scene, script):
    _, bo, forms = scene
    script.advance(31)
    for action, fields in forms.items():
        if action in FOR_AN_ACTING_HOST:
            accepted(bo, action, fields)
        else:
            refused(bo, action, 403, "Only the host", **fields)


def test_a_watcher_does_not_act_as_host(playing, script):
    ada, _ = playing("Ada", "Bo")
    cy = Visitor(ada.code).join("Cy")
    script.advance(600)
    refused(cy, "seat", 403, "Only the host", seat=seat("Cy"))
    refused(cy, "end", 403, "Only the host")


def test_acting_as_host_ends_when_the_host_returns(seated, script):
    ada, bo = seated("Ada", "Bo")
    script.advance(31)
    assert "The host is away, so any player can start." in sees(bo)
    ada.page()
    refused(bo, "start", 403, "Only the host")


def test_hosting_can_be_handed_over(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("hand-over", seat=seat("Bo"))
    assert room_of(ada).owner_id == person_id(bo)
    assert "Bo is now the host." in sees(ada)
    refused(ada, "hand-over", 403, "Only the host", seat=seat("Ada"))


def test_hosting_cannot_go_to_a_bot_or_to_the_same_device(seated):
    (ada,) = seated("Ada")
    ada.join("Al").does("bot", strength="easy")
    for name in ("Al", "Pip"):
        refused(ada, "hand-over", 409, "someone on another device", seat=seat(name))


def test_a_host_who_leaves_is_followed_by_the_longest_seated(seated):
    ada, bo, _ = seated("Ada", "Bo", "Cy")
    ada.does("leave", seat=seat("Ada"))
    assert room_of(ada).owner_id == person_id(bo)


def test_an_emptied_room_goes_to_whoever_joins_next(seated):
    (ada,) = seated("Ada")
    ada.does("leave", seat=seat("Ada"))
    assert person_id(Visitor(ada.code).join("Bo")) == room_of(ada).owner_id


def test_a_seat_of_another_room_is_out_of_reach(seated):
    (ada,) = seated("Ada")
    seated("Eve", "Flo")
    fields = {"seat": seat("Flo"), "to": seat("Ada"), "name": "X"}
    for action in ("remove", "hand-over", "leave", "rename", "give-back"):
        refused(ada, action, 409, "no longer in the room", **fields)

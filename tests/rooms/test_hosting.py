"""What only the host may do, and who becomes a host or a regular."""

from datetime import timedelta

import pytest

from games.models import Room
from tests.support import (
    farkle,
    person_id,
    play_out,
    refused,
    rolled_back,
    room_of,
    seat,
    sees,
    start,
    stranger_to,
    wait,
    win,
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
    "appoint": {"seat": "Bo", "host": "on"},
    "lend": {"seat": "Cy", "to": "Di"},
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
    room_of(bo).visits.filter(person__name="Di").update(until=script.now() + timedelta(minutes=1))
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
    assert "The host is away, so anyone can start a game among those who are here." in sees(bo)
    ada.page()
    refused(bo, "start", 403, "Only the host")


def test_hosting_can_be_handed_over(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("hand-over", seat=seat("Bo"))
    assert room_of(ada).owner_id == person_id(bo)
    assert "Bo is now the host." in sees(ada)
    refused(ada, "hand-over", 403, "Only the room’s owner", seat=seat("Ada"))
    ada.does("lock")


def test_hosting_cannot_go_to_a_bot_or_to_the_same_device(seated):
    (ada,) = seated("Ada")
    ada.join("Al").does("bot", strength="easy")
    for name in ("Al", "Pip"):
        refused(ada, "hand-over", 409, "on their own device", seat=seat(name))


def test_a_seat_of_another_room_is_out_of_reach(seated):
    (ada,) = seated("Ada")
    seated("Eve", "Flo")
    fields = {"seat": seat("Flo"), "to": seat("Ada"), "name": "X"}
    for action in (
        "remove",
        "hand-over",
        "leave",
        "rename",
        "lend",
        "appoint",
        "seat-link",
        "i-am",
    ):
        refused(ada, action, 409, "no longer in the room", **fields)


@pytest.fixture
def family(seated, script):
    """Ada's room, where Bo and Cy are regulars."""
    ada, bo, cy = seated("Ada", "Bo", "Cy", preset="tavern")
    play_out(script, ada, bo, cy)
    return ada, bo, cy


def regulars(visitor):
    return [seat.name for seat in room_of(visitor).roster if seat.regular and not seat.host]


def test_a_regular_has_a_hosts_powers_only_while_no_host_is_there(family, script):
    ada, bo, _ = family
    refused(bo, "lock", 403, "Only the host")
    wait(script, 31, bo)
    assert "As a regular, you can host until they are back." in sees(bo)
    for action, fields in IN_THE_LOBBY.items():
        with rolled_back(bo):
            bo.does(action, **fields)
    bo.does("remove", seat=seat("Cy"))
    ada.page()
    refused(bo, "let-back", 403, "Only the host", seat=seat("Cy"))


def test_a_regular_has_no_power_over_the_hosts(family, script):
    ada, bo, _ = family
    ada.does("appoint", seat=seat("Cy"), host="on")
    wait(script, 600, bo)
    for name in ("Ada", "Cy"):
        refused(bo, "remove", 403, "another host", seat=seat(name))
        refused(bo, "lend", 403, "another host", seat=seat(name), to=seat("Bo"))
        refused(bo, "appoint", 403, "Only the host", seat=seat(name))
    refused(bo, "appoint", 403, "Only the host", seat=seat("Bo"), host="on")


def test_an_appointed_host_does_all_but_touch_the_owner(seated):
    ada, bo, cy = seated("Ada", "Bo", "Cy")
    ada.does("appoint", seat=seat("Bo"), host="on")
    bo.does("appoint", seat=seat("Cy"), host="on")
    refused(bo, "appoint", 403, "always a host", seat=seat("Ada"))
    refused(bo, "remove", 403, "Only Ada", seat=seat("Ada"))
    refused(bo, "hand-over", 403, "owner", seat=seat("Cy"))
    cy.does("appoint", seat=seat("Bo"))
    refused(bo, "lock", 403, "Only the host")


def test_only_a_game_that_both_played_to_its_end_makes_a_regular(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    start(script, ada)
    win(script, ada)  # Bo made no move.
    start(script, ada)
    farkle(script, ada)
    farkle(script, bo)
    ada.does("end")
    script.advance(600)
    bo.does("start")
    win(script, bo)  # Ada was not there.
    assert regulars(ada) == []
    play_out(script, ada.join("Kit"), bo)
    assert regulars(ada) == ["Bo"]


def test_on_a_pad_each_must_enter_a_turn_of_their_own_device(seated):
    ada, bo, _cy = seated("Ada", "Bo", "Cy", preset="tavern", real_dice="on")
    ada.does("start")
    mal = Visitor(ada.code).join("Mal")
    for scorer in (ada, bo, mal):
        scorer.move("enter", points="100")
    assert mal.move("enter", points="4000", sure="4000")["over"]
    assert regulars(ada) == ["Bo"]


def test_being_removed_ends_it(family):
    ada, bo, _ = family
    ada.does("remove", seat=seat("Bo"))
    ada.does("let-back", seat=seat("Bo"))
    bo.join("Bo")
    assert regulars(ada) == ["Cy"]


def test_only_a_host_or_a_regular_deals_in_the_absent(family, script):
    ada, bo, _ = family
    mal = Visitor(ada.code).join("Mal")
    wait(script, 600, mal)
    with rolled_back(mal):
        mal.does("start")
        assert mal.state()["players"] == ["Mal"]
        refused(mal, "seat", 403, "Only the host", seat=seat("Bo"))
    bo.does("start")
    assert sorted(bo.state()["players"]) == ["Ada", "Bo", "Cy", "Mal"]


def test_an_owner_who_leaves_is_followed_by_a_host_and_then_by_a_regular(family):
    ada, bo, cy = family
    ada.does("appoint", seat=seat("Cy"), host="on")
    for leaver, name, heir in [(ada, "Ada", cy), (cy, "Cy", bo)]:
        leaver.does("leave", seat=seat(name))
        assert room_of(ada).owner_id == person_id(heir)


def test_with_neither_the_room_stays_theirs(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("lock", locked="on")
    ada.does("leave", seat=seat("Ada"))
    refused(bo, "lock", 403, "Only the host")
    ada.join("Ada").does("lock")

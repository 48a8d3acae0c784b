import pytest

from tests.support import bank, person_id, refused, room_of, seat, sees, start, wait, win
from tests.visitor import Visitor


@pytest.fixture
def new_phone(script):
    """Time passes with only the host in the room, and a new browser joins as "New"."""

    def join(host):
        wait(script, 31, host)
        return Visitor(host.code).join("New")

    return join


def give(host, name):
    host.does("give-back", seat=seat(name), to=seat("New"))


def test_the_new_browser_plays_on_and_the_old_one_cannot(playing, script, new_phone):
    ada, old = playing("Ada", "Bo")
    bank(script, ada)
    new = new_phone(ada)
    give(ada, "Bo")
    assert "The host gave Bo’s seat to a new device." in sees(ada)
    assert [str(held) for held in room_of(ada).roster] == ["Ada", "Bo"]
    refused(old, "move", 403, "You are not playing", do="roll")
    assert bank(script, new)["scores"] == [1000, 1000]


def test_whoever_is_given_a_seat_keeps_their_own(seated, script):
    ada, _, cy = seated("Ada", "Bo", "Cy")
    wait(script, 31, ada, cy)
    ada.does("move-seat", seat=seat("Bo"), to=seat("Cy"))
    assert (cy.state()["players"], cy.state()["you"]) == (["Ada", "Bo", "Cy"], [1, 2])


def test_a_second_seat_given_back_in_the_lobby_leaves_the_first(seated, new_phone):
    ada, old = seated("Ada", "Bo")
    old.join("Bea")
    new = new_phone(ada)
    give(ada, "Bo")
    ada.does("give-back", seat=seat("Bea"), to=seat("Bo"))
    assert (new.state()["players"], new.state()["you"]) == (["Ada", "Bo", "Bea"], [1, 2])


def test_a_seat_stays_with_a_holder_who_is_connected(playing, new_phone):
    ada, bo = playing("Ada", "Bo")
    new_phone(ada)
    bo.page()
    refused(ada, "give-back", 409, "Bo is connected", seat=seat("Bo"), to=seat("New"))


def test_past_games_stay_with_whoever_played_them(playing, script, new_phone):
    ada, old = playing("Ada", "Bo", preset="tavern")
    past = win(script, ada)["game"]
    new = new_phone(ada)
    give(ada, "Bo")
    assert past in old.client.get("/games/").text
    assert past not in new.client.get("/games/").text


def test_a_device_that_still_plays_another_seat_keeps_the_game(seated, script, new_phone):
    ada, old = seated("Ada", "Bo")
    old.join("Bea")
    start(script, ada, 3)
    new = new_phone(ada)
    give(ada, "Bo")
    own = room_of(ada).game.players.filter(own=True).values_list("seat__name", "person")
    assert dict(own) == {"Ada": person_id(ada), "Bo": person_id(new), "Bea": person_id(old)}


def test_a_bot_that_stood_in_steps_aside(playing, script, new_phone):
    ada, _ = playing("Ada", "Bo")
    bank(script, ada)
    new_phone(ada)
    ada.does("stand-in", seat=seat("Bo"))
    give(ada, "Bo")
    game = room_of(ada).game
    assert (game.mover.bot, game.due) == ("", None)


def test_a_timer_that_stood_still_goes_on(seated, script, new_phone):
    ada, _ = seated("Ada", "Bo")
    ada.does("options", timer="120")
    start(script, ada)
    new_phone(ada)
    assert "timer paused" in sees(ada)
    give(ada, "Bo")
    assert "timer paused" not in sees(ada)


def test_a_seat_goes_only_from_one_person_to_another(seated, script):
    ada, _ = seated("Ada", "Bo")
    ada.does("bot", strength="easy")
    script.advance(31)
    for name, to in [("Pip", "Bo"), ("Bo", "Pip"), ("Bo", "Bo")]:
        refused(ada, "give-back", 409, "one person to another", seat=seat(name), to=seat(to))

import re

import pytest

from games.rules.moves import Move
from games.table.services import bots, play
from games.table.timer import services as timer
from tests.support import farkle, nothing_changes, refused, room_of, seat, sees, wait
from tests.visitor import Visitor


@pytest.fixture
def ada(seated, script):
    """Ada against Pip, who is to roll."""
    (host,) = seated("Ada")
    host.does("bot", strength="easy")
    script.will_roll("16")
    host.does("start")
    return host


def bot_rolls(script, visitor, dice):
    script.advance(2)
    script.will_roll(dice)
    room = timer.claim(room_of(visitor).pk)
    play.make_bot_move(code=room.code, version=room.version, move=Move("roll"))


def test_bots_get_names_of_their_own_up_to_a_full_table(seated):
    (host,) = seated("pip")
    for strength in ["easy", "steady", "perfect", *["easy"] * 8]:
        host.does("bot", strength=strength)
    assert host.state()["players"][:5] == ["pip", "Pip 2", "Tally", "Oracle", "Pip 3"]
    refused(host, "bot", 409, "All twelve seats are taken.", strength="easy")


def test_a_bot_must_be_one_of_the_three(seated):
    (host,) = seated("Ada")
    refused(host, "bot", 400, "Say which bot.")
    refused(host, "bot", 400, "There is no bot called “hal”.", strength="hal")


def test_a_bots_move_is_recorded_as_a_bots(ada, script):
    bot_rolls(script, ada, "223346")
    game = room_of(ada).game
    assert (game.moves.get().by, game.turns.get().by, game.due) == ("bot", "bot", None)


def test_a_bot_rests_in_an_empty_room_and_wakes_for_a_visitor(ada, script):
    script.advance(31)
    assert timer.claim(room_of(ada).pk) is None
    assert room_of(ada).game.due is None
    ada.page()
    bot_rolls(script, ada, "111234")
    assert ada.state()["dice"] == [1, 1, 1, 2, 3, 4]


def test_removing_the_bot_to_move_leaves_nothing_due(ada):
    ada.does("remove", seat=seat("Pip"))
    assert (ada.state()["winner"], room_of(ada).game.due) == (1, None)


def test_a_bot_stands_in_until_the_player_returns_to_its_dice(playing, script):
    host, bo = playing("Ada", "Bo")
    farkle(script, host)
    wait(script, 31, host)
    host.does("stand-in", seat=seat("Bo"))
    tag = re.compile("bot plays(?! for)")  # The chat's announcement stays.
    assert tag.search(sees(host))
    bot_rolls(script, host, "111234")
    assert bo.move("bank", "111")["scores"] == [0, 1000]
    assert not tag.search(sees(host))
    moves = room_of(host).game.moves.order_by("number")
    assert [move.by for move in moves] == ["person", "bot", "person"]


def test_a_bot_stands_in_only_for_a_player_who_is_away(playing):
    host, _ = playing("Ada", "Bo")
    Visitor(host.code).join("Cy")
    for name in ("Bo", "Cy"):
        refused(host, "stand-in", 409, "a player who is away", seat=seat(name))


def seconds_until_due(visitor):
    game = room_of(visitor).game
    return (game.due - game.waiting_since).total_seconds()


def test_the_host_changes_the_bots_speed_in_mid_game_and_it_lasts(ada, script):
    assert seconds_until_due(ada) == 0.9
    ada.does("speed", speed="relaxed")
    assert seconds_until_due(ada) == 1.8
    ada.does("end")
    script.will_roll("16")
    ada.does("start")
    assert seconds_until_due(ada) == 1.8
    refused(ada, "speed", 400, "relaxed, quick or instant", speed="warp")


def test_a_tap_plays_out_one_bots_turn_and_then_does_nothing(ada, script):
    script.will_roll("123446", "22334")
    ada.does("hurry")
    game = room_of(ada).game
    assert [move.by for move in game.moves.all()] == ["bot", "bot"]
    assert (game.mover.name, game.due) == ("Ada", None)
    with nothing_changes():
        ada.does("hurry")
    ada.does("end")
    with nothing_changes():
        ada.does("hurry")


def test_a_tap_goes_on_from_a_move_that_the_pacer_made_meanwhile(ada, script):
    stale = room_of(ada)
    bot_rolls(script, ada, "123446")
    script.will_roll("22334")
    bots.hurry(room=stale, who=stale.owner_id)
    game = room_of(ada).game
    assert (game.move_count, game.mover.name) == (2, "Ada")


def test_a_tap_is_answered_with_the_table(ada, script):
    script.will_roll("223346")
    reply = ada.client.post(f"{ada.url}hurry/", headers={"Accept": "application/json"}).json()
    assert reply["version"] == room_of(ada).version
    assert reply["html"]


def test_a_watcher_cannot_hurry_a_bot(ada):
    refused(Visitor(ada.code).join("Cy"), "hurry", 403, "You are not playing")

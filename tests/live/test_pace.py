"""Presence, bots and the timer. The cluster's tests run these again over two processes."""

import pytest

from tests.live.client import until
from tests.live.database import checked_moves, game_of, is_resting
from tests.live.fixtures import on_two_processes_too


def moved_by(browser):
    return [move["by"] for move in checked_moves(browser)]


@pytest.fixture
def unwatched_bot(lobby, script):
    """Ada has farkled and gone. The bot, whose roll is three fives, has come to rest."""
    (ada,) = lobby("Ada")
    script.will_roll("61", "223466", "555234")
    ada.does("bot", strength="steady").does("start")
    ada.does("move", do="roll", version=ada.state()["version"])
    script.advance(60)
    until(lambda: is_resting(ada))
    yield ada
    ada.post("end")  # Else the bot might take the next test's dice.


@on_two_processes_too
def test_a_person_is_here_while_any_of_their_sockets_is(lobby, servers, script):
    ada, bo = lobby("Ada", "Bo")
    watching, first_tab = ada.socket(), bo.socket()
    bo.server = servers[0]
    second_tab = bo.socket()
    gone = f"away-{ada.seats_here()[1]}"
    first_tab.close()
    script.advance(10)
    assert len(ada.seats_here()) == 2
    second_tab.close()
    script.passes_until(lambda: len(ada.seats_here()) == 1)
    while gone in watching.expect("presence")["presence"]["facts"]:
        pass
    while gone not in watching.expect("presence")["presence"]["facts"]:
        pass


@on_two_processes_too
def test_a_bot_rests_in_an_empty_room_and_plays_when_someone_is_back(unwatched_bot):
    ada = unwatched_bot
    assert game_of(ada, "time_left") > (0,)
    socket = ada.socket()
    assert socket.expect("picked")["picked"] == [0, 1, 2]
    until(lambda: len(moved_by(ada)) >= 3)
    assert moved_by(ada)[:3] == ["person", "bot", "bot"]
    assert checked_moves(ada)[2]["keep"] == [5, 5, 5]


def test_an_instant_bot_plays_its_whole_turn_with_no_time_passing(lobby, script):
    (ada,) = lobby("Ada")
    script.will_roll("16", "123446", "22334")
    ada.does("bot", strength="steady").does("speed", speed="instant")
    with script.clock_stopped():
        ada.does("start")
        script.advance(0.5)
        until(lambda: moved_by(ada) == ["bot", "bot"])
    assert ada.state()["to_move"] == 1


@on_two_processes_too
def test_the_timer_banks_the_best_keep_once(table, script):
    game = table("Ada", "Bo", timer=120)
    ada = game.browsers[0]
    script.will_roll("115236")
    game.move()
    rolled_at = script.offset
    script.passes_until(lambda: len(moved_by(ada)) > 1)
    assert script.offset - rolled_at > 30
    assert moved_by(ada) == ["person", "timer"]
    assert ada.state()["scores"] == [250, 0]
    for socket in game.sockets:
        socket.table(ada.state()["version"])


@on_two_processes_too
def test_the_timer_rests_while_a_player_is_alone(table, script):
    game = table("Ada", "Bo", timer=120)
    ada, bo = game.browsers
    until(lambda: not is_resting(ada))
    game.sockets[1].close()
    script.passes_until(lambda: is_resting(ada))
    script.advance(600)
    bo.socket()
    until(lambda: not is_resting(ada))
    assert moved_by(ada) == []
    script.passes_until(lambda: moved_by(ada) == ["timer"])


def test_bots_and_timers_survive_a_restart(table, unwatched_bot, servers, script):
    script.forget_rolls()
    game = table("Bo", "Cy", timer=120)
    for server in servers:
        server.kill()
    made = len(moved_by(unwatched_bot))
    for server in servers:
        server.start()
    game.reconnect()
    script.passes_until(lambda: moved_by(game.browsers[0]) == ["timer"])
    unwatched_bot.socket()
    script.passes_until(lambda: "bot" in moved_by(unwatched_bot)[made:])


def test_the_timer_does_not_count_the_time_that_the_server_was_dead(table, server, script):
    game = table("Ada", "Bo", timer=15)
    ada = game.browsers[0]
    until(lambda: not is_resting(ada))
    with script.clock_stopped():
        server.kill()
        script.advance(20)  # past the timer, and within everyone's lease
        server.start()
        game.reconnect()
        assert game.sockets[1].expect("presence")["presence"]["timer"]["left"] == 15
        assert game.move()
    assert moved_by(ada) == ["person"]


def test_a_push_that_was_lost_is_made_good(table, elsewhere, script):
    game = table("Ada", "Bo")
    ada = game.browsers[0]
    ada.server = elsewhere
    ada.does("move", do="roll", version=ada.state()["version"])
    socket = game.sockets[1]
    script.passes_until(lambda: socket.is_open() and len(socket.all_with("html")) == 2)
    assert socket.all_with("html")[1]["version"] == ada.state()["version"]

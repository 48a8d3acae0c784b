"""Each limit on sockets, and how it says no."""

import asyncio
import socket as tcp
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from websockets import ClientProtocol, ConnectionClosed, InvalidStatus
from websockets.frames import CloseCode, Frame, Opcode
from websockets.uri import parse_uri

from games.live.admission import MOST_FOR_A_PERSON, MOST_ONLOOKERS
from games.live.audience import LAGGING, TOO_FAST
from games.live.consumer import MOST_LAG, MOST_MESSAGES
from games.live.routing import MOST_FOR_AN_ADDRESS, Capped
from games.web.limits import Limit
from tenk_site.inside_daphne import MOST_MESSAGE_BYTES, MOST_WAITING
from tests.live.client import until
from tests.live.database import connection_to

REFUSED = '{"do": "roll", "version": 0}'  # Each is answered with a whole table.


def ping_of(size):
    return '{"do": "ping"}'.ljust(size)


def send_at_once(socket, frame, copies):
    socket.connection.socket.sendall(frame.serialize(mask=True) * copies)


@contextmanager
def deaf_socket(server, code):
    """By hand, since a library reads in the background."""
    client = ClientProtocol(parse_uri(f"{server.ws_url}/ws/r/{code}/"))
    with tcp.socket() as line:
        line.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", server.port))
        line.sendall(client.connect().serialize())
        assert line.recv(12) == b"HTTP/1.1 101"
        yield line


def let_in(browser):
    with suppress(InvalidStatus):
        return browser.socket()


@pytest.mark.parametrize("piece", [10**6, 1000], ids=["whole", "in fragments"])
def test_a_message_is_at_most_4_kb(lobby, piece):
    socket = lobby("Ada")[0].socket()

    def send(text):
        pieces = [text[at : at + piece] for at in range(0, len(text), piece)]
        with suppress(ConnectionClosed):
            socket.connection.send(pieces if len(pieces) > 1 else text)

    send(ping_of(MOST_MESSAGE_BYTES))
    socket.expect("pong")
    send(ping_of(MOST_MESSAGE_BYTES + 1))
    assert socket.close_code() == CloseCode.MESSAGE_TOO_BIG
    assert len(socket.all_with("pong")) == 1


def test_a_message_cannot_be_endless_empty_fragments(lobby):
    socket = lobby("Ada")[0].socket()
    send_at_once(socket, Frame(Opcode.TEXT, b"", fin=False), 1)
    send_at_once(socket, Frame(Opcode.CONT, b"", fin=False), MOST_MESSAGE_BYTES + 1)
    assert socket.close_code() == CloseCode.MESSAGE_TOO_BIG


def test_too_many_messages_close_the_socket_and_say_why(lobby):
    socket = lobby("Ada")[0].socket()
    send_at_once(socket, Frame(Opcode.TEXT, ping_of(0).encode()), MOST_MESSAGES + 50)
    assert socket.close_code() == TOO_FAST
    assert len(socket.all_with("pong")) == MOST_MESSAGES
    assert socket.all_with("error") == [{"error": "That is too many messages at once."}]


def test_messages_cannot_pile_up_even_with_rate_limits_off(lobby, elsewhere):
    (ada,) = lobby("Ada")
    ada.server = elsewhere
    socket = until(lambda: let_in(ada))
    send_at_once(socket, Frame(Opcode.TEXT, REFUSED.encode()), 2 * MOST_WAITING)
    assert socket.close_code() == CloseCode.POLICY_VIOLATION


@pytest.mark.parametrize(
    ("frame", "copies"),
    [(Frame(Opcode.TEXT, REFUSED.encode()), MOST_MESSAGES), (Frame(Opcode.PING, b"x" * 125), 6000)],
    ids=["moves", "pings"],
)
def test_a_client_that_sends_and_never_reads_is_dropped(table, server, frame, copies):
    game = table("Ada", "Bo")
    logged = len(server.log)
    with deaf_socket(server, game.browsers[0].code) as line:
        with suppress(ConnectionError):
            line.sendall(frame.serialize(mask=True) * copies)
        until(lambda: "does not read" in server.log[logged:])
        with pytest.raises(ConnectionError):
            until(lambda: line.sendall(frame.serialize(mask=True)))
    assert game.move()


def test_a_reply_to_a_socket_that_is_closing_is_dropped_quietly(table, server):
    game = table("Ada", "Bo")
    logged = len(server.log)
    ping, too_big = (Frame(Opcode.TEXT, ping_of(size).encode()) for size in (0, 5000))
    with deaf_socket(server, game.browsers[0].code) as line:
        line.sendall(ping.serialize(mask=True) + too_big.serialize(mask=True))
        with suppress(ConnectionResetError):
            while line.recv(65536):  # until the server stops waiting for our half of the close
                pass
    assert game.move()
    assert "Traceback" not in server.log[logged:]


def test_a_page_that_lags_far_behind_is_closed(lobby, server):
    (ada,) = lobby("Ada")
    with connection_to(server) as database, database:
        database.execute("UPDATE games_room SET version = 1000 WHERE code = ?", [ada.code])
    socket = ada.socket()
    socket.send(do="ping", version=1000 - MOST_LAG)
    socket.expect("pong")
    socket.send(do="ping", version=1000 - MOST_LAG - 1)
    assert socket.close_code() == LAGGING


def test_a_person_has_ten_sockets_in_a_room_however_fast_they_ask(lobby):
    ada, bo = lobby("Ada", "Bo")
    with ThreadPoolExecutor(2 * MOST_FOR_A_PERSON) as threads:
        sockets = list(filter(None, threads.map(let_in, [ada] * 2 * MOST_FOR_A_PERSON)))
    assert len(sockets) == MOST_FOR_A_PERSON
    assert ada.refusal() == (429, "This room has too many connections.")
    assert bo.socket()
    sockets[0].close()
    until(lambda: let_in(ada))


def test_a_crowd_of_onlookers_does_not_shut_out_a_member(lobby, new_browser, server):
    (ada,) = lobby("Ada")
    crowd = (
        "INSERT INTO games_visit (room_id, polling, until, active) "
        "SELECT id, 0, '9999-01-01 00:00', '2000-01-01 00:00' "
    )
    with connection_to(server) as database, database:
        rows = [[ada.code]] * (MOST_ONLOOKERS - 1)
        database.executemany(crowd + "FROM games_room WHERE code = ?", rows)
    onlooker = new_browser(ada.code)
    assert onlooker.socket()
    assert onlooker.refusal() == (429, "This room has too many connections.")
    assert ada.socket()


def test_an_address_opens_only_so_many_sockets_a_minute(new_browser, script):
    guesser = new_browser("234567892")
    script.starts_window(Limit.SOCKETS)
    reasons = [guesser.refusal()[1] for _ in range(Limit.SOCKETS.most + 1)]
    assert "no room" in reasons[Limit.WRONG_CODES.most - 1]
    assert reasons[Limit.WRONG_CODES.most] == reasons[-2] == Limit.WRONG_CODES.sentence
    assert reasons[-1] == Limit.SOCKETS.sentence


def test_a_process_holds_only_so_many_sockets_and_still_serves_pages(lobby, elsewhere):
    (ada,) = lobby("Ada")
    ada.server = elsewhere
    sockets = [until(lambda: let_in(ada)) for _ in range(3)]
    assert ada.refusal() == (503, "This server has all the connections that it can hold.")
    assert "html" in ada.poll()
    sockets[0].close()
    until(lambda: let_in(ada))


def test_one_address_holds_only_a_share_of_a_process(settings):
    """Without a server, since real sockets in such numbers are slow to open."""
    settings.RATE_LIMITS = True
    refused = []

    async def stays_open(scope, receive, send):
        await asyncio.Event().wait()

    async def knock(door, address):
        async def send(message):
            refused.append((address, message["status"]))

        await door({"path": "/", "headers": [], "client": (address, 0)}, None, send)

    async def crowd():
        door = Capped(stays_open)
        addresses = ["203.0.113.1"] * (MOST_FOR_AN_ADDRESS + 1) + ["203.0.113.2"]
        knocks = [asyncio.create_task(knock(door, address)) for address in addresses]
        await asyncio.sleep(0)
        assert sum(not task.done() for task in knocks) == MOST_FOR_AN_ADDRESS + 1

    with ThreadPoolExecutor() as thread:  # A browser test may have left a loop in this one.
        thread.submit(asyncio.run, crowd()).result()
    assert refused == [("203.0.113.1", 429)]

import logging

import pytest

from tenk_site.logs import RedactingFormatter


def logged(message):
    return RedactingFormatter().format(logging.makeLogRecord({"msg": message}))


@pytest.mark.parametrize(
    "line",
    [
        "Forbidden (CSRF cookie not set.): /r/{}/move/",
        "<WebSocketProtocol path=b'/ws/r/{}/'> took too long",
        "Referer checking failed - https://dice.example.com/link/{}/",
        "/games/{}",
        "/sign-in/?next=%2Fr%2F{}",
    ],
)
def test_a_secret_is_hidden_and_the_rest_is_kept(line):
    assert logged(line.format("Ab-3_x:9")) == line.format("[hidden]")


def test_a_traceback_keeps_its_file_names():
    line = '  File "/srv/tenk/games/views/rooms.py", line 3, in room'
    assert logged(line) == line

import io
import logging

import pytest

from tenk_site.logs import LONGEST_ENTRY, MOST_REPEATS, WINDOW, FewRepeats, RedactingFormatter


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


def test_a_long_entry_keeps_its_start_and_its_end():
    entry = logged(f"Traceback{' at length' * 10_000} RecursionError")
    assert entry.startswith("Traceback") and entry.endswith("RecursionError")
    assert len(entry) < LONGEST_ENTRY + 10


def test_a_repeated_error_is_counted_and_hides_no_other():
    log, times = io.StringIO(), [0]
    handler = logging.StreamHandler(log)
    handler.setFormatter(RedactingFormatter())
    handler.addFilter(FewRepeats(clock=lambda: times[-1]))
    logger = logging.Logger("site")
    logger.addHandler(handler)

    def fail(error):
        try:
            raise error
        except Exception:
            logger.exception("Failed: %s", error)

    for number in range(100):
        fail(ValueError(number))
    fail(KeyError("another"))
    assert log.getvalue().count("ValueError: ") == MOST_REPEATS
    assert "KeyError: 'another'" in log.getvalue()
    times.append(WINDOW)
    fail(ValueError("later"))
    assert log.getvalue().endswith("ValueError: later\n(95 more like this were left out.)\n")

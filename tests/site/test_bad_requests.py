"""What no browser sends is refused, and leaves no traceback in the log."""

import socket

import pytest

from tests.live.client import Browser
from tests.servers import PATIENCE, Server

BOGUS = b"; x*=bogus''%ff"
UPGRADE = {
    b"Upgrade": b"websocket",
    b"Connection": b"Upgrade",
    b"Sec-WebSocket-Key": b"dGhlIHNhbXBsZSBub25jZQ==",
    b"Sec-WebSocket-Version": b"13",
}
FORM = {b"Content-Type": b"application/x-www-form-urlencoded"}
UNREADABLE = [
    {b"Content-Type": b"a/b" + BOGUS},
    {b"Content-Type": b"multipart/form-data; boundary=b" + BOGUS},
    {b"Content-Type": b"a/b; charset*=utf-8''%00"},
    {b"Content-Type": b"a/b; x*=idna''%ff"},
    {b"Content-Type": b"a/b; x*=1; x*0=2"},
    {b"Sec-WebSocket-Protocol": "é".encode()},
    {b"Daphne-Root-Path": "é".encode()},
    {b"Daphne-Root-Path": b"//elsewhere.example"},
    {b"Host": b"a" * 3000},
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module")
def ada(server):
    with Browser(server) as browser:
        yield browser.host("Ada")


@pytest.fixture
def status(server, ada):
    def ask(line, headers, body=b""):
        cookies = "; ".join(map("=".join, ada.http.cookies.items())).encode()
        usual = {b"Host": b"localhost", b"Cookie": cookies, b"Content-Length": b"%d" % len(body)}
        head = [line.format(ada.code).encode() + b" HTTP/1.1"]
        head += map(b": ".join, (usual | headers).items())
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
            connection.sendall(b"\r\n".join([*head, b"", body]))
            return int(connection.recv(12)[9:])

    logged = len(server.log)
    yield ask
    assert ada.get("/healthz").status_code == 200
    assert "Traceback" not in server.log[logged:]


@pytest.mark.parametrize("headers", UNREADABLE)
def test_a_header_that_cannot_be_read_is_refused(status, headers):
    assert status("GET /r/{}/", headers) == 400
    assert status("POST /r/{}/say/", headers, b"text=Hello") == 400
    assert status("GET /ws/r/{}/", UPGRADE | headers) == 400


@pytest.mark.parametrize(
    ("line", "headers", "body"),
    [
        ("GET /", {b"Host": b"not a host"}, b""),
        ("POST /rooms/", FORM, b"a=1&" * 2000),
        ("GET /?" + "a=1&" * 2000, {}, b""),
        ("POST /rooms/", {b"Content-Type": b"multipart/form-data"}, b"x"),
    ],
    ids=["host", "fields", "query", "multipart"],
)
def test_an_ordinary_400_logs_no_traceback(status, line, headers, body):
    assert status(line, headers, body) == 400


def test_a_form_that_is_too_large_logs_no_traceback(status):
    assert status("POST /rooms/", FORM, b"name=" + b"x" * 70_000) == 413


@pytest.mark.parametrize("parameter", [BOGUS, b"; x*=idna''%ff", b"; x*=1; x*0=2"])
def test_nor_does_a_part_of_a_form_that_cannot_be_read(status, parameter):
    part = b"--b\r\nContent-Disposition: form-data; name=a%s\r\n\r\nx\r\n--b--\r\n" % parameter
    headers = {b"Content-Type": b"multipart/form-data; boundary=b"}
    assert status("POST /rooms/", headers, part) in (400, 403)

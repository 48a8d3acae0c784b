"""`serve --share`, with a stand-in for cloudflared. The tests play the tunnel's part."""

import re
import signal
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests.live.client import Browser, until
from tests.servers import PATIENCE, Server, free_port, manage

pytestmark = pytest.mark.slow

OPENS = """
say("INF Thank you for trying Cloudflare Tunnel. https://www.cloudflare.com/website-terms/")
say("INF Requesting new quick Tunnel on https://api.trycloudflare.com/tunnel")
say(f"INF |  https://word-{os.getpid()}.trycloudflare.com  |")
say("INF More than a pipe holds.\\n" * 9000)
Path(__file__).with_name("asked").write_text(" ".join(sys.argv[1:]))
time.sleep(300)
"""


@pytest.fixture
def stand_in(tmp_path):
    """The only program on the PATH, so that no test can reach a real one."""

    def install(body):
        program = tmp_path / "cloudflared"
        head = "import os, sys, time\nfrom pathlib import Path\n"
        head += "def say(text): print(text, file=sys.stderr, flush=True)\n"
        program.write_text(f"#!{sys.executable}\n{head}{body}")
        program.chmod(0o755)
        return {"PATH": str(tmp_path)}

    return install


@pytest.fixture
def shared(tmp_path, stand_in):
    env = {"TENK_PUBLIC_URL": "http://left-over.example", "TENK_RATE_LIMITS": "on"}
    server = Server(tmp_path / "data", args=["--share"], env=stand_in(OPENS) | env)
    yield server
    server.stop()


class Tunnel(httpx.HTTPTransport):
    def __init__(self, port):
        super().__init__()
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        added = {"x-forwarded-proto": "https", "x-forwarded-for": "203.0.113.9"}
        headers = dict(request.headers) | added
        passed_on = httpx.Request(request.method, url, headers=headers, content=request.read())
        return super().handle_request(passed_on)


def printed(server):
    """The latest address, and the path of the host's link."""
    return re.findall(r"(https://word-\d+\.trycloudflare\.com)(/link/\S+)", server.log)[-1]


def far_away(server, code=""):
    browser = Browser(SimpleNamespace(url=printed(server)[0]), code)
    browser.http = httpx.Client(transport=Tunnel(server.port), trust_env=False, timeout=PATIENCE)
    return browser


def as_host(server, code=""):
    browser, link = far_away(server, code), printed(server)[1]
    assert browser.get(link).status_code == 200
    assert browser.submit(link).status_code == 302
    return browser


def tunnel_of(server):
    (child,) = until(psutil.Process(server.process.pid).children)
    return child


def test_the_host_is_the_same_player_at_the_next_address(shared, tmp_path):
    shared.start()
    until(lambda: (tmp_path / "asked").exists() and (tmp_path / "asked").read_text())
    assert (tmp_path / "asked").read_text() == f"tunnel --url {shared.url}"
    assert "200 requests" in shared.log
    first, unused = printed(shared)
    far_away(shared).host("Early")
    ada = as_host(shared).host("Ada")
    page = ada.get(f"/r/{ada.code}/")
    assert f"{first}/r/{ada.code}/" in page.text
    assert all(cookie.secure for cookie in ada.http.cookies.jar)

    shared.restart()
    assert printed(shared)[0] != first
    assert far_away(shared).get(unused).status_code == 404
    ada = as_host(shared, ada.code)
    assert ada.state()["you"] == [0]
    assert far_away(shared).submit(printed(shared)[1]).status_code == 404
    assert "TENK_TRUSTED_PROXIES" not in shared.log


def test_whoever_played_at_localhost_is_the_host(shared):
    with Server(shared.data_dir) as local, Browser(local) as ada:
        with Browser(local, headers={"X-Forwarded-For": "203.0.113.9"}) as early:
            early.host("Early")
        ada.host("Ada")
    assert as_host(shared.start(), ada.code).state()["you"] == [0]


def test_the_host_is_the_same_player_back_at_localhost(shared):
    ada = as_host(shared.start()).host("Ada")
    assert "ask the host for the new link" in ada.get(f"/r/{ada.code}/").text
    shared.stop()
    with Server(shared.data_dir) as local, Browser(local, ada.code) as ada:
        link = re.findall(rf"{local.url}(/link/\S+)", local.log)[-1]
        ada.get(link)
        ada.submit(link)
        assert ada.state()["you"] == [0]
        assert "ask the host for the new link" not in ada.get(f"/r/{ada.code}/").text


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_the_tunnel_stops_with_the_server(shared, how):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.
    tunnel = tunnel_of(shared.start())
    signal.signal(signal.SIGHUP, before)
    shared.process.send_signal(how)
    shared.process.wait(PATIENCE)
    assert not tunnel.is_running()
    assert "Traceback" not in shared.log


def test_it_stops_too_if_the_server_is_stopped_while_it_waits_for_an_address(shared, stand_in):
    stand_in("Path('started').touch()\ntime.sleep(300)")
    shared.launch()
    until((shared.data_dir / "started").exists)
    tunnel = tunnel_of(shared)
    shared.stop()
    assert not tunnel.is_running()


def test_a_tunnel_that_closes_is_reported(shared):
    tunnel_of(shared.start()).kill()
    until(lambda: "The tunnel has closed" in shared.log)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (None, "github.com/cloudflare/cloudflared"),
        ("say('failed: Post \"https://api.trycloudflare.com/tunnel\": no such host')", "such host"),
    ],
)
def test_without_a_tunnel_it_says_what_to_do(tmp_path, stand_in, program, words):
    env = stand_in(program) if program else {"PATH": str(tmp_path)}
    done = manage("serve", "--share", "--port", free_port(), data_dir=tmp_path / "data", env=env)
    assert done.returncode == 1
    assert words in done.stderr
    assert "Traceback" not in done.stderr

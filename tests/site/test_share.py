"""`serve --share`, with a stand-in for cloudflared. The tests play the tunnel's part."""

import json
import re
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured

from tenk_site import tunnel as tunnels
from tests.live.client import Browser, until
from tests.servers import PATIENCE, Server, free_port, manage

pytestmark = pytest.mark.slow

OPENS = """
say("INF Thank you for trying Cloudflare Tunnel. https://www.cloudflare.com/website-terms/")
say("INF Requesting new quick Tunnel on https://api.trycloudflare.com/tunnel")
say(f"INF |  https://word-{os.getpid()}.trycloudflare.com  |")
say("ERR Register tunnel error: Unauthorized: Tunnel not found")
say("INF More than a pipe holds.\\n" * 9000)
here.with_name("asked").write_text(json.dumps([sys.argv[1:], dict(os.environ)]))
say("INF Registered tunnel connection connIndex=0 protocol=http2")
for _ in range(6000):
    if (news := here.with_name("news")).exists():
        say(news.read_text())
        news.unlink()
    time.sleep(0.05)
"""
DELETED = 'ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"'


@pytest.fixture
def stand_in(tmp_path):
    """The only program on the PATH, so that no test can reach a real one."""

    def install(body):
        program = tmp_path / "cloudflared"
        head = "import json, os, sys, time\nfrom pathlib import Path\nhere = Path(__file__)\n"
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
    browser.follow_hosts_link(link)
    return browser


def tunnel_of(server):
    (child,) = until(psutil.Process(server.process.pid).children)
    return child


def test_the_host_is_the_same_player_at_the_next_address(shared):
    shared.start()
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
        ada.follow_hosts_link(link)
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


def test_cloudflared_publishes_the_game_alone_and_may_fall_back(shared, tmp_path):
    shared.env |= {"TUNNEL_UNIX_SOCKET": "another.sock", "TUNNEL_EDGE_IP_VERSION": "4"}
    shared.start()
    (command, *words), env = json.loads((tmp_path / "asked").read_text())
    flags = dict(zip(words[::2], words[1::2], strict=True))
    assert Path(flags.pop("--config")).read_text() == "no-autoupdate: true\n"
    assert (command, flags) == ("tunnel", {"--protocol": "auto", "--url": shared.url})
    assert [name for name in env if name.startswith("TUNNEL_")] == ["TUNNEL_EDGE_IP_VERSION"]


def logs(server, line):
    """Have the stand-in log a line."""
    draft = server.data_dir.with_name("draft")
    draft.write_text(line)
    draft.replace(draft.with_name("news"))


@pytest.mark.parametrize("end", ["deleted", "killed"])
def test_a_tunnel_that_dies_is_replaced_and_the_host_plays_on(shared, end):
    ada = as_host(shared.start()).host("Ada")
    first, old = printed(shared)[0], tunnel_of(shared)
    logs(shared, DELETED) if end == "deleted" else old.kill()
    until(lambda: "The game has moved" in shared.log)
    second = printed(shared)[0]
    assert f"{first} leads nowhere" in shared.log
    assert second != first
    assert not old.is_running()

    ada = as_host(shared, ada.code).does("start")
    assert ada.state()["you"] == [0]
    assert f"{second}/r/{ada.code}/" in ada.get(f"/r/{ada.code}/").text
    headers = {"Host": second.removeprefix("https://"), "X-Forwarded-Proto": "http"}
    assert (
        httpx.get(shared.url, headers=headers, trust_env=False).headers["Location"] == f"{second}/"
    )

    new = tunnel_of(shared)
    shared.stop()
    assert not new.is_running()
    assert "Traceback" not in shared.log


def test_it_keeps_trying_while_the_internet_is_away(shared, stand_in):
    shared.start()
    stand_in("say('failed to request quick Tunnel: no such host')")
    logs(shared, DELETED)
    until(lambda: "keeps trying" in shared.log)
    assert "no such host" in shared.log
    stand_in(OPENS)
    until(lambda: "The game has moved" in shared.log)


def test_a_short_outage_is_told_of_and_keeps_the_address(shared):
    shared.start()
    first = printed(shared)
    logs(shared, "INF Retrying connection in up to 2s\nINF Retrying connection in up to 4s")
    until(lambda: "friends are cut off" in shared.log)
    logs(shared, "INF Registered tunnel connection")
    until(lambda: "back, at the same address" in shared.log)
    assert (shared.log.count("cut off"), printed(shared)) == (1, first)


def test_an_address_that_never_connects_is_not_given_out(tmp_path, stand_in, monkeypatch):
    program = "say('https://word-1.trycloudflare.com')\nsay('ERR dial timeout')\ntime.sleep(300)"
    monkeypatch.setenv("PATH", stand_in(program)["PATH"])
    monkeypatch.setattr(tunnels, "PATIENCE", 3)
    with pytest.raises(ImproperlyConfigured, match=r"(?s)no connection.*dial timeout.*7844"):
        tunnels.Tunnel("http://127.0.0.1:1", tmp_path, print).open()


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

"""The documented nginx configuration, changed only in its names, ports and paths."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest

from tests.live.client import Browser, Table, until
from tests.servers import ROOT, Server, free_port

pytestmark = pytest.mark.slow

PROGRAM = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def self_signed(folder):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj "
        "/CN=tenk -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(cafile=folder / "fullchain.pem")
    # The socket client reads in one thread while it writes in another, and now and then hangs on
    # TLS 1.3, whose session tickets arrive just as the request is sent.
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


@contextmanager
def nginx(folder, changes):
    site = (ROOT / "docs/deploy/nginx.conf").read_text()
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ {temporary} access_log {folder}/default.log;\n{site}}}"
    )
    with (folder / "error.log").open("w") as errors:
        command = [PROGRAM, "-e", "stderr", "-c", folder / "nginx.conf"]
        process = subprocess.Popen(command, stderr=errors)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


def answers(browser):
    with suppress(httpx.TransportError):
        return browser.get("/healthz").status_code == 200


@pytest.mark.skipif(not PROGRAM, reason="nginx is not installed")
def test_a_game_is_played_through_https_and_no_link_reaches_a_log(tmp_path):
    plain, secure, tls = free_port(), free_port(), self_signed(tmp_path)
    public = SimpleNamespace(url=f"https://127.0.0.1:{secure}", ws_url=f"wss://127.0.0.1:{secure}")
    server = Server(tmp_path / "data", env={"TENK_PUBLIC_URL": public.url})
    changes = {
        "127.0.0.1:8001": f"127.0.0.1:{server.port}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/letsencrypt/live/dice.example.com": str(tmp_path),
        "/var/log/nginx": str(tmp_path),
        "https://dice.example.com": public.url,
    }
    with (
        server,
        nginx(tmp_path, changes),
        Browser(public, tls=tls) as ada,
        Browser(public, tls=tls) as bo,
    ):
        until(lambda: answers(ada))
        bo.code = ada.host("Ada").code
        invite = f"{public.url}/r/{ada.code}/"
        assert bo.http.get(f"http://127.0.0.1:{plain}/r/{ada.code}/").headers["Location"] == invite
        assert invite in ada.get(f"/r/{ada.code}/").text
        bo.does("join", name="Bo")
        result = Table(ada.does("start"), bo).finish()
        assert result["winner"] is not None
        assert ada.refusal(origin="https://elsewhere.example")[0] == 403

        token = re.search(r"/link/([\w-]+)/", ada.me("link").text)[1]
        paths = [f"/link/{token}/", f"/?code={ada.code}", result["game"], f"/r/{ada.code}/"]
        assert all(bo.get(path).status_code < 400 for path in paths)
        server.kill()
        for path in paths:
            assert bo.http.get(public.url + path, headers={"Referer": invite}).status_code == 502

    logs = "".join(path.read_text() for path in tmp_path.rglob("*.log"))
    assert "GET /link/ 502" in logs
    for secret in (ada.code, token, result["game"].split("/")[2]):
        assert secret not in logs

"""`serve` as a family runs it: plain HTTP, and nothing configured."""

import json
import re

import httpx
import psutil
import pytest

from tenk_site.logs import MOST_REPEATS
from tests.servers import Server, free_port, manage

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), settings="tests.site.probe.settings") as server:
        yield server


def test_it_prints_its_address_and_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]
    assert f"{server.url}/\n" in server.log
    assert "make lan" in server.log


def test_a_form_works_over_plain_http_under_any_name(http):
    home = {"Host": "kitchen.local:8000", "Origin": "http://kitchen.local:8000"}
    form = {"csrfmiddlewaretoken": http.get("/seen/", headers=home).json()["token"]}
    assert http.post("/seen/", data=form, headers=home).status_code == 200
    elsewhere = home | {"Origin": "http://elsewhere.example"}
    assert http.post("/seen/", data=form, headers=elsewhere).status_code == 403


def test_a_visitor_cannot_claim_another_address(http):
    seen = http.get("/seen/", headers={"X-Forwarded-For": "203.0.113.9"}).json()
    assert seen["client"] == "127.0.0.1"


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing/", "/static/admin/web/base.css"])
def test_every_reply_has_a_strict_policy_that_lets_its_own_socket_through(http, server, path):
    headers = http.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert policy.endswith(f"connect-src 'self' {server.ws_url}")
    assert "unsafe" not in policy
    assert headers["Referrer-Policy"] == "same-origin"


def test_only_the_home_page_and_the_rules_may_be_indexed(http):
    paths = ["/", "/rules/", "/games/", "/r/ABCDEFGH/", "/admin/"]
    indexed = [path for path in paths if http.get(path).headers.get("X-Robots-Tag") != "noindex"]
    assert indexed == ["/", "/rules/"]


def test_pages_are_compressed(http):
    assert http.get("/").headers["Content-Encoding"] == "gzip"


def test_static_files_are_compressed_and_cached_by_their_content(http, server):
    names = json.loads((server.data_dir / "static/staticfiles.json").read_text())["paths"]
    own = {name: hashed for name, hashed in names.items() if not name.startswith("admin/")}
    style = next(hashed for name, hashed in own.items() if name.endswith(".css"))
    for encoding in ("br", "gzip"):
        headers = http.get(f"/static/{style}", headers={"Accept-Encoding": encoding}).headers
        assert headers["Content-Encoding"] == encoding
        assert "immutable" in headers["Cache-Control"]
    scripts = "".join(http.get(f"/static/{own[name]}").text for name in own if name.endswith(".js"))
    imports = re.findall(r"""from ["'](\.\.?/[^"']+)""", scripts)
    assert imports
    assert all(re.search(r"\.[0-9a-f]{12}\.js$", name) for name in imports)


def test_errors_reach_the_log_without_the_secrets_in_their_paths(http, server):
    for path in ("/r/SECRET23/", "/games/SECRET23.json", "/link/SECRET23/"):
        assert http.get(f"/broken{path}").status_code == 500
        http.get(path)
        http.post(path)
    assert "RuntimeError: Broken at /broken/link/[hidden]/" in server.log
    assert "SECRET23" not in server.log


@pytest.mark.parametrize(("size", "status"), [(60_000, 200), (70_000, 413), (2_000_000, 413)])
def test_a_form_is_at_most_64_kb(http, size, status):
    form = {"csrfmiddlewaretoken": http.get("/seen/").json()["token"], "name": "x" * size}
    assert http.post("/seen/", data=form).status_code == status


def test_requests_leave_no_database_connections_behind(http, server):
    process = psutil.Process(server.process.pid)
    before = len(process.open_files())
    for _ in range(40):
        http.get("/healthz")
    assert len(process.open_files()) < before + 5


def test_a_port_in_use_is_reported_with_a_hint(server, tmp_path):
    done = manage("serve", "--port", server.port, data_dir=tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {server.port}")
    assert "--port" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_killed_server_comes_back_without_collecting_its_files_again(http, server):
    manifest = server.data_dir / "static/staticfiles.json"
    written = manifest.stat().st_mtime_ns
    server.kill()
    server.start()
    assert http.get("/").status_code == 200
    assert manifest.stat().st_mtime_ns == written


def test_with_lan_the_host_is_sent_to_the_address_that_friends_use(http, tmp_path):
    with Server(tmp_path, args=["--lan", "--bind", "127.0.0.1"]) as lan:
        reply = http.get(f"{lan.url}/rules/?a=1", headers={"Host": f"localhost:{lan.port}"})
        assert reply.headers["Location"] == f"{lan.url}/rules/?a=1"
        assert "same Wi-Fi" in lan.log


@pytest.mark.parametrize("left_over", ["", "https://old-tunnel.example"])
def test_with_lan_every_address_of_the_machine_serves_and_invites(tmp_path, left_over):
    lan = Server(
        tmp_path, args=["--lan", "--bind", "127.0.0.1"], env={"TENK_PUBLIC_URL": left_over}
    )
    other = f"10.0.0.7:{lan.port}"
    with lan, httpx.Client(base_url=lan.url, headers={"Host": other}, trust_env=False) as phone:
        assert phone.get("/").status_code == 200
        form = {"name": "Ada", "csrfmiddlewaretoken": phone.cookies["csrftoken"]}
        room = phone.post("/rooms/", data=form).headers["Location"]
        assert f'value="http://{other}{room}"' in phone.get(room).text
        assert f"    {lan.url}/\n" in lan.log
        assert ("is ignored with --lan" in lan.log) == bool(left_over)


def test_with_lan_a_public_url_that_names_this_very_server_is_kept(http, tmp_path):
    port = free_port()
    env = {"TENK_PUBLIC_URL": f"http://kitchen.local:{port}"}
    with Server(tmp_path, args=["--lan", "--bind", "127.0.0.1"], env=env, port=port) as lan:
        assert http.get(lan.url).headers["Location"] == f"http://kitchen.local:{port}/"
        assert http.get(lan.url, headers={"Host": f"10.0.0.7:{port}"}).status_code == 200


@pytest.mark.parametrize("zone", ["a/" * 250 + "a", "../../etc/passwd", "Europe", "tzdata.zi"])
def test_a_zone_that_is_none_counts_as_utc(http, server, zone):
    logged = server.log
    for path in ("/", "/games/", "/daily/"):
        assert http.get(path, headers={"Cookie": f"tenk_zone={zone}"}).status_code == 200
    assert server.log == logged


def test_an_error_that_comes_again_and_again_does_not_fill_the_log(http, server):
    logged = len(server.log)
    for number in range(30):
        assert http.get(f"/broken/{number}/").status_code == 500
    assert 0 < server.log[logged:].count("RuntimeError: Broken") <= MOST_REPEATS

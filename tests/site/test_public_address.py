"""The site behind an HTTPS proxy or tunnel, whose part the tests play."""

import pytest

from tests.servers import Server, manage

pytestmark = pytest.mark.slow

PUBLIC = "https://dice.example.com"
PROXY = {"Host": "dice.example.com", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"TENK_PUBLIC_URL": PUBLIC + "/"}
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, settings="tests.site.probe.settings", env=env) as server:
        yield server


def test_the_deployment_checks_are_clean(tmp_path):
    check = ("check", "--deploy", "--fail-level=WARNING")
    env = {"TENK_PUBLIC_URL": PUBLIC}
    done = manage(*check, data_dir=tmp_path, settings="tenk_site.settings", env=env)
    assert done.returncode == 0, done.stderr


def test_cookies_are_secure_and_browsers_are_held_to_https(http):
    reply = http.get("/seen/", headers=PROXY)
    assert reply.json()["scheme"] == "https"
    assert "Secure" in reply.headers["Set-Cookie"]
    assert "max-age" in reply.headers["Strict-Transport-Security"]


def test_plain_http_at_the_proxy_is_sent_to_https(http):
    reply = http.get("/rules/", headers=PROXY | {"X-Forwarded-Proto": "http"})
    assert reply.headers["Location"] == f"{PUBLIC}/rules/"


def test_a_page_at_another_address_is_sent_to_the_public_one(http):
    reply = http.get("/r/ABCDEFGH/?a=1")
    assert (reply.status_code, reply.headers["Location"]) == (302, f"{PUBLIC}/r/ABCDEFGH/?a=1")
    assert http.get("/").status_code == 302  # The first visit did not settle them at localhost.


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "http"}])
def test_the_health_check_is_never_redirected(http, headers):
    assert http.get("/healthz", headers=headers).status_code == 200


def test_a_proxy_that_rewrites_host_serves_pages_forms_and_sockets(http):
    tunnel = {"X-Forwarded-For": "203.0.113.9"}
    page = http.get("/seen/", headers=tunnel)
    assert "wss://dice.example.com" in page.headers["Content-Security-Policy"]
    browser = {"Origin": PUBLIC, "Cookie": f"csrftoken={page.cookies['csrftoken']}"}
    form = {"csrfmiddlewaretoken": page.json()["token"]}
    assert http.post("/seen/", data=form, headers=tunnel | browser).status_code == 200


def test_a_proxy_that_rewrites_host_and_leaves_no_trace_makes_no_loop(http):
    cookie, *attributes = http.get("/seen/").headers["Set-Cookie"].split("; ")
    assert "Domain=dice.example.com" in attributes
    assert http.get("/seen/", headers={"Cookie": cookie}).status_code == 200


def test_a_proxy_on_loopback_is_believed_about_the_visitor(http):
    headers = PROXY | {"X-Forwarded-For": "198.51.100.1, 203.0.113.9"}
    assert http.get("/seen/", headers=headers).json()["client"] == "203.0.113.9"

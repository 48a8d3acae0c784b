"""How a host sets a site up: the flags of `serve`, the variables, and moving the data."""

import psutil
import pytest

from tests.cluster.parts import Redis

pytestmark = pytest.mark.slow

SIGN_INS = 30  # that an address may try


@pytest.fixture(scope="module")
def at_home(new_site):
    env = {"TENK_TRUSTED_PROXIES": "127.0.0.1", "TENK_MAX_SOCKETS": "1"}
    with new_site(args=["--lan", "--bind", "127.0.0.1"], env=env) as running:
        yield running


def is_limited(site, address, tries):
    browser = site.browser(headers={"X-Forwarded-For": address})
    return 429 in [browser.submit("/link/unknown/").status_code for _ in range(tries)]


def key_of(site):
    return {"TENK_SECRET_KEY": (site.data_dir / "secret_key").read_text()}


def test_serving_friends_at_a_chosen_address(at_home):
    sockets = psutil.Process(at_home.process.pid).net_connections()
    listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", at_home.port)]
    host = at_home.browser(headers={"Host": f"localhost:{at_home.port}"})
    assert host.get("/").headers["Location"] == f"{at_home.url}/"


def test_the_most_sockets(at_home):
    ada = at_home.browser().host("Ada")
    ada.socket()
    assert ada.refusal()[0] == 503


def test_limits_count_the_address_that_a_trusted_proxy_gives_unless_they_are_off(at_home, site):
    assert is_limited(at_home, "192.0.2.1", tries=SIGN_INS + 1)
    assert not is_limited(at_home, "192.0.2.2", tries=1)
    assert not is_limited(site, "192.0.2.1", tries=SIGN_INS + 1)


def test_a_backup_is_served_from_another_folder_behind_a_proxy(new_site, site, ada):
    moved = new_site(env=key_of(site) | {"TENK_PUBLIC_URL": "https://dice.example.com"})
    site.manage("backup", moved.data_dir / "tenk.sqlite3")
    with moved:
        there = moved.browser(ada.code, cookies=ada.cookies, headers={"X-Forwarded-Proto": "https"})
        assert f"https://dice.example.com{ada.room}" in there.page(ada.room)
        assert moved.browser(ada.code, cookies=ada.cookies).names() == {"Ada"}


def test_a_site_moves_to_postgresql_and_two_processes(new_site, postgres, site, ada, tmp_path):
    with Redis() as redis:
        env = key_of(site) | {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        one, other = new_site(env=env), new_site(env=env)
        site.manage("backup", tmp_path / "copy.sqlite3")
        one.manage("import_sqlite", tmp_path / "copy.sqlite3")
        with one, other:
            socket = one.browser(ada.code, cookies=ada.cookies).socket()
            # Only Redis carries chat between processes: a table would also heal without it.
            other.browser(ada.code, cookies=ada.cookies).does("say", text="Over here")
            while "Over here" not in str(socket.receive()):
                pass

import stat
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.utils import ConnectionHandler

from tenk_site import environment
from tests.servers import ROOT


@pytest.fixture(autouse=True)
def _nothing_configured(monkeypatch):
    for name in ("TENK_SECRET_KEY", "TENK_TRUSTED_PROXIES", "TENK_RATE_LIMITS", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)


def test_those_who_start_together_make_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        (key,) = set(threads.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_several_machines_can_be_given_one_key(monkeypatch, tmp_path):
    monkeypatch.setenv("TENK_SECRET_KEY", "abcde" * 10)
    assert environment.secret_key(tmp_path) == "abcde" * 10


@pytest.mark.parametrize(
    ("written", "read"),
    {
        " HTTPS://Dice.Example.com:443/ ": "https://dice.example.com",
        "http://192.168.1.20:8000": "http://192.168.1.20:8000",
        "http://[2001:db8::1]:80": "http://[2001:db8::1]",
        "": "",
    }.items(),
)
def test_the_public_url_is_read_as_a_browser_writes_an_origin(monkeypatch, written, read):
    monkeypatch.setenv("TENK_PUBLIC_URL", written)
    assert environment.public_url() == read


@pytest.mark.parametrize(
    "url",
    ["ftp://a", "https://", "https://a/dice", "https://a:99999", "https://me@a", "http://a b"],
)
def test_a_public_url_is_a_scheme_and_a_host(monkeypatch, url):
    monkeypatch.setenv("TENK_PUBLIC_URL", url)
    with pytest.raises(ImproperlyConfigured):
        environment.public_url()


def test_proxies_that_are_named_replace_loopback(monkeypatch):
    monkeypatch.setenv("TENK_TRUSTED_PROXIES", "10.0.0.5, 172.16.0.0/12")
    named = [ip_network("10.0.0.5"), ip_network("172.16.0.0/12")]
    assert environment.trusted_proxies(behind_proxy=True) == named


def test_rate_limits_are_on_unless_turned_off(monkeypatch):
    assert environment.rate_limits()
    monkeypatch.setenv("TENK_RATE_LIMITS", "OFF")
    assert not environment.rate_limits()


def test_sqlite_writes_through_to_disk_and_waits_its_turn(tmp_path, django_db_blocker):
    database = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with django_db_blocker.unblock(), database.cursor() as cursor:
        pragmas = ("journal_mode", "synchronous", "fullfsync", "busy_timeout")
        values = [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    database.close()
    assert values == ["wal", 2, 1, 4000]
    assert database.transaction_mode == "IMMEDIATE"


def test_only_one_sites_processes_share_a_prefix_on_redis():
    prefix = environment.redis_prefix
    same = ["redis://a", "redis://b:6379/0", "unix:///run/redis.sock"]
    assert len({prefix(url, "key", "tenk") for url in same}) == 1
    others = [("redis://a/1", "key", "tenk"), ("unix:///run/redis.sock?db=2", "key", "tenk")]
    others += [("redis://a", "other", "tenk"), ("redis://a", "key", "other")]
    assert len({prefix(*site) for site in [("redis://a", "key", "tenk"), *others]}) == 5


def test_the_service_has_a_home_in_which_libpq_can_look_for_certificates():
    """Where it may not look, it goes on without TLS and says nothing."""
    unit = (ROOT / "docs/deploy/tenk@.service").read_text().split()
    assert {"HOME=/var/lib/tenk", "StateDirectory=tenk", "ProtectHome=tmpfs"} <= set(unit)


def test_on_windows_a_data_folder_that_is_closed_to_us_is_refused_at_once(
    monkeypatch, closed_on_windows
):
    monkeypatch.setenv("TENK_DATA_DIR", str(closed_on_windows))
    with pytest.raises(ImproperlyConfigured, match="cannot be written to: Access is denied"):
        environment.data_dir()

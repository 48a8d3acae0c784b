"""Reading the environment. A wrong value stops the start, with a hint on how to mend it."""

import hmac
import os
import re
import secrets
import sys
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

Network = IPv4Network | IPv6Network

SQLITE_FILE = "tenk.sqlite3"
KEY_FILE = "secret_key"
KEY_PREFIX = "tenk."  # which no key that the first two releases made begins with

_ORIGIN = re.compile(r"(https?)://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::(\d{1,5}))?/*", re.ASCII)
_PUSH_SERVICE = re.compile(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?")
_USUAL_PORTS = {"http": 80, "https": 443}
_SHORTEST_KEY = 50
DATABASE_WAIT = 4  # seconds; a page gives up on an answer after five


def data_dir() -> Path:
    chosen = _read("TENK_DATA_DIR") or platformdirs.user_data_dir("tenk", appauthor=False)
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not `tempfile`: on Windows it tries for hours in a folder that it may not write to.
        probe = folder / f".probe-{secrets.token_hex(8)}"
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written to: {error.strerror}.\n"
            "Set TENK_DATA_DIR to a folder that you may write to."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    if key := given_key():
        if len(key) < _SHORTEST_KEY:
            raise ImproperlyConfigured(
                f"TENK_SECRET_KEY must be at least {_SHORTEST_KEY} random characters.\n"
                'Make one with: python -c "import secrets; print(secrets.token_urlsafe(50))"'
            )
        return key
    path = folder / KEY_FILE
    try:
        # Under a lock, so that processes which start together agree on one key.
        with FileLock(folder / "secret_key.lock"):
            if not (key := key_in(path) if path.exists() else ""):
                key = KEY_PREFIX + secrets.token_urlsafe(_SHORTEST_KEY)
                write_key(path, key)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key in {path} cannot be used: {error.strerror}.\n"
            "Run as the user who owns the data folder, or set TENK_SECRET_KEY."
        ) from None
    return key


def given_key() -> str:
    return _read("TENK_SECRET_KEY")


def key_in(path: Path) -> str:
    return path.read_text(errors="replace").strip()


def write_key(path: Path, key: str) -> None:
    """Write a private file, whole or not at all, and wait until it is on the disk."""
    draft = path.with_name(f"{path.name}.part")
    draft.touch(mode=0o600)
    with draft.open("w") as file:
        file.write(key)
        file.flush()
        os.fsync(file)
    draft.replace(path)


def public_url() -> str:
    """The address as a browser writes it in an Origin header, or "" where none is set."""
    url = _read("TENK_PUBLIC_URL")
    if not url:
        return ""
    parts = _ORIGIN.fullmatch(url.lower())
    if not parts or not 0 < int(parts[3] or 1) < 2**16:
        raise ImproperlyConfigured(
            f"TENK_PUBLIC_URL is {url!r}, which is not the address of a site.\n"
            "Give http:// or https:// and a host, with no path: https://dice.example.com"
        )
    scheme, host, port = parts.groups()
    return origin(scheme, host, int(port or _USUAL_PORTS[scheme]))


def origin(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def trusted_proxies(*, behind_proxy: bool) -> list[Network]:
    listed = _read("TENK_TRUSTED_PROXIES") or ("127.0.0.0/8, ::1" if behind_proxy else "")
    try:
        return [ip_network(entry, strict=False) for entry in listed.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"TENK_TRUSTED_PROXIES cannot be read: {error}.\n"
            "List the addresses or networks of your proxies: 10.0.0.5,172.16.0.0/12"
        ) from None


def rate_limits() -> bool:
    return _is_on("TENK_RATE_LIMITS")


def review_unasked() -> bool:
    return _is_on("TENK_REVIEW_UNASKED")


def push_services() -> list[str]:
    """Those beyond the browsers' own."""
    listed = _read("TENK_PUSH_SERVICES").lower().replace(",", " ").split()
    for entry in listed:
        if not _PUSH_SERVICE.fullmatch(entry):
            raise ImproperlyConfigured(
                f"TENK_PUSH_SERVICES holds {entry!r}, which is not a host.\n"
                "List hosts, with no https:// and no path: push.example.com,*.example.org:8443"
            )
    return listed


def most_sockets() -> int:
    value = _read("TENK_MAX_SOCKETS") or "10000"
    if not re.fullmatch(r"[1-9][0-9]{0,6}", value):
        raise ImproperlyConfigured(
            f"TENK_MAX_SOCKETS is {value!r}.\nSet it to a whole number, such as 10000."
        )
    # Pages and polling need some of the connections too.
    return min(int(value), 300) if sys.platform == "win32" else int(value)


def most_connections() -> int | None:
    """On Windows the server waits in `select()`, which fails for good at 512."""
    return 480 if sys.platform == "win32" else None


def database(folder: Path) -> dict[str, Any]:
    url = _read("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(folder / SQLITE_FILE)


def redis_url() -> str:
    url = _read("REDIS_URL")
    if url and not _is_redis_url(url):
        raise ImproperlyConfigured(
            "REDIS_URL is not the address of a Redis server.\nIt looks like: redis://host:6379/0"
        )
    if url and not _read("DATABASE_URL"):
        raise ImproperlyConfigured(
            "REDIS_URL is set but DATABASE_URL is not. Redis joins several processes, "
            "and they must share a PostgreSQL database too.\n"
            "Set DATABASE_URL as well, or unset REDIS_URL: one process needs neither."
        )
    return url


def redis_prefix(url: str, secret_key: str, database_name: str) -> str:
    """What one site's processes share, and another's do not. Pub/Sub ignores Redis's number."""
    parts = urlsplit(url)
    in_path = "" if parts.scheme == "unix" else parts.path.strip("/")
    number = dict(parse_qsl(parts.query)).get("db") or in_path or "0"
    site = hmac.new(secret_key.encode(), f"{number} {database_name}".encode(), "sha256")
    return f"tenk.{site.hexdigest()[:16]}"


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL puts every move on disk before anyone sees it. On macOS that takes fullfsync,
            # without which it only reaches the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A transaction that takes the write lock late fails at once, where this one waits.
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_WAIT,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config["NAME"]:
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL is not the address of a PostgreSQL database.\n"
            "It looks like postgres://user:password@host:5432/name. Unset it to use SQLite."
        )
    from tenk_site.postgresql import Connection  # Most sites need no driver.

    # Persistent connections run out under ASGI, where each request has a thread of its own.
    pool = {"min_size": 2, "max_size": 10, "timeout": DATABASE_WAIT}
    # Else the pool tries ever more rarely, and is slow to notice that the database is back.
    pool["reconnect_timeout"] = DATABASE_WAIT
    # All sockets share one thread, which must not wait for a machine that is gone.
    waits = {
        "connect_timeout": DATABASE_WAIT,
        "tcp_user_timeout": DATABASE_WAIT * 1000,
        "keepalives_idle": DATABASE_WAIT,
        "keepalives_interval": 1,
    }
    options = waits | config.get("OPTIONS", {}) | {"pool": pool | {"connection_class": Connection}}
    # Behind PgBouncer, a cursor does not outlive its transaction.
    return config | {"CONN_MAX_AGE": 0, "DISABLE_SERVER_SIDE_CURSORS": True, "OPTIONS": options}


def _is_redis_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("redis", "rediss", "unix") and parts.port != 0
    except ValueError:
        return False


def _is_on(name: str) -> bool:
    value = _read(name).lower() or "on"
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} is {value!r}.\nSet it to on or off.")
    return value == "on"


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()

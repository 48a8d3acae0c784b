"""It installs without a compiler. The slow tests here ask the package index."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from games.web.starting import serve_command
from tenk_site import environment
from tests.live.client import Browser, Table, until
from tests.servers import PATIENCE, ROOT, Server

PYTHONS = ["3.11", "3.15"]  # the oldest and the newest
PLATFORMS = [
    f"{processor}-{system}"
    for system in ("apple-darwin", "pc-windows-msvc", "manylinux_2_28")
    for processor in ("x86_64", "aarch64")
]
OLDEST_MACOS = "13.0"


@pytest.mark.slow
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_requirement_has_a_wheel(platform, python):
    """With uv, because pip reads markers for the platform that it runs on."""
    target = ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
    done = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", ROOT / "requirements.txt", *target],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert ("psycopg-binary" in done.stdout) == (platform != "aarch64-pc-windows-msvc")


@pytest.mark.slow
def test_the_newest_python_installs_without_a_compiler_and_plays_a_game(tmp_path):
    if not (newest := os.environ.get("NEWEST_PYTHON")):
        pytest.skip("NEWEST_PYTHON does not name a Python.")
    for name in ("Makefile", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "templates").mkdir()
    no_compiler = {"CC": "false", "CXX": "false", "PIP_NO_CACHE_DIR": "1"}
    make = ["make", "-C", tmp_path, f"PYTHON={newest}", ".venv/installed"]
    subprocess.run(make, env=os.environ | no_compiler, check=True)
    python = tmp_path / ".venv/bin/python"
    # As on Windows for ARM: a site on SQLite must not need it.
    subprocess.run([python, "-m", "pip", "uninstall", "--yes", "psycopg-binary"], check=True)
    site = {"command": [python, ROOT / "manage.py"], "settings": "tenk_site.settings"}
    with Server(tmp_path / "data", **site) as server, Browser(server) as ada:
        result = Table(ada.host("Ada").does("start")).finish()
        assert result["winner"] == 0
        until(lambda: 'class="accuracy"' in ada.get(result["game"] + "choices/").text)
        # Other versions of the libraries are chosen here, and the bounds reach inside them.
        too_long = ada.socket()
        too_long.send(do="x" * 5000)
        assert too_long.close_code() == 1009
    assert "Traceback" not in server.log


def test_windows_stays_below_the_512_connections_of_select(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    for asked, given in ("", 300), ("5000", 300), ("7", 7):
        monkeypatch.setenv("TENK_MAX_SOCKETS", asked)
        assert environment.most_sockets() == given
    assert 300 < environment.most_connections() < 500


def test_a_connection_too_many_is_closed_and_the_server_goes_on(tmp_path):
    def is_served(line):
        try:
            line.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            return line.recv(12) == b"HTTP/1.1 200"
        except ConnectionError:
            return False

    def connect():
        return lines.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))

    with Server(tmp_path, settings="tests.site.probe.few_connections") as server:
        with ExitStack() as lines:
            first, *_, last = (connect() for _ in range(12))
            assert (is_served(last), is_served(first)) == (False, True)
        with ExitStack() as lines:
            until(lambda: is_served(connect()))


@pytest.mark.parametrize(
    ("platform", "in_checkout", "command"),
    [
        ("linux", True, "make lan"),
        ("win32", True, r".venv\Scripts\python manage.py serve --lan"),
        ("linux", False, "tenk serve --lan"),
        ("win32", False, "tenk serve --lan"),
    ],
)
def test_advice_names_a_command_that_the_host_has(
    monkeypatch, settings, platform, in_checkout, command
):
    monkeypatch.setattr(sys, "platform", platform)
    settings.IN_CHECKOUT = in_checkout
    assert serve_command("lan") == command


@pytest.mark.parametrize(
    ("reach", "flags"), [("", "serve --port 18000"), ("share", "serve --share --port 18000")]
)
def test_make_takes_the_advice_on_another_port(reach, flags):
    advice = shlex.split(serve_command(reach, port=18000))
    would_run = subprocess.run([*advice, "--dry-run"], cwd=ROOT, capture_output=True, text=True)
    assert f"manage.py {flags}\n" in would_run.stdout

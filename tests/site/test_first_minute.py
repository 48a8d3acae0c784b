"""`serve` at a terminal, with a stand-in for the browser; and `make dev`."""

import os
import pty
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.live.client import Browser, next_move, until
from tests.live.database import checked_moves
from tests.servers import PATIENCE, ROOT, Server, free_port, manage, site_environment

pytestmark = pytest.mark.slow


@pytest.fixture
def opened(tmp_path):
    """Lists the addresses that the browser was opened at."""
    browser, notes = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {notes}\n')
    browser.chmod(0o755)
    notes.touch()
    return lambda: notes.read_text().split()


@pytest.fixture
def at_terminal(tmp_path):
    @contextmanager
    def serving(*args, terminal=True, host="127.0.0.1"):
        server = Server(
            tmp_path / "data",
            args=[*args, "--bind", host],
            env={"BROWSER": str(tmp_path / "browser")},
        )
        server.url = f"http://{host}:{server.port}"
        server.env.pop("SSH_CONNECTION", None)
        ours, theirs = pty.openpty() if terminal else os.pipe()
        server.process = subprocess.Popen(server.command, env=server.env, stdout=theirs)
        os.close(theirs)
        try:
            yield server.wait()
        finally:
            server.stop()
            os.close(ours)

    return serving


def test_the_browser_opens_at_the_hosts_link_only_where_its_cookie_is_missing(at_terminal, opened):
    with at_terminal() as server, Browser(server) as ada:
        assert until(opened) == [f"{server.url}/"]
        ada.host("Ada").does("start")
    with at_terminal() as server:
        assert until(lambda: opened()[1:]) == [f"{server.url}/"]
    with at_terminal(host="127.0.0.2") as server, Browser(server, ada.code) as ada:
        (link,) = until(lambda: opened()[2:])
        assert link.startswith(f"{server.url}/link/")
        ada.follow_hosts_link(link.removeprefix(server.url))
        assert ada.state()["you"] == [0]


def test_no_browser_opens_if_told_so_or_without_a_terminal(at_terminal, opened):
    with at_terminal("--no-browser"):
        pass
    with at_terminal(terminal=False):
        pass
    with at_terminal() as server:
        assert until(opened) == [f"{server.url}/"]


@pytest.mark.parametrize("flags", ["--lan", "--share", "--bind 0.0.0.0"])
def test_tracebacks_are_never_served_to_others(tmp_path, flags):
    options = {"settings": "tenk_site.dev_settings", "env": {"PATH": str(tmp_path)}}
    done = manage("serve", *flags.split(), data_dir=tmp_path, **options)
    assert "this computer alone" in done.stderr


def test_make_dev_plays_and_reloads_and_shows_tracebacks(tmp_path):
    for folder in ("games", "tenk_site", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("Makefile", "manage.py"):
        shutil.copy(ROOT / file, tmp_path)
    site = Server(tmp_path / "data", port=free_port())
    venv = f"BIN={Path(sys.executable).parent}"
    make = subprocess.Popen(
        ["make", "dev", "--assume-old=.venv/installed-dev", venv, f"ARGS=--port {site.port}"],
        cwd=tmp_path,
        env=site_environment(site.data_dir),
        start_new_session=True,
        # Tests that run in the background inherit a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def page(path="/"):
        with suppress(httpx.TransportError):
            return httpx.get(site.url + path, trust_env=False, timeout=30).text
        return ""

    try:
        style = re.search(r'href="(/static/[\w/]+\.css)"', until(page))[1]
        with Browser(site) as ada:
            socket = ada.host("Ada").does("bot", strength="steady").socket()
            ada.does("start")
            while "bot" not in [move["by"] for move in checked_moves(ada)]:
                if (state := ada.state())["to_move"] in state["you"]:
                    socket.send(**next_move(state))
                socket.table(state["version"] + 1)

        (tmp_path / style[1:]).write_text("b { color: red }")
        assert page(style) == "b { color: red }"
        (tmp_path / "templates/web/base.html").write_text("A new template")
        until(lambda: "A new template" in page())
        with (tmp_path / "tenk_site/urls.py").open("a") as urls:
            urls.write("urlpatterns.insert(0, path('new/', lambda request: 1 / 0))\n")
        until(lambda: "ZeroDivisionError" in page("/new/"))
    finally:
        os.killpg(make.pid, signal.SIGINT)
        make.wait(PATIENCE)
    until(lambda: not page())

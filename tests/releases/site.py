"""A site seen from outside: its process, its commands, and the browsers that visit it."""

import re
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime
from urllib.parse import urlsplit

from tests.live.client import Browser, until
from tests.releases.clock import Clock
from tests.scripted import Script
from tests.servers import PATIENCE, ROOT, Server


class Site(Server):
    """Serves the code in `source`, which is this checkout unless a release is being recorded."""

    def __init__(self, data_dir, *, source=ROOT, **options):
        command = (sys.executable, str(source / "manage.py"))
        super().__init__(data_dir, settings="tests.releases.settings", command=command, **options)
        self.source, self.browsers = source, ExitStack()
        self.dice, self.clock = Script(data_dir), Clock(data_dir)
        self.clock.set(datetime.now(UTC).replace(microsecond=0))

    def stop(self):
        self.browsers.close()
        super().stop()

    def browser(self, code="", *, cookies=(), **options):
        browser = self.browsers.enter_context(Player(self, code, **options))
        for name, value in dict(cookies).items():
            browser.http.cookies.set(name, value, domain="127.0.0.1")
        return browser

    def python(self, *args, typed=""):
        """Run a program with the site's code and variables, and return what it printed."""
        done = subprocess.run(
            [sys.executable, *map(str, args)],
            cwd=self.source,
            env=self.env,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            start_new_session=True,  # Else a password is asked for at the terminal.
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def manage(self, *args, **options):
        return self.python("manage.py", *args, **options)

    def dump(self):
        """Every row that people made, a line each."""
        return self.manage("dumpdata", "games", "sessions", "--format", "jsonl")

    def passes_time_until(self, condition):
        """In steps within a lease, so that whoever the condition polls as stays in the room."""
        return until(lambda: condition() or self.clock.advance(seconds=10))


class Player(Browser):
    @property
    def cookies(self):
        return dict(self.http.cookies)

    @property
    def room(self):
        return f"/r/{self.code}/"

    @property
    def game(self):
        return self.state()["game"]

    def at(self, code):
        self.code = code
        return self

    def page(self, path):
        reply = self.get(path)
        assert reply.status_code == 200, f"{path} answers {reply.status_code}"
        return reply.text

    def sends(self, path, **fields):
        reply = self.submit(path, **fields)
        assert reply.status_code == 302, reply.text
        return self

    def moves(self, do, **fields):
        return self.does("move", do=do, version=self.state()["version"], **fields)

    def record(self):
        return self.get(self.game.rstrip("/") + ".json").json()

    def names(self):
        """Those of the seats that this browser holds."""
        state = self.state()
        return {state["players"][index] for index in state["you"]}

    def seat(self, name):
        return next(seat["id"] for seat in self.state()["seats"] if seat["name"] == name)

    def asks_for(self, path, **fields):
        """The path of the link with which a post answers a program."""
        fields["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        headers = {"Accept": "application/json"}
        reply = self.http.post(self.server.url + path, data=fields, headers=headers)
        return urlsplit(reply.json()["link"]).path

    def makes_link(self):
        """The path that signs another browser in as this one."""
        return re.search(r"/link/[\w-]{20,}/", self.me("link").text)[0]

    def awaits_review(self, game):
        until(lambda: not self.get(f"{game}review.json").json()["pending"])

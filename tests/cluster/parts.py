"""Throw-away PostgreSQL and Redis servers on loopback. A test that lacks one is skipped."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.servers import PATIENCE, free_port


class Backend:
    """`with Redis() as server:` serves at `server.url`; it can be stopped and started meanwhile."""

    user = None

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="tenk-backend-"))
        self.create()
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def create(self):
        """Make whatever the first start needs."""

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError, redis.ConnectionError):
                self.ping()
                return self
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # Neither waits for its clients on this signal.
        self.process.wait(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    @contextmanager
    def down(self):
        """Stopped until the block ends, and then back on the same port."""
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """It takes connections and answers nothing, until the block ends."""
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        children = []
        try:
            children = parent.children()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.resume()


class PostgreSQL(Backend):
    _numbers = count()

    def __init__(self):
        debian = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
        initdb = shutil.which("initdb") or shutil.which("initdb", path=os.pathsep.join(debian))
        if not initdb:
            pytest.skip("PostgreSQL is not installed")
        self.programs = Path(initdb).resolve().parent
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self.user = "postgres"  # It refuses to run as root.

    @property
    def url(self):
        return f"postgres://tenk@127.0.0.1:{self.port}/postgres"

    def create(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [self.programs / "initdb", "-U", "tenk", "-A", "trust", "-E", "UTF8", "-N", "data"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        return [self.programs / "postgres", "-D", "data", *listen]

    def ping(self):
        psycopg.connect(self.url).close()

    def new_database(self):
        """The URL of an empty database, so that tests can share one server."""
        name = f"site_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class PgBouncer(Backend):
    def __init__(self, postgres, mode):
        self.program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not self.program:
            pytest.skip("PgBouncer is not installed")
        self.postgres, self.mode, self.user = postgres, mode, postgres.user

    @property
    def url(self):
        return f"postgres://tenk@127.0.0.1:{self.port}/site"

    def create(self):
        name = self.postgres.new_database().rpartition("/")[2]
        (self.folder / "pgbouncer.ini").write_text(
            "[databases]\n"
            f"site = host=127.0.0.1 port={self.postgres.port} dbname={name} user=tenk\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = any\npool_mode = {self.mode}\n"
        )
        if self.user:
            shutil.chown(self.folder, self.user)

    def command(self):
        return [self.program, "pgbouncer.ini"]

    def ping(self):
        psycopg.connect(self.url).close()


class Redis(Backend):
    def __init__(self):
        if not shutil.which("redis-server"):
            pytest.skip("Redis is not installed")

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()

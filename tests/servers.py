"""A real Daphne on loopback, for tests that need sockets, a browser, or a process to kill."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE = 90  # seconds: only a broken server takes this long, even on a busy machine


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def site_environment(data_dir, settings="tests.settings", env=None):
    """This process's environment, without whatever points at another site or database."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TENK_") and name not in ("DATABASE_URL", "REDIS_URL")
    }
    own = {"TENK_DATA_DIR": str(data_dir), "DJANGO_SETTINGS_MODULE": settings}
    own["TENK_REVIEW_UNASKED"] = "off"  # or every game that ends would start a worker
    return inherited | own | (env or {})


def manage(*args, data_dir, settings="tests.settings", env=None):
    """Run a command to its end, in a process of its own."""
    return subprocess.run(
        [*MANAGE, *map(str, args)],
        env=site_environment(data_dir, settings, env),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


class Server:
    """`with Server(folder) as server:` serves at `server.url` until the block ends."""

    collected = None  # An earlier server's static files save a later one two seconds.

    def __init__(
        self, data_dir, *, settings="tests.settings", env=None, args=(), port=None, command=MANAGE
    ):
        self.data_dir = Path(data_dir)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.env = site_environment(data_dir, settings, env) | {"TESTS_SERVE": "yes"}
        self.command = [*command, "serve", "--port", str(self.port), *args]
        self.log_path = self.data_dir / f"server-{self.port}.log"
        self.is_ours = command == MANAGE
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    @property
    def log(self):
        """All that the server has printed, over every restart."""
        return self.log_path.read_text(errors="replace")

    def start(self):
        self.launch()
        return self.wait()

    def launch(self):
        """Start without waiting, so that several servers can start at once."""
        self.data_dir.mkdir(parents=True, exist_ok=True)
        static = self.data_dir / "static"
        if self.is_ours and Server.collected and not static.exists():
            shutil.copytree(Server.collected.name, static)
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.data_dir, stdout=log, stderr=log
            )

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        with httpx.Client(trust_env=False) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                with suppress(httpx.TransportError):
                    if client.get(f"{self.url}/healthz").status_code == 200:
                        self._keep_static_files()
                        return self
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not become healthy:\n{self.log}")

    def _keep_static_files(self):
        if self.is_ours and not Server.collected:
            Server.collected = TemporaryDirectory()
            shutil.copytree(self.data_dir / "static", Server.collected.name, dirs_exist_ok=True)

    def stop(self):
        if self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(15)
            self.kill()

    def kill(self):
        """As `kill -9` does: the server gets no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

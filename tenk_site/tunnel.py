"""A quick tunnel of Cloudflare's, which gives this computer an address for a while."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

PATIENCE = 120  # seconds for a connection: where QUIC is blocked, the fallback takes a minute
GRACE = 3  # seconds for the program to stop
FIRST_PAUSE, LONGEST_PAUSE = 2, 120  # seconds before each try at a new tunnel

# It names other addresses too, among them the one that it asks for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_CONNECTED = "Registered tunnel connection"
_RETRYING = "Retrying connection"
_DELETED = "Tunnel not found"  # It would say so for ever, and not stop.
_INSTALL = {
    "win32": "Install it with: winget install --id Cloudflare.cloudflared",
    "darwin": "Install it with: brew install cloudflared",
}

Say = Callable[[str], None]


class Tunnel:
    """Leads to a local address until it is closed, and is replaced whenever it dies."""

    def __init__(self, local_url: str, folder: Path, say: Say) -> None:
        self._local_url, self._folder, self._say = local_url, folder, say
        self._run: _Run | None = None
        self._closed = threading.Event()
        self._starting = threading.Lock()

    def open(self) -> str:
        """Start cloudflared, and return the public address once it is connected."""
        with self._starting:
            if self._closed.is_set():
                raise ImproperlyConfigured("The site is stopping.")
            run = self._run = _Run(_start(self._local_url, self._folder), self._say)
        try:
            return run.wait_for_address()
        except ImproperlyConfigured:
            run.stop()
            raise

    def keep_open(self, on_move: Say) -> None:
        """Watch from now on. `on_move` gets each new address, in the watching thread."""
        threading.Thread(target=self._watch, args=[on_move], name="tunnel", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        with self._starting:
            if self._run:
                self._run.stop()

    def _watch(self, on_move: Say) -> None:
        while run := self._run:
            run.dead.wait()
            run.stop()
            # Ctrl+C reaches both programs, and that one may be the first to stop.
            if self._closed.wait(FIRST_PAUSE):
                return
            self._say(
                f"The tunnel has closed, so {run.address} leads nowhere. {run.last_words()}\n"
                "No game is lost. Getting a new address..."
            )
            if address := self._reopen():
                on_move(address)

    def _reopen(self) -> str | None:
        pause = FIRST_PAUSE
        while not self._closed.is_set():
            try:
                return self.open()
            except ImproperlyConfigured as error:
                if pause == FIRST_PAUSE and not self._closed.is_set():
                    self._say(f"{error}\nThe game keeps trying by itself.")
            pause = min(2 * pause, LONGEST_PAUSE)
            self._closed.wait(pause)
        return None


class _Run:
    """One run of cloudflared, as its log tells of it."""

    def __init__(self, process: subprocess.Popen[str], say: Say) -> None:
        self.address = ""
        self.dead = threading.Event()
        self._process, self._say = process, say
        self._settled = threading.Event()  # It has connected, or it never will.
        self._has_connected = self._is_cut_off = False
        self._last_lines: deque[str] = deque(maxlen=5)
        threading.Thread(target=self._read, daemon=True).start()

    def wait_for_address(self) -> str:
        self._settled.wait(PATIENCE)
        if not self.address:
            raise ImproperlyConfigured(
                f"cloudflared gave no address. {self.last_words()}\n"
                "Check that this computer is on the internet."
            )
        if not self._has_connected:
            raise ImproperlyConfigured(
                f"cloudflared got an address, but no connection. {self.last_words()}\n"
                "A firewall or a VPN may be blocking port 7844. Try another network, such as "
                "a phone's hotspot, and check that cloudflared is up to date."
            )
        return self.address

    def stop(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE)
        self._process.kill()
        self._process.wait()

    def last_words(self) -> str:
        lines = list(self._last_lines)
        return "\n    ".join(["It said:", *lines]) if lines else "It said nothing."

    def _read(self) -> None:
        """Read to the end, since a program whose output is not read comes to a halt."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if not self.dead.is_set():
                    self._hear(line)
        self.dead.set()
        self._settled.set()

    def _hear(self, line: str) -> None:
        self._last_lines.append("".join(filter(str.isprintable, line)))
        if not self._has_connected:  # A tunnel that is very new may not be found yet.
            if found := _ADDRESS.search(line):
                self.address = found[0]
            elif _CONNECTED in line:
                self._has_connected = True
                self._settled.set()
        elif _DELETED in line:
            self.dead.set()
        elif _RETRYING in line and not self._is_cut_off:
            self._is_cut_off = True
            self._say("The tunnel has lost its connection, so friends are cut off. Trying again...")
        elif _CONNECTED in line and self._is_cut_off:
            self._is_cut_off = False
            self._say("The tunnel is back, at the same address.")


def _start(local_url: str, folder: Path) -> subprocess.Popen[str]:
    program = shutil.which("cloudflared")
    if not program:
        raise ImproperlyConfigured(
            "Sharing needs cloudflared, a free program that needs no account.\n"
            f"{_INSTALL.get(sys.platform, 'Install its .deb or .rpm package.')}\n"
            "Downloads are at https://github.com/cloudflare/cloudflared/releases\n"
            "Then start again, in a new window."
        )
    # The host's own config.yml or TUNNEL_ variables could publish another service in place of
    # the game. Those on how to reach Cloudflare are harmless.
    config = folder / "cloudflared.yml"
    env = {
        name: value for name, value in os.environ.items() if not re.match("TUNNEL_(?!EDGE)", name)
    }
    try:
        config.write_text("no-autoupdate: true\n")  # An update would change the address.
        return subprocess.Popen(
            # Without --protocol, a quick tunnel tries QUIC alone.
            [program, "tunnel", "--config", str(config), "--protocol", "auto", "--url", local_url],
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise ImproperlyConfigured(
            f"{program} cannot be started: {error.strerror}.\n"
            "Install the cloudflared that is made for this kind of computer."
        ) from None

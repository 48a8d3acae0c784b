"""A quick tunnel of Cloudflare's, which gives this computer an address for one run."""

import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from django.core.exceptions import ImproperlyConfigured

PATIENCE = 60  # seconds for an address
GRACE = 3  # seconds for the program to stop

# It names other addresses too, among them the one that it asks for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_INSTALL = {
    "win32": "Install it with: winget install --id Cloudflare.cloudflared",
    "darwin": "Install it with: brew install cloudflared",
}

logger = logging.getLogger(__name__)


@contextmanager
def opened(local_url: str) -> Iterator[str]:
    """The public address, which leads to the local one until the block ends."""
    _unwind_when_stopped()
    tunnel = _Tunnel(local_url)
    try:
        yield tunnel.address()
    finally:
        tunnel.close()


class _Tunnel:
    def __init__(self, local_url: str) -> None:
        self._found: SimpleQueue[str] = SimpleQueue()
        self._last_lines: deque[str] = deque(maxlen=5)
        self._closing = threading.Event()
        self._process = _start(local_url)
        threading.Thread(target=self._read, daemon=True).start()

    def address(self) -> str:
        with suppress(Empty):
            if address := self._found.get(timeout=PATIENCE):
                return address
        raise ImproperlyConfigured(
            f"cloudflared gave no address. {self._last_words()}\n"
            "Check that this computer is on the internet, and try again."
        )

    def close(self) -> None:
        self._closing.set()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE)
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        """To the end, since a program whose output is not read comes to a halt."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._last_lines.append("".join(filter(str.isprintable, line)))
                if found := _ADDRESS.search(line):
                    self._found.put(found[0])
        self._found.put("")
        # Ctrl+C reaches both programs, and that one may be the first to stop.
        if not self._closing.wait(GRACE):
            logger.error(
                "The tunnel has closed, so nobody can reach the game. %s\n"
                "Press Ctrl+C and start again. No game is lost.",
                self._last_words(),
            )

    def _last_words(self) -> str:
        lines = list(self._last_lines)
        return "\n    ".join(["It said:", *lines]) if lines else "It said nothing."


def _start(local_url: str) -> subprocess.Popen[str]:
    program = shutil.which("cloudflared")
    if not program:
        raise ImproperlyConfigured(
            "Sharing needs cloudflared, a free program that needs no account.\n"
            f"{_INSTALL.get(sys.platform, 'Install its .deb or .rpm package.')}\n"
            "Downloads are at https://github.com/cloudflare/cloudflared/releases\n"
            "Then start again, in a new window."
        )
    try:
        return subprocess.Popen(
            [program, "tunnel", "--url", local_url],
            env=os.environ | {"NO_AUTOUPDATE": "true"},  # A restart would change the address.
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


def _unwind_when_stopped() -> None:
    """By default these signals end a process on the spot, which would leave the tunnel open."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # until the server takes it over
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))

"""Opening the game in the host's own browser."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from games.backups.keys import fingerprint
from games.management.welcome import Welcome
from games.web.starting import is_shared

NEW_NAME_WAIT = 5  # seconds; a browser that asks for a new name too soon remembers the "no"


def is_at_hand() -> bool:
    """Whether someone sits at this computer. With no screen, a text browser would take over."""
    chosen_or_screen = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    has_screen = chosen_or_screen or sys.platform in ("win32", "darwin")
    return sys.stdout.isatty() and has_screen and "SSH_CONNECTION" not in os.environ


def open_game(welcome: Welcome) -> None:
    """Open the front page where the browser has its cookie already, and else the host's link.

    That link signs nobody in until they have chosen who they are.
    """
    url = f"{welcome.url}/" if _note_address(welcome.url) else welcome.hosts_link
    wait = NEW_NAME_WAIT if is_shared() else 0
    # In a thread, since some browsers are waited for until they are closed.
    opening = threading.Timer(wait, webbrowser.open, [url or f"{welcome.url}/"])
    opening.daemon = True
    opening.start()


def _note_address(url: str) -> bool:
    """Return whether the last browser was opened with the same cookies: same host, same key."""
    note = Path(settings.DATA_DIR) / "last_opened.txt"
    cookies = f"{urlsplit(url).hostname} {fingerprint(settings.SECRET_KEY)[:6]}"
    with suppress(OSError):
        if note.exists() and note.read_text(errors="replace") == cookies:
            return True
        note.write_text(cookies)
    return False

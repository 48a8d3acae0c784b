"""How this site is started, for advice that its host can follow as it stands."""

import sys

from django.conf import settings


def command(words: str) -> str:
    """Return what the host types to run one of the site's commands."""
    if not settings.IN_CHECKOUT:
        return f"tenk {words}"
    python = r".venv\Scripts\python" if sys.platform == "win32" else ".venv/bin/python"
    return f"{python} manage.py {words}"


def serve_command(reach: str = "", *, port: int | None = None) -> str:
    """Return what starts the site. `reach` is "lan" or "share", which the Makefile knows too."""
    if settings.IN_CHECKOUT and sys.platform != "win32":
        return f"make {reach or 'run'}" + (f' ARGS="--port {port}"' if port else "")
    return command("serve" + (f" --{reach}" if reach else "") + (f" --port {port}" if port else ""))


def is_shared() -> bool:
    """Whether the site is behind a quick tunnel, whose address does not last."""
    return str(settings.PUBLIC_URL).endswith(".trycloudflare.com")


def is_at_home() -> bool:
    """Whether the site runs on somebody's own computer, and has printed a link for them."""
    return is_shared() or bool(settings.LAN_URL)

"""How this site is started, for advice that its host can follow as it stands."""

import sys

from django.conf import settings


def serve_command(reach: str = "", *, port: int | None = None) -> str:
    """`reach` is "lan" or "share", for which the Makefile has targets."""
    flags = (f" --{reach}" if reach else "") + (f" --port {port}" if port else "")
    if not sys.argv[0].endswith("manage.py"):
        return f"tenk serve{flags}"
    if sys.platform == "win32":
        return rf".venv\Scripts\python manage.py serve{flags}"
    return f"make {reach or 'run'}" + (f' ARGS="--port {port}"' if port else "")


def is_shared() -> bool:
    """Through a quick tunnel, whose address is gone for good once the site stops."""
    return str(settings.PUBLIC_URL).endswith(".trycloudflare.com")


def is_at_home() -> bool:
    """Started for friends on somebody's own computer, where it has printed a link for them."""
    return is_shared() or bool(settings.LAN_URL)

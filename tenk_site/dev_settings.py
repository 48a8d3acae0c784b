"""The settings of `make dev`: tracebacks in the browser, and static files from their sources."""

from tenk_site.settings import *  # noqa: F403
from tenk_site.settings import DATA_DIR, INSTALLED_APPS

DEBUG = True
INSTALLED_APPS = [*INSTALLED_APPS, "servestatic"]  # It asks for this under DEBUG.
STATIC_ROOT = DATA_DIR / "never-collected"  # A collected file would hide its source.

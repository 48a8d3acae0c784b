"""The site's own settings, made quick and kept away from anyone's real games."""

import atexit
import os
import shutil
import tempfile
from copy import deepcopy

if not os.environ.get("TENK_DATA_DIR"):
    os.environ["TENK_DATA_DIR"] = tempfile.mkdtemp(prefix="tenk-tests-")
    atexit.register(shutil.rmtree, os.environ["TENK_DATA_DIR"], ignore_errors=True)
os.environ.setdefault("TENK_RATE_LIMITS", "off")
os.environ.setdefault("TENK_REVIEW_UNASKED", "off")

from tenk_site.settings import *  # noqa: F403
from tenk_site.settings import LOGGING, MIDDLEWARE, STORAGES, TEMPLATES
from tests import undefined

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

LOGGING = deepcopy(LOGGING)
LOGGING.setdefault("filters", {})["undefined"] = {"()": undefined.FailedLookups}
LOGGING["loggers"]["django.template"] = {"filters": ["undefined"], "level": "DEBUG"}
TEMPLATES = deepcopy(TEMPLATES)
for engine in TEMPLATES:
    if engine["BACKEND"].endswith(".DjangoTemplates"):
        engine["OPTIONS"]["string_if_invalid"] = undefined.Blank()

# Only `serve` collects static files. Django's test client needs nothing but their names.
if not os.environ.get("TESTS_SERVE"):
    MIDDLEWARE = [name for name in MIDDLEWARE if not name.startswith("servestatic.")]
    STORAGES = STORAGES | {
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    }

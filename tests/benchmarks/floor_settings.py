from tenk_site.settings import *  # noqa: F403
from tenk_site.settings import REDIS_URL

ASGI_APPLICATION = "tests.benchmarks.floor.application"
if not REDIS_URL:
    CHANNEL_LAYERS = {"default": {"BACKEND": "tests.benchmarks.layer.LocalLayer"}}

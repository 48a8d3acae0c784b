from tenk_site.settings import *  # noqa: F403

ASGI_APPLICATION = "tests.benchmarks.floor.application"
CHANNEL_LAYERS = {"default": {"BACKEND": "tests.benchmarks.layer.LocalLayer"}}

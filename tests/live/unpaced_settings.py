"""Settings for a second process that leaves the bots to the first.

With no Redis between them, the pick of a bot that it had claimed would reach nobody.
"""

from tests.scripted_settings import *  # noqa: F403

ASGI_APPLICATION = "tenk_site.asgi.site"

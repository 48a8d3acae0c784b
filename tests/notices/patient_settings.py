"""A server that outwaits any test for a push service, so that a move behind it would never end."""

from tests.scripted_settings import *  # noqa: F403

PUSH_TIMEOUT = 3600

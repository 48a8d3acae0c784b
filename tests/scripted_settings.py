"""The test settings, with scripted dice and clock."""

from tests.settings import *  # noqa: F403

DICE = "tests.scripted"
CLOCK = "tests.scripted.now"

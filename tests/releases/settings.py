"""The settings of a real site, password hashers included, with scripted dice and a still clock."""

from tenk_site.settings import *  # noqa: F403

DICE = "tests.scripted"
CLOCK = "tests.releases.clock.now"

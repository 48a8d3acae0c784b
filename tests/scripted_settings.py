"""The test settings, with scripted dice and clock, and one more language."""

from tests.settings import *  # noqa: F403

DICE = "tests.scripted"
CLOCK = "tests.scripted.now"
# The pseudo-language, for a test that puts its catalogue there.
LANGUAGES = [*LANGUAGES, ("bg", "Псевдо")]  # noqa: F405
LOCALE_PATHS = [*LOCALE_PATHS, DATA_DIR / "locale"]  # noqa: F405

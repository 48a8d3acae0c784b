from tests.settings import *  # noqa: F403

MOST_CONNECTIONS = 10

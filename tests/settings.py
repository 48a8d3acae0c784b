from tenk_site.settings import *  # noqa: F403

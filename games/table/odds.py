"""This process's library of solved rules."""

from functools import cache

from django.conf import settings

from games.strategy.library import Library


@cache
def library() -> Library:
    return Library(settings.DATA_DIR / "tables")

"""Who is reading: the language of the words, and the locale of the numbers and dates."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from babel import Locale, UnknownLocaleError
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils import translation

P = ParamSpec("P")
Words = TypeVar("Words")

# Babel never unloads a language, so a request can make it load only those that Django knows too.
_LANGUAGES = {code.split("-")[0] for code in LANG_INFO}

current_locale = ContextVar("locale", default="en")


@dataclass(frozen=True, slots=True)
class Reader:
    language: str  # one of the site's, such as "es"
    locale: str  # any of CLDR's, such as "es_419"

    @classmethod
    def of(cls, request: HttpRequest) -> "Reader":
        """The locale is the browser's first, translated or not, unless another is picked."""
        first = request.headers.get("Accept-Language", "").split(",")[0].split(";")[0]
        asked = first.strip().lower()[:20]
        picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if picked in dict(settings.LANGUAGES) and picked not in (asked, asked.split("-")[0]):
            asked = picked
        return cls(translation.get_language_from_request(request), _locale_for(asked))

    @classmethod
    def now(cls) -> "Reader":
        """Return whoever is being written for."""
        return cls(str(translation.get_language()), current_locale.get())

    @property
    def locale_of_words(self) -> str:
        """The locale for months and plurals, which must be in the language of the page."""
        own = _locale_for(self.language)
        return self.locale if self.locale.split("_")[0] == own.split("_")[0] else own

    def activate(self) -> None:
        """Write for this reader from now on, in this request or socket."""
        translation.activate(self.language)
        current_locale.set(self.locale)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Write for this reader within the block."""
        token = current_locale.set(self.locale)
        try:
            with translation.override(self.language):
                yield
        finally:
            current_locale.reset(token)


def worded_once(word: Callable[P, Words]) -> Callable[P, Words]:
    """Cache what a function says, for each reader."""

    @lru_cache(maxsize=4096)
    def cached(_reader: Reader, *args: Any, **options: Any) -> Words:
        return word(*args, **options)

    return wraps(word)(lambda *args, **options: cached(Reader.now(), *args, **options))


@lru_cache(maxsize=256)
def _locale_for(tag: str) -> str:
    """Turn a tag such as "de-ch" into the nearest of CLDR's locales."""
    if (language := tag.split("-")[0]) in _LANGUAGES:
        for code in (tag, language):
            with suppress(ValueError, UnknownLocaleError):
                return str(Locale.parse(code, sep="-"))
    return "en"

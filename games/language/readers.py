"""How someone reads: their language, and the mark that they group thousands with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.http import HttpRequest
from django.utils import translation

from games.language.numbers import separated_by, separator, separator_of

P = ParamSpec("P")
Words = TypeVar("Words")


@dataclass(frozen=True, slots=True)
class Reader:
    language: str
    separator: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Reader":
        return cls(translation.get_language_from_request(request), separator_of(request))

    @classmethod
    def now(cls) -> "Reader":
        """Whoever is being written for."""
        return cls(str(translation.get_language()), separator.get())

    @contextmanager
    def reading(self) -> Iterator[None]:
        with translation.override(self.language), separated_by(self.separator):
            yield


def worded_once(word: Callable[P, Words]) -> Callable[P, Words]:
    """Keep what a function says for each reader, where every move would have it said again."""

    @lru_cache(maxsize=4096)
    def kept(_reader: Reader, *args: Any, **options: Any) -> Words:
        return word(*args, **options)

    return wraps(word)(lambda *args, **options: kept(Reader.now(), *args, **options))

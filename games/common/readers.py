"""How someone reads: their language, and the mark that they group thousands with."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils import translation

from games.common.numbers import separated_by, separator_of


@dataclass(frozen=True, slots=True)
class Reader:
    language: str
    separator: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Reader":
        return cls(translation.get_language_from_request(request), separator_of(request))

    @contextmanager
    def reading(self) -> Iterator[None]:
        with translation.override(self.language), separated_by(self.separator):
            yield

"""The table is drawn at every move, so it alone uses Jinja2, which is several times quicker."""

import re
from collections.abc import Iterator
from functools import cache

from django.template import engines
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, TOKEN_LPAREN, TOKEN_RPAREN, TOKEN_STRING, Token, TokenStream

from games.language.numbers import number
from games.language.text import sentence
from games.web.tags import dice, when, who


def draw(template: str, **values: object) -> SafeString:
    return SafeString(_environment(get_language()).get_template(template).render(values))


class _Inlined(Extension):
    """Each included template is pasted in as it is compiled, which saves a third of the drawing."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        def included(tag: re.Match[str]) -> str:
            assert self.environment.loader
            return self.preprocess(
                self.environment.loader.get_source(self.environment, tag[1])[0], name
            )

        return re.sub(r'{% include "(.+?)" %}', included, source)


class _Unindented(Extension):
    """The indentation would be a third of every push."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == TOKEN_DATA
            yield token._replace(value=re.sub(r"\s+", " ", token.value)) if is_text else token


class _Translated(Extension):
    """`_("text")` is translated as the template is compiled, which is once for each language."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        while stream:
            if stream.skip_if("name:_"):
                stream.expect(TOKEN_LPAREN)
                text = stream.expect(TOKEN_STRING)
                stream.expect(TOKEN_RPAREN)
                yield text._replace(value=gettext(text.value))
            else:
                yield next(stream)


@cache
def _environment(_language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(engines["django"].dirs),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        extensions=[_Inlined, _Unindented, _Translated],
    )
    environment.filters |= {
        "dice": dice,
        "points": number,
        "sentence": sentence,
        "when": when,
        "who": who,
    }
    return environment

"""Drawing the table. Its templates are Jinja2, which is quicker than Django's engine."""

import re
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import Environment, StrictUndefined

from games.language.numbers import number
from games.language.text import named, sentence
from games.web.tags import dice, short_name, when


def draw(template: str, **values: object) -> SafeString:
    """Render a template without its indentation, which would be a third of every push."""
    return SafeString(re.sub(r"\n\s*", " ", render_to_string(template, values, using="jinja2")))


def environment(**options: Any) -> Environment:
    """Make the environment that the setting `TEMPLATES` names."""
    options["undefined"] = StrictUndefined
    jinja = Environment(**options, extensions=["jinja2.ext.i18n"])
    jinja.install_gettext_translations(translation)  # type: ignore[attr-defined]
    jinja.filters.update(dice=dice, points=number, sentence=sentence, when=when, who=named)
    jinja.filters.update(short_name=short_name)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return jinja

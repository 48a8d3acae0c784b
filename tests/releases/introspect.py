"""Print a release's surface. This runs inside that release, and is told the fields of its pages."""

import inspect
import json
import pkgutil
import re
import sys
from contextlib import suppress
from pathlib import Path

import django
from django.core.management import BaseCommand, get_commands, load_command_class
from django.forms import BaseForm
from django.urls import URLResolver, get_resolver, resolve


def routes(seen):
    found = {route: set() for route in _routes(get_resolver().url_patterns)}
    found |= {f"/{route}": set() for route in re.findall(r'path\("(ws/.*?)"', _code())}
    for path, name in seen:
        found[_plain(resolve(path).route)].add(name)
    # Names that the source has, and that no form of the night's pages sent.
    found["(elsewhere)"] = _field_names().difference(*found.values())
    return {route: names - {"csrfmiddlewaretoken"} for route, names in found.items()}


def commands():
    """The site's own with their arguments, and those of Django's that the docs send hosts to."""
    common, named = _arguments(BaseCommand()), re.findall(r"`tenk (\w+)", _read("docs/*.md"))
    return {name: set() for name in named} | {
        name: _arguments(load_command_class(app, name)) - common
        for name, app in get_commands().items()
        if app.startswith("games")
    }


def variables():
    in_code = re.findall(r'(?:_read|environ\.get|getenv)\("([A-Z_]+)"', _code())
    in_docs = re.findall(r"^\| `([A-Z_]+)` \|", _read("docs/hosting.md"), re.MULTILINE)
    return {name: set() for name in in_code + in_docs if not name.startswith("PYTHON")}


def calls():
    """What the docs import or call, wherever the two packages have something of that name."""
    docs, found = _read("docs/*.md"), {}
    names = re.findall(r"\w+", " ".join(re.findall(r"from games\.\w+ import (.*)", docs)))
    for call in re.findall(r"(?:`|>>> )([\w.]+\(.*?)(?:`|$)", docs, re.MULTILINE):
        name = re.sub(r"\(.*?\)(?=\.)|\(.*", "", call)
        # A row that begins with a dot is another method of the class in the row above.
        names.append(names[-1].rpartition(".")[0] + name if name.startswith(".") else name)
    for name in names:
        for package in ("games.rules", "games.strategy"):
            with suppress(ImportError, AttributeError):
                if not inspect.ismodule(pkgutil.resolve_name(f"{package}.{name}")):
                    found[f"{package}.{name}"] = set()
    return found


def _routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver) and entry.app_name != "admin":
            yield from _routes(entry.url_patterns, route)
        else:
            yield _plain(route)


def _plain(route):
    return "/" + re.sub(r"<\w+:", "<", route)


def _field_names():
    control = r'<(?:input|select|textarea|button)\b[^>]*\bname="(\w+)"'
    query = r'request\.GET(?:\.get\(|\[)"(\w+)"|"(\w+)" (?:not )?in request\.GET'
    return {
        *re.findall(control, _read("templates/**/*.html")),
        *map("".join, re.findall(query, _code())),
        *_declared_fields(BaseForm),
    }


def _declared_fields(form):
    if form.__module__.startswith("games.") and form.__module__ != "games.admin":
        yield from form.base_fields
    for subclass in form.__subclasses__():
        yield from _declared_fields(subclass)


def _arguments(command):
    actions = command.create_parser("tenk", "")._actions
    return {name for one in actions for name in one.option_strings or [one.metavar or one.dest]}


def _code():
    return _read("games/**/*.py") + _read("tenk_site/**/*.py")


def _read(pattern):
    return "\n".join(path.read_text("utf-8") for path in sorted(Path().glob(pattern)))


if __name__ == "__main__":
    django.setup()
    for heading, found in {
        "Routes, each with the fields that pages send to it": routes(json.load(sys.stdin)),
        "Commands, each with its arguments": commands(),
        "Environment variables": variables(),
        "Python": calls(),
    }.items():
        print("#", heading)
        for name, parts in sorted(found.items()):
            print(name, *sorted(parts))

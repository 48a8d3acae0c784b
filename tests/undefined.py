"""Notes each variable that one of our templates asks for and was not given.

Django shows nothing in its place, and `{% if %}` swallows exceptions. So the notes go to a file,
which a test shares with its servers, and `conftest.py` fails the test that leaves any.
"""

import logging
import os
import traceback
from pathlib import Path

from django.template import Node

TEMPLATES = Path(__file__).resolve().parent.parent / "templates"
NOTES = "UNDEFINED_VARIABLES_FILE"  # the environment variable that names the file


class FailedLookups(logging.Filter):
    """For the logger `django.template`, which hears of each. None goes on to be printed."""

    def filter(self, record):
        if record.levelno > logging.DEBUG:
            return True
        _note(record.args[0])
        return False


class Blank(str):
    """For `string_if_invalid`: `{% blocktranslate %}` logs nothing, but formats this."""

    def __contains__(self, placeholder):
        return True

    def __mod__(self, name):
        _note(name)
        return ""


def check():
    notes = take_notes()
    assert not notes, "\n".join(notes)


def take_notes():
    """Those made since the last call."""
    path = Path(os.environ[NOTES])
    notes = sorted(set(path.read_text().splitlines()))
    path.write_text("")
    return notes


def _note(name):
    # Django's log names only the outermost template, so find the tag that is being rendered.
    selves = (frame.f_locals.get("self") for frame, _line in traceback.walk_stack(None))
    node = next((one for one in selves if issubclass(type(one), Node)), None)
    if not node or NOTES not in os.environ:
        return
    origin = node.origin
    if Path(origin.name).is_relative_to(TEMPLATES):
        with Path(os.environ[NOTES]).open("a") as notes:
            print(f"{origin.template_name}:{node.token.lineno}: {name} is undefined", file=notes)

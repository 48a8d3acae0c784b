"""Score sheets as CSV, a line for each turn."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.history.presenters.sheet import Roll, entries, outcome_name
from games.history.selectors.timeline import Timeline

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads accents as two letters each.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_A_VALUE = re.compile(rf"true|false|({_MONTHS})[a-z]*\W*\d[\d\W]*", re.IGNORECASE)
# Where the comma is the decimal point, Excel starts a new cell at a semicolon.
_A_LATER_FORMULA = re.compile(r";(?=[\s\"]*[=+\-@])")


def csv_heading() -> str:
    columns = [_("Turn"), _("Round"), _("Player"), _("Outcome"), _("Points"), _("Lost"), _("Score")]
    return _BYTE_ORDER_MARK + _lines([[*columns, _("Rolls"), _("Note"), _("Date"), _("Game")]])


def csv_turns(timeline: Timeline) -> str:
    game = timeline.game
    return _lines(
        [
            *(number, entry.round, as_text(str(entry.seat))),
            *(outcome_name(turn), turn.points, turn.lost, turn.score),
            *(" ".join(map(_roll, entry.rolls)), entry.played_for),
            *(game.started.date(), game.get_absolute_url()),
        ]
        for number, entry in enumerate(entries(timeline), 1)
        if (turn := entry.ended)
    )


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date."""
    name = _A_LATER_FORMULA.sub(";'", name)
    plain = name[0].isalpha() or unicodedata.category(name[0]) == "So"  # such as an emoji
    return name if plain and not _A_VALUE.fullmatch(name) else f"'{name}"


def _roll(roll: Roll) -> str:
    dice, keep = ("".join(map(str, faces)) for faces in (roll.dice, roll.keep))
    return f"[{dice} > {keep}]" if keep else f"[{dice}]"


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()

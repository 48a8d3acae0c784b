"""One old result, as it is typed: a date, names and scores."""

from datetime import tzinfo
from itertools import zip_longest

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.book.imports.cells import order_of, read_date, read_score
from games.book.imports.found import Found, Results
from games.models import Seat
from games.names import tidy
from games.rooms.forms.fields import IdField
from games.rules.state import MOST_PLAYERS
from games.web.refusals import Malformed

FEWEST_ROWS = 4


class UndoForm(forms.Form):
    batch = IdField(gettext_lazy("Say which import."))


def result_rows(post: QueryDict, seats: list[Seat]) -> list[tuple[str, str, bool]]:
    """Return each row's name and score, as typed or as suggested, and whether it is in sight."""
    rows = _typed(post) or [(seat.name, "") for seat in seats]
    shown = max(
        FEWEST_ROWS, 1 + max((at + 1 for at, row in enumerate(rows) if any(row)), default=0)
    )
    rows += [("", "")] * MOST_PLAYERS
    return [(name, score, at < shown) for at, (name, score) in enumerate(rows[:MOST_PLAYERS])]


def read_result(post: QueryDict, zone: tzinfo) -> Found:
    """Read the form. A name with no score did not play."""
    text = tidy(post.get("date", ""))
    if not (day := read_date(text, first=order_of([text], ""))):
        raise Malformed(_("Give the date of the game."))
    scores = [(name, read_score(score)) for name, score in _typed(post) if score]
    return Results(zone).make(day, scores, tidy(post.get("winner", "")))


def _typed(post: QueryDict) -> list[tuple[str, str]]:
    pairs = zip_longest(post.getlist("name"), post.getlist("score"), fillvalue="")
    return [(tidy(name), tidy(score)) for name, score in pairs]

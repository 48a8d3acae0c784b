"""Score sheets as CSV, a line for each turn."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from django.utils.translation import gettext as _

from games.common.text import as_plain_text
from games.history.presenters.history import present_result
from games.history.presenters.sheet import Roll, entries, outcome_name
from games.history.presenters.spreadsheet import as_text
from games.history.selectors.timeline import Timeline

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads accents as two letters each.


@dataclass(frozen=True)
class CsvStyle:
    """What differs from one reader's file to another's."""

    site: str  # the address that links begin with
    zone: tzinfo
    separator: str


def csv_heading(style: CsvStyle) -> str:
    columns = [
        *(_("Turn"), _("Round"), _("Player"), _("Outcome"), _("Points"), _("Lost"), _("Score")),
        *(_("Rolls"), _("Note"), _("Date"), _("Game"), _("Carried"), _("Result")),
    ]
    return _BYTE_ORDER_MARK + _lines([columns], style)


def csv_turns(timeline: Timeline, style: CsvStyle) -> str:
    """A finished game's last line says how it ended."""
    game, last = timeline.game, timeline.state.turns
    day, link = game.started.astimezone(style.zone).date(), style.site + game.get_absolute_url()
    result = as_text(_result(timeline), style.separator) if timeline.state.over else ""
    rows = (
        [
            *(number, entry.round, as_text(str(entry.player), style.separator)),
            *(outcome_name(turn), turn.points, turn.lost, turn.score),
            *(" ".join(map(_roll, entry.rolls)), entry.played_for, day, link),
            *(entry.carried, result if number == last else ""),
        ]
        for number, entry in enumerate(entries(timeline), 1)
        if (turn := entry.ended)
    )
    return _lines(rows, style)


def _result(timeline: Timeline) -> str:
    result = present_result(timeline.game, timeline.state, timeline.busted)
    sentences = [_("%(turn)s.") % {"turn": result.headline}, *result.ending]
    return as_plain_text(" ".join(sentences))


def _roll(roll: Roll) -> str:
    dice, keep = ("".join(map(str, faces)) for faces in (roll.dice, roll.keep))
    return f"[{dice} > {keep}]" if keep else f"[{dice}]"


def _lines(rows: Iterable[Sequence[object]], style: CsvStyle) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=style.separator).writerows(rows)
    return text.getvalue()

"""Score sheets as CSV, a line for each turn. Programs read them, so they are never translated."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import tzinfo

from django.utils import translation

from games.history.csv.cells import as_text
from games.language.text import as_plain_text
from games.models import Game
from games.rooms.house_rules.presenters.words import rules_name
from games.rules.state import EndedTurn
from games.table.presenters.ending import beyond_the_scores, result_headline
from games.table.presenters.sheet import Roll, entries, outcome_names
from games.table.presenters.words import with_full_stop
from games.table.timeline import Timeline

COLUMNS = (
    *("Turn", "Round", "Player", "Outcome", "Points", "Lost", "Score", "Rolls", "Note", "Date"),
    *("Game", "Carried", "Result", "Head start", "Bumped", "Room", "Rules", "Counts", "Team"),
)
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads accents as two letters each.


@dataclass(frozen=True)
class CsvStyle:
    """What differs from one reader's file to another's."""

    site: str  # the address that links begin with
    zone: tzinfo
    separator: str
    names_room: bool = True


def csv_heading(style: CsvStyle) -> str:
    return BYTE_ORDER_MARK + written([COLUMNS], style.separator)


def csv_turns(games: Iterable[Game], style: CsvStyle) -> str:
    with translation.override(None):
        return "".join(written(_lines(game, style), style.separator) for game in games)


def written(lines: Iterable[Iterable[object]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(lines)
    return text.getvalue()


def _lines(game: Game, style: CsvStyle) -> Iterator[tuple[object, ...]]:
    """Yield the cells for each turn. A finished game's last line says how it ended."""
    sep, day = style.separator, game.started.astimezone(style.zone).date()
    link, outcomes = style.site + game.get_absolute_url(), outcome_names(game.ruleset)
    turns = [(entry, entry.ended) for entry in entries(Timeline(game)) if entry.ended]
    names = game.room.name if style.names_room else "", rules_name(game.ruleset, game.rules_name)
    about = *(as_text(name, sep) for name in names), "yes" if game.counts else "no"
    busted = {turn.player for _entry, turn in turns if turn.outcome == "bust"}
    for number, (entry, turn) in enumerate(turns, 1):
        result = _result(game, busted) if game.state.over and number == len(turns) else ""
        side = game.sides[turn.player]
        yield (
            *(number, entry.round, as_text(str(entry.player), sep), outcomes[turn.outcome]),
            *(turn.points, turn.lost, turn.score, " ".join(map(_roll, entry.rolls))),
            *(entry.played_for, day, link, entry.carried, as_text(result, sep)),
            *(dict(game.head_starts).get(side, 0), as_text(_bumped(game, turn), sep)),
            *(*about, "" if side is entry.player else as_text(str(side), sep)),
        )


def _result(game: Game, busted: set[int]) -> str:
    sentences = [with_full_stop(result_headline(game)), *beyond_the_scores(game, busted)]
    return as_plain_text(" ".join(sentences))


def _bumped(game: Game, turn: EndedTurn) -> str:
    """Write whom a turn bumped, as in "Ada [800 > 500] Bo [500 > 200]"."""
    return " ".join(f"{game.sides[one.player]} [{one.before} > {one.after}]" for one in turn.bumps)


def _roll(roll: Roll) -> str:
    """Write a roll and what was kept from it, as in "[111234 > 111]"."""
    dice, keep = ("".join(map(str, faces)) for faces in (roll.dice, roll.keep))
    return f"[{dice} > {keep}]" if keep else f"[{dice}]"

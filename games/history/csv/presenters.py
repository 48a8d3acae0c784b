"""Score sheets as CSV, a line for each turn. Programs read them, so they are never translated."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import tzinfo

from django.utils import translation

from games.history.csv.cells import as_text
from games.history.presenters.commentary import PLAYED_FOR
from games.history.presenters.sheet import outcome_names
from games.history.selectors.exports import MadeMove, PlayedTurn
from games.history.selectors.reviews import own_maker
from games.language.text import as_plain_text
from games.models import Game
from games.table.presenters.ending import beyond_the_scores, result_headline
from games.table.presenters.words import with_full_stop

COLUMNS = (
    *("Turn", "Round", "Player", "Outcome", "Points", "Lost", "Score", "Rolls", "Note", "Date"),
    *("Game", "Carried", "Result", "Head start", "Bumped"),
)
_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads accents as two letters each.


@dataclass(frozen=True)
class CsvStyle:
    """What differs from one reader's file to another's."""

    site: str  # the address that links begin with
    zone: tzinfo
    separator: str


def csv_heading(style: CsvStyle) -> str:
    return _BYTE_ORDER_MARK + _written([COLUMNS], style)


def csv_turns(games: Iterable[tuple[Game, list[PlayedTurn]]], style: CsvStyle) -> str:
    with translation.override(None):
        return "".join(_written(_lines(game, turns, style), style) for game, turns in games)


def _written(lines: Iterable[Iterable[object]], style: CsvStyle) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=style.separator).writerows(lines)
    return text.getvalue()


def _lines(game: Game, turns: list[PlayedTurn], style: CsvStyle) -> Iterator[tuple[object, ...]]:
    """Yield the cells for each turn. A finished game's last line says how it ended."""
    sep, day = style.separator, game.started.astimezone(style.zone).date()
    link, words = style.site + game.get_absolute_url(), outcome_names(game.ruleset) | PLAYED_FOR
    names = [as_text(str(player), sep) for player in game.lineup]
    makers = [own_maker(player) for player in game.lineup]
    result = as_text(_result(game, turns), sep) if game.state.over else ""
    starts = {player.index: points for player, points in game.head_starts}
    round_, before, banked = 0, len(names), 0
    for number, ((player, outcome, points, lost, score, bumps), moves) in enumerate(turns, 1):
        round_ += player <= before
        others = [by for move, by in moves if by != makers[player] and move["do"] != "leave"]
        note = words[others[-1]] if others else ""
        carried = banked if moves[0][0]["do"] == "piggyback" else 0
        bumped = as_text(_bumped(game, bumps), sep) if bumps else ""
        turn = number, round_, names[player], words[outcome], points, lost, score, _rolls(moves)
        ending = result if number == len(turns) else ""
        yield *turn, note, day, link, carried, ending, starts.get(player, 0), bumped
        before, banked = player, points


def _result(game: Game, turns: list[PlayedTurn]) -> str:
    busted = {turn[0] for turn, _moves in turns if turn[1] == "bust"}
    sentences = [with_full_stop(result_headline(game)), *beyond_the_scores(game, busted)]
    return as_plain_text(" ".join(sentences))


def _bumped(game: Game, bumps: list[list[int]]) -> str:
    """Write whom a turn bumped, as in "Ada [800 > 500] Bo [500 > 200]"."""
    return " ".join(f"{game.lineup[who]} [{before} > {after}]" for who, before, after in bumps)


def _rolls(moves: list[MadeMove]) -> str:
    """Write a turn's rolls, as in "[111234 > 111] [246]". A move keeps from the roll before."""
    text = ""
    for move, _by in moves:
        if "keep" in move:
            text += " > " + "".join(map(str, move["keep"]))
        if "dice" in move:
            text += "] [" + "".join(map(str, move["dice"]))
    return f"{text[2:]}]" if text else ""

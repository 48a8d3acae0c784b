"""Games as plain rows, for files of thousands. No move is played again, or made into a model."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from games.models import Game, Move, Turn

WrittenMove = tuple[str, str, str]  # its JSON, who made it, and when: "2020-05-01 23:30:00…" in UTC
MadeMove = tuple[dict[str, Any], str]  # as in a record, and who made it
# The player's index, then outcome, points, lost, score and bumps, as in `Turn`.
TurnRow = tuple[int, str, int, int, int, list[list[int]] | None]
PlayedTurn = tuple[TurnRow, list[MadeMove]]


def written_moves(games: Sequence[Game]) -> Iterator[tuple[Game, list[WrittenMove]]]:
    moves = _by_game(Move.objects.filter(game__in=games), _text("data"), "by", _text("at"))
    return ((game, moves[game.pk][: game.move_count]) for game in games)


def turns_with_moves(games: Sequence[Game]) -> Iterator[tuple[Game, list[PlayedTurn]]]:
    """The turns that have ended."""
    moves = _by_game(Move.objects.filter(game__in=games), _text("data"), "by")
    columns = "player__index", "outcome", "points", "lost", "score", "bumps"
    turns = _by_game(Turn.objects.filter(game__in=games), *columns)
    for game in games:
        rows = moves[game.pk][: game.move_count]
        data = json.loads(f"[{','.join([text for text, _by in rows])}]")
        made = list(zip(data, [by for _text, by in rows], strict=True))
        yield game, _share_out(made, turns[game.pk][: game.snapshot["turns"]])


def _share_out(moves: list[MadeMove], turns: list[TurnRow]) -> list[PlayedTurn]:
    """Give each turn its moves. Comings and goings belong to none, unless the mover left."""
    left = {player for player, outcome, *_points in turns if outcome == "leave"}
    played: list[PlayedTurn] = []
    coming, cut_by = iter(turns), ""
    for made in moves:
        move = made[0]
        do = move["do"]
        if do in ("join", "close", "end") or (do == "leave" and move["player"] not in left):
            continue
        if not ("keep" in move or do in ("call", "pass", cut_by)):
            if not (turn := next(coming, None)):
                break
            played.append((turn, []))
            cut_by = turn[1]  # The outcomes "skip" and "leave" are named as their moves are.
        if do == cut_by:
            cut_by = ""
        played[-1][1].append(made)
    return played


def _text(column: str) -> Cast:
    return Cast(column, TextField())


def _by_game(rows: QuerySet[Move] | QuerySet[Turn], *columns: str | Cast) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for row in rows.order_by("game", "number").values_list("game", *columns):
        found[row[0]].append(row[1:])
    return found

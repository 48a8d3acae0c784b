"""A game as its record: the file that `replay` reads."""

import json
from collections.abc import Iterator
from typing import Any

from django.utils import translation

from games.models import Game
from games.rules.record import FORMAT
from games.rules.ruleset import write_rules
from games.table.timeline import Timeline

_json = json.JSONEncoder(ensure_ascii=False).encode


def revealed_seed(game: Game) -> str | None:
    """Return the seed once the game is over for good. One with real dice can be reopened."""
    return game.seed if game.finished and game.has_seed and not game.day_is_open else None


def _heading(game: Game, room_name: str) -> dict[str, Any]:
    record = {
        "format": FORMAT,
        "id": game.public_id,
        "started": game.started.isoformat(timespec="seconds"),
        "finished": game.finished and game.finished.isoformat(timespec="seconds"),
        "rules": write_rules(game.ruleset),
        "players": [str(player) for player in game.sides[: game.founders]],
        "real_dice": game.real_dice,
        "hints": game.hints,
        "roll_off": game.roll_off,
        "counts": game.counts,
    }
    bots = [player.seat.bot for player in game.lineup if not player.struck]
    where_known = {
        "scheme": game.seed and game.scheme,
        "seed_hash": game.seed and game.seed_hash,
        "seed": revealed_seed(game),
        "day": game.day and game.day.isoformat(),
        "starts": game.starts,
        "room": room_name,
        "rules_name": game.rules_name,
        "origin": game.origin,
        "teams": game.has_teams and [list(map(str, side.members)) for side in game.sides],
        "match": game.match and {"number": game.match.pk, "wins": game.match.wins},
        "bots": any(bots) and bots,
        "corrections": _corrections(game),
    }
    return record | {key: value for key, value in where_known.items() if value}


def _corrections(game: Game) -> list[dict[str, Any]]:
    """List who changed what. A turn is numbered as in the CSV."""
    steps = Timeline(game).steps if game.corrected else []
    return [
        {
            "turn": steps[one.move - 1].after.turns,
            "was": one.was,
            "points": one.points,
            "by": one.seat and str(one.seat),
            "at": one.at.isoformat(timespec="seconds"),
        }
        for one in game.corrected
        if one.move <= game.move_count
    ]


def record_text(game: Game, room_name: str, **more: object) -> str:
    """Write the record as JSON, with a line for each move so that a person can read it too."""
    with translation.override(None):  # "Former player" is the same in every language's file.
        keys = _heading(game, room_name) | more
        heading = "".join(f'  "{key}": {_json(value)},\n' for key, value in keys.items())
        moves = ",\n".join(f"    {_json(move)}" for move in _moves(game))
    return f'{{\n{heading}  "moves": [\n{moves}\n  ]\n}}\n'


def _moves(game: Game) -> Iterator[dict[str, Any]]:
    newcomers = iter(game.sides[game.founders :])
    for move in game.record:
        name = {"name": str(next(newcomers))} if move.data["do"] == "join" else {}
        member = {"member": move.member} if game.has_teams else {}
        yield (
            move.data | name | member | {"by": move.by, "at": move.at.isoformat(timespec="seconds")}
        )

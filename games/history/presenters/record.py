"""A game as its record: the file that `replay` reads."""

import json
from collections.abc import Iterator
from typing import Any

from django.utils import translation

from games.models import Game
from games.rules.record import FORMAT
from games.rules.ruleset import write_rules

_json = json.JSONEncoder(ensure_ascii=False).encode


def revealed_seed(game: Game) -> str | None:
    """Return the seed once the game is over for good. One with real dice can be reopened."""
    return game.seed if game.finished and not game.real_dice and not game.day_is_open else None


def _heading(game: Game) -> dict[str, Any]:
    record = {
        "format": FORMAT,
        "id": game.public_id,
        "started": game.started.isoformat(timespec="seconds"),
        "finished": game.finished and game.finished.isoformat(timespec="seconds"),
        "rules": write_rules(game.ruleset),
        "players": [str(player) for player in game.lineup[: game.founders]],
        "real_dice": game.real_dice,
        "hints": game.hints,
        "roll_off": game.roll_off,
        "scheme": game.scheme,
        "seed_hash": game.seed_hash,
    }
    if game.day:
        record["day"] = game.day.isoformat()
    if game.starts:
        record["starts"] = game.starts
    if seed := revealed_seed(game):
        record["seed"] = seed
    return record


def record_text(game: Game) -> str:
    """Write the record as JSON, with a line for each move so that a person can read it too."""
    with translation.override(None):  # "Former player" is the same in every language's file.
        heading = "".join(f'  "{key}": {_json(value)},\n' for key, value in _heading(game).items())
        moves = ",\n".join(f"    {_json(move)}" for move in _moves(game))
    return f'{{\n{heading}  "moves": [\n{moves}\n  ]\n}}\n'


def _moves(game: Game) -> Iterator[dict[str, Any]]:
    newcomers = iter(game.lineup[game.founders :])
    for move in game.record:
        name = {"name": str(next(newcomers))} if move.data["do"] == "join" else {}
        yield move.data | name | {"by": move.by, "at": move.at.isoformat(timespec="seconds")}

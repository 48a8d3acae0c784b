"""A game as its record: the file that `replay` reads."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from games.models import Game, Move
from games.rules.record import FORMAT
from games.rules.ruleset import write_rules


def revealed_seed(game: Game) -> str | None:
    """Only once the game is over for good. One with real dice can be reopened."""
    return game.seed if game.finished and not game.real_dice else None


def present_record(game: Game, moves: Sequence[Move]) -> dict[str, Any]:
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
    if seed := revealed_seed(game):
        record["seed"] = seed
    return record | {"moves": list(_moves(game, moves))}


def record_text(game: Game, moves: Sequence[Move]) -> str:
    """A line for each move, so that a person can read it too."""
    record = present_record(game, moves)
    written = ",\n".join(f"    {_json(move)}" for move in record.pop("moves"))
    heading = "".join(f"  {_json(key)}: {_json(value)},\n" for key, value in record.items())
    return f'{{\n{heading}  "moves": [\n{written}\n  ]\n}}\n'


def _moves(game: Game, moves: Sequence[Move]) -> Iterator[dict[str, Any]]:
    newcomers = iter(game.lineup[game.founders :])
    for move in moves:
        name = {"name": str(next(newcomers))} if move.data["do"] == "join" else {}
        yield move.data | name | {"by": move.by, "at": move.at.isoformat(timespec="seconds")}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

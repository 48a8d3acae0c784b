"""A move, and its form in a record."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from games.rules.reasons import IllegalMove, Why
from games.rules.scoring import DICE, FACES, Faces

Do = Literal[
    "roll", "bank", "piggyback", "call", "pass", "skip", "leave", "join", "enter", "close", "end"
]


@dataclass(frozen=True)
class Move:
    do: Do
    keep: Faces = ()  # roll, bank
    dice: Faces = ()  # roll, piggyback, call: what was then rolled
    points: int = 0  # enter
    player: int = 0  # leave


def read_move(data: object) -> Move:
    """Read a record's move. Keys that the move has no use for are ignored."""
    if not isinstance(data, dict) or data.get("do") not in get_args(Do):
        raise IllegalMove(Why.UNKNOWN_MOVE, moves=", ".join(get_args(Do)))
    do = data["do"]
    return Move(
        do,
        keep=_faces(data, "keep") if do in ("roll", "bank") else (),
        dice=_faces(data, "dice") if do in ("roll", "piggyback", "call") else (),
        points=_number(data, "points") if do == "enter" else 0,
        player=_number(data, "player") if do == "leave" else 0,
    )


def write_move(move: Move) -> dict[str, Any]:
    data: dict[str, Any] = {"do": move.do}
    if move.keep:
        data["keep"] = list(move.keep)
    if move.dice:
        data["dice"] = list(move.dice)
    if move.do == "enter":
        data["points"] = move.points
    if move.do == "leave":
        data["player"] = move.player
    return data


def _faces(data: dict[str, object], field: str) -> Faces:
    faces = data.get(field, [])
    if (
        not isinstance(faces, list)
        or len(faces) > DICE
        or not all(type(face) is int and face in FACES for face in faces)
    ):
        raise IllegalMove(Why.FACES_FIELD, field=field)
    return tuple(faces)


def _number(data: dict[str, object], field: str) -> int:
    number = data.get(field)
    if type(number) is not int:
        raise IllegalMove(Why.NUMBER_FIELD, field=field)
    return number

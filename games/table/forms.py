"""A move as a browser sends it. A form's post and a socket's message are read alike."""

from collections.abc import Mapping
from typing import Any, TypedDict, get_args

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.rules.reasons import IllegalMove, Why
from games.rules.scoring import DICE, FACES, Faces
from games.table.services.play import Ask
from games.web.fields import read_points
from games.web.refusals import Malformed, reason

ASKS = get_args(Ask)
LARGEST_VERSION = 2**31 - 2


class Asked(TypedDict):
    do: Ask
    version: int
    keep: Faces
    points: int
    sure: bool


def read_posted_move(post: QueryDict) -> Asked:
    return read_sent_move(post.dict() | {"keep": post.getlist("keep")})


def read_sent_move(data: Mapping[str, Any]) -> Asked:
    do, version, keep = data.get("do", ""), _whole(data.get("version")), data.get("keep", [])
    if do not in ASKS:
        raise Malformed(reason(IllegalMove(Why.UNKNOWN_MOVE, moves=", ".join(ASKS))))
    if version is None or not 0 <= version <= LARGEST_VERSION:
        # Translators: For programs. Leave the quoted words in English.
        raise Malformed(_("A move must say which “version” of the table it was made at."))
    if "dice" in data:
        raise Malformed(_("The server rolls the dice. A move cannot bring its own."))
    if "points" in data and do != "enter":
        raise Malformed(_("The server counts the points. A move cannot bring its own."))
    faces = [_whole(face) or 0 for face in keep] if isinstance(keep, list) else [0]
    if len(faces) > DICE or any(face not in FACES for face in faces):
        raise Malformed(reason(IllegalMove(Why.FACES_FIELD, field="keep")))
    try:
        points = read_points(str(data.get("points", ""))) if do == "enter" else 0
    except ValidationError as error:
        raise Malformed(error.messages[0]) from error
    # A sender that has no `sure` field cannot be asked, and is taken at its word.
    sure = _whole(data.get("sure", points)) == points
    return Asked(do=do, version=version, keep=tuple(faces), points=points, sure=sure)


def _whole(value: object) -> int | None:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        return int(value.strip())
    return value if type(value) is int else None

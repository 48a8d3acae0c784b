"""The latest roll, which stays on show until the next, and what was set aside before it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.common.numbers import number
from games.common.text import sentence
from games.models import Player
from games.rules.choices import choices
from games.rules.scoring import Faces
from games.rules.state import Roll, State


@dataclass(frozen=True)
class SetAside:
    faces: Faces
    points: str
    void: bool


@dataclass(frozen=True)
class Tray:
    roll_id: str = ""  # The same roll keeps the same id, so a push leaves a pick alone.
    dice: Sequence[tuple[int, str]] = ()  # each face, and whether it is "kept" or "dim"
    pickable: bool = False
    tumbling: bool = False
    rolled: str = ""  # the same in words
    carried: str = ""  # by a piggyback
    aside: Sequence[SetAside] = ()


def present_tray(state: State, players: list[Player]) -> Tray:
    live, last = bool(state.turn.dice), state.last
    turn = last.turn if last and not live else state.turn
    rolls, dice, kept = list(turn.rolls), turn.dice, Faces()
    if not dice and rolls:
        banked = rolls.pop()
        dice, kept = banked.dice, banked.keep
    roller = state.to_move if live else last.player if last else None
    passed = state.rules.farkle_call and not turn.called and not live
    landed = live or bool(last and last.outcome in ("farkle", "bust", "six") and not passed)
    return Tray(
        roll_id=f"{state.turns + live}-{len(rolls)}",
        dice=_looks(state, dice, kept),
        pickable=live and not turn.farkle,
        tumbling=landed,
        rolled=_rolled(players[roller], dice) if landed and dice and roller is not None else "",
        carried=number(turn.carried) if turn.carried and not turn.called else "",
        aside=_aside(rolls),
    )


def _looks(state: State, dice: Faces, keep: Faces) -> list[tuple[int, str]]:
    scoring = {face for choice in choices(state) for face in choice.keep}
    kept, looks = Counter(keep), []
    for face in dice:
        looks.append((face, "kept" if kept[face] > 0 else "" if face in scoring else "dim"))
        kept[face] -= 1
    return looks


def _aside(rolls: list[Roll]) -> list[SetAside]:
    """A called farkle, the roll with no keep, voids itself and all before it."""
    called = next((index for index, roll in enumerate(rolls) if not roll.keep), -1)
    return [
        SetAside(roll.keep or roll.dice, number(roll.points), void=index <= called)
        for index, roll in enumerate(rolls)
    ]


def _rolled(player: Player, dice: Faces) -> str:
    return sentence(_("%(name)s rolled %(faces)s."), player, faces=", ".join(map(str, dice)))

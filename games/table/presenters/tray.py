"""The mover's latest roll, and what they have set aside before it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.numbers import number
from games.language.text import sentence
from games.models import Side
from games.rules.choices import Choice
from games.rules.scoring import Faces, is_part
from games.rules.state import State, Turn


@dataclass(frozen=True)
class Tray:
    roll_id: str = ""  # One roll always has the same id, so a push leaves a pick alone.
    dice: Sequence[tuple[int, str]] = ()  # each face, with how it lies and whether it is dim
    picked: Faces = ()  # the only keep that there is
    richest: str = ""  # the faces of the keep that scores most, where there are several
    pickable: bool = False
    resting: int = 0  # dice that wait for the first roll
    rolled: str = ""  # what has just landed, in words
    aside: Sequence[Faces] = ()  # the keeps since all the dice were last rolled
    earlier: str = ""  # the points from before those
    lost: str = ""  # to a farkle that waits for a call or a pass

    def places_of(self, keep: Sequence[int]) -> list[int]:
        return places_of(keep, [face for face, _look in self.dice])


def key_of(keep: Faces) -> str:
    return "".join(map(str, keep))


def places_of(keep: Sequence[int], dice: Sequence[int]) -> list[int]:
    """Return where in a roll the dice of a keep lie. Of equal dice, the first are kept."""
    return [place for place, face in enumerate(dice) if dice[:place].count(face) < keep.count(face)]


def present_tray(state: State, players: Sequence[Side], options: list[Choice]) -> Tray:
    turn, last = state.turn, state.last
    if state.to_move is None or not turn.dice:
        landed = last.turn.dice if last and has_just_landed(state) else ()
        bright = set(landed) if last and last.outcome == "six" else set()
        return Tray(
            roll_id=str(state.turns),
            dice=_looks(landed if state.over else (), bright, state.turns),
            resting=0 if state.over else state.rules.dice,
            rolled=_rolled(players[last.player], landed) if last and landed else "",
        )
    bright = {face for one in options if not wastes_dice(one, options) for face in one.keep}
    aside, points = _aside(turn, state.rules.dice)
    return Tray(
        roll_id=f"{state.turns}-{len(turn.rolls)}",
        dice=_looks(turn.dice, bright, state.turns + len(turn.rolls)),
        picked=options[0].keep if len(options) == 1 else (),
        richest=key_of(options[0].keep) if len(options) > 1 else "",
        pickable=not turn.farkle,
        rolled=_rolled(players[state.to_move], turn.dice),
        aside=aside,
        earlier=number(turn.points - points) if turn.points > points else "",
        lost=number(turn.points) if turn.farkle and turn.points else "",
    )


def has_just_landed(state: State) -> bool:
    """Whether a roll has just ended a turn by itself, unseen until now."""
    last = state.last
    if state.turn.dice or not last or last.turn.farkle:
        return False
    return last.outcome in ("farkle", "bust", "six")


def wastes_dice(choice: Choice, options: list[Choice]) -> Choice | None:
    """Return a smaller keep within this one that is worth as much, unless this makes hot dice."""
    lesser = (one for one in options if one is not choice and one.points >= choice.points)
    return (
        None if choice.hot_dice else next((o for o in lesser if is_part(o.keep, choice.keep)), None)
    )


def _looks(dice: Faces, bright: set[int], throw: int) -> list[tuple[int, str]]:
    """Give each die its CSS classes: one of six tilts, the same for all, and whether it is dim."""
    return [
        (face, f"t{(throw + place) % 6 + 1}{'' if face in bright else ' dim'}")
        for place, face in enumerate(dice)
    ]


def _aside(turn: Turn, all_dice: int) -> tuple[list[Faces], int]:
    """Return the keeps that lie on the table, and their points. A called farkle clears them."""
    keeps: list[Faces] = []
    points, out_of_play = 0, all_dice - len(turn.dice)
    for roll in reversed(turn.rolls):
        if not roll.keep or sum(map(len, keeps)) + len(roll.keep) > out_of_play:
            break
        keeps, points = [roll.keep, *keeps], points + roll.points
    return keeps, points


def _rolled(player: Side, dice: Faces) -> str:
    return sentence(_("%(name)s rolled %(faces)s."), player, faces=", ".join(map(str, dice)))

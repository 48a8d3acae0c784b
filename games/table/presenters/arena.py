"""The felt as everyone sees it, for any state of a game: live, or in a replay."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.common.numbers import number
from games.common.text import sentence
from games.models import Game, Seat
from games.rules.scoring import DICE
from games.rules.state import State
from games.table.presenters.tray import Tray, present_tray
from games.table.presenters.words import goals, turn_in_words
from games.table.recent import Recent


@dataclass(frozen=True)
class Place:
    """A seat at the table. In the lobby it has no score."""

    seat: Seat
    score: str = ""
    progress: int = 0  # toward the target, in twentieths
    note: str = ""
    role: str = ""
    to_move: bool = False


@dataclass(frozen=True)
class Mover:
    seat: Seat
    turn_points: str  # empty until they have rolled
    last_round: bool
    your_goal: str
    their_goal: str


@dataclass(frozen=True)
class Arena:
    places: list[Place]
    mood: str  # for the look and the sound
    headline: str
    real_dice: bool = False
    tray: Tray = Tray()
    mover: Mover | None = None
    roll_off: Sequence[list[tuple[Seat, int]]] = ()
    log: Sequence[tuple[Seat, str]] = ()  # the last turns, latest first


@dataclass(frozen=True)
class Viewpoint:
    """What differs by viewer. A push has none, and the page's script puts its own in."""

    yours: Collection[int] = ()  # seats
    away: Collection[int] = ()
    your_turn: bool = False


NOBODYS = Viewpoint()


def present_lobby(seats: list[Seat]) -> Arena:
    return Arena([Place(seat) for seat in seats], "lobby", _("Waiting to start"))


def present_arena(
    game: Game, state: State, recent: Recent, *, stand_ins: Collection[int] = ()
) -> Arena:
    """`stand_ins` are the players that a bot is playing for."""
    seats = [player.seat for player in game.lineup[: len(state.players)]]
    begun = state.last or state.turn.dice
    return Arena(
        [_place(state, index, seat, stand_ins) for index, seat in enumerate(seats)],
        *_moment(state, seats, recent),
        real_dice=game.real_dice,
        tray=present_tray(state, seats),
        mover=None if state.to_move is None else _mover(state, seats[state.to_move]),
        roll_off=[]
        if begun
        else [[(seats[player], face) for player, face in faces] for faces in game.roll_off],
        log=[(seats[who], turn_in_words(seats[who], *turn)) for who, *turn in reversed(recent)],
    )


def _place(state: State, index: int, seat: Seat, stand_ins: Collection[int]) -> Place:
    player, note = state.players[index], ""
    if player.out:
        note = _("out")
    elif index == state.winner:
        note = _("winner")
    elif index in stand_ins and not state.over:
        note = _("bot plays")
    elif player.farkles and not state.over:
        note = _("farkles: %(count)d") % {"count": player.farkles}
    return Place(
        seat,
        score=number(player.score),
        progress=min(20, player.score * 20 // state.rules.target),
        note=note,
        role="out" if player.out else "winner" if index == state.winner else "",
        to_move=index == state.to_move,
    )


def _mover(state: State, seat: Seat) -> Mover:
    points = number(state.turn_points) if state.turn.dice else ""
    return Mover(seat, points, state.closer is not None, *goals(state, state.turn_points))


def _moment(state: State, seats: list[Seat], recent: Recent) -> tuple[str, str]:
    """What just happened: a mood for the look and the sound, and a headline."""
    turn, last = state.turn, state.last
    if state.winner is not None:
        six = last and last.outcome == "six"
        text = _("Six of a kind! %(name)s wins!") if six else _("%(name)s wins!")
        return "win", sentence(text, seats[state.winner])
    if state.over:
        return "ended", _("The game ended with no winner")
    if turn.farkle:
        return "farkle", _("Farkle!")
    if turn.dice:
        hot = len(turn.dice) == DICE and turn.rolls and turn.rolls[-1].keep
        return ("hot", _("Hot dice!")) if hot else ("roll", "")
    if not last:
        return "start", sentence(_("%(name)s starts"), seats[0])
    words = turn_in_words(seats[last.player], *recent[-1][1:])
    return {"bank": "bank", "farkle": "farkle", "bust": "farkle"}.get(last.outcome, "skip"), words

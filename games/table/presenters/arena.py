"""The felt as everyone sees it, for any state of a game: live, or in a replay."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.common.numbers import number
from games.common.text import sentence
from games.models import Game, Player, Seat
from games.rules.scoring import DICE
from games.rules.state import State
from games.table.presenters.pad import as_scored
from games.table.presenters.tray import Tray, present_tray
from games.table.presenters.words import goals, turn_in_words
from games.table.recent import Recent


@dataclass(frozen=True)
class Place:
    """A seat at the table. In the lobby it has no score."""

    seat: Seat
    name: str  # in this game; the seat may since have another
    score: str = ""
    progress: int = 0  # toward the target, in twentieths
    note: str = ""
    role: str = ""
    to_move: bool = False
    vacated: bool = False  # Its player has left the room, and may be back in another place.


@dataclass(frozen=True)
class Mover:
    player: Player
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
    roll_off: Sequence[list[tuple[Player, int]]] = ()
    log: Sequence[tuple[Player, str]] = ()  # the last turns, latest first


@dataclass(frozen=True)
class Draft:
    """What a refused move held, to be shown again where no script has kept it."""

    keep: Sequence[str] = ()
    points: str = ""
    sure: str = ""

    def picks(self, dice: Sequence[tuple[int, str]]) -> list[bool]:
        if not self.keep:
            return [False] * len(dice)
        faces = [str(face) for face, _look in dice]
        return [faces[:at].count(face) < self.keep.count(face) for at, face in enumerate(faces)]


@dataclass(frozen=True)
class Viewpoint:
    """What differs by viewer. A push has none, and the page's script puts its own in."""

    yours: Collection[int] = ()  # seats
    your_turn: bool = False
    facts: Collection[str] = ()  # of presence
    notes: Mapping[str, str] = field(default_factory=dict)
    draft: Draft = Draft()


NOBODYS = Viewpoint()


def present_lobby(seats: list[Seat]) -> Arena:
    return Arena([Place(seat, str(seat)) for seat in seats], "lobby", _("Waiting to start"))


def present_arena(
    game: Game, state: State, recent: Recent, *, stand_ins: Collection[int] = ()
) -> Arena:
    """`stand_ins` are the players that a bot is playing for."""
    players = game.lineup[: len(state.players)]
    begun = state.last or state.turn.dice
    return Arena(
        [_place(state, player, stand_ins) for player in players],
        *_moment(state, players, recent),
        real_dice=game.real_dice,
        tray=present_tray(state, players),
        mover=None if state.to_move is None else _mover(game, state, players[state.to_move]),
        roll_off=[]
        if begun
        else [[(players[player], face) for player, face in faces] for faces in game.roll_off],
        log=[(players[who], turn_in_words(players[who], *turn)) for who, *turn in reversed(recent)],
    )


def _place(state: State, entrant: Player, stand_ins: Collection[int]) -> Place:
    index = entrant.index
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
        entrant.seat,
        str(entrant),
        score=number(player.score),
        progress=min(20, player.score * 20 // state.rules.target),
        note=note,
        role="out" if player.out else "winner" if index == state.winner else "",
        to_move=index == state.to_move,
        vacated=entrant.gone,
    )


def _mover(game: Game, state: State, player: Player) -> Mover:
    points = number(state.turn_points) if state.turn.dice else ""
    told = replace(state, rules=as_scored(state.rules)) if game.real_dice else state
    return Mover(player, points, state.closer is not None, *goals(told, state.turn_points))


def _moment(state: State, players: list[Player], recent: Recent) -> tuple[str, str]:
    """What just happened: a mood for the look and the sound, and a headline."""
    turn, last = state.turn, state.last
    if state.winner is not None:
        six = last and last.outcome == "six"
        text = _("Six of a kind! %(name)s wins!") if six else _("%(name)s wins!")
        return "win", sentence(text, players[state.winner])
    if state.over:
        return "ended", _("The game ended with no winner")
    if turn.farkle:
        return "farkle", _("Farkle!")
    if turn.dice:
        hot = len(turn.dice) == DICE and turn.rolls and turn.rolls[-1].keep
        return ("hot", _("Hot dice!")) if hot else ("roll", "")
    if not last:
        return "start", sentence(_("%(name)s starts"), players[0])
    words = turn_in_words(players[last.player], *recent[-1][1:])
    return {"bank": "bank", "farkle": "farkle", "bust": "farkle"}.get(last.outcome, "skip"), words

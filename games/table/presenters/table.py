"""A room's table as it now stands: the felt, and what can be done at it."""

from dataclasses import dataclass, replace

from django.utils.safestring import SafeString

from games.access import game_rights
from games.models import Game, Room
from games.strategy.advice import Advice
from games.table import odds
from games.table.jinja import draw
from games.table.presenters.arena import NOBODYS, Arena, Viewpoint, present_arena, present_lobby
from games.table.presenters.controls import Controls, present_controls
from games.table.presenters.differences import from_classic
from games.table.presenters.guide import afterword
from games.table.presenters.hints import Hint, present_hint
from games.table.presenters.pad import Pad, present_pad
from games.table.presenters.sheet import Sheet, present_sheet
from games.table.timeline import Timeline
from games.table.timer.presenters import Timer, Wait, present_timer, present_wait

QUICK_REACTIONS = ("👏", "🔥", "😱", "🍀")  # for those who wait


@dataclass(frozen=True)
class Table:
    version: int
    turn_version: int
    layout: str
    arena: Arena
    move_count: int | None = None
    controls: Controls | None = None
    pad: Pad | None = None
    sheet: Sheet | None = None
    can_undo: bool = False
    timer: Timer | None = None
    wait: Wait | None = None
    hints: bool = False
    hint: Hint | None = None
    unsolved: bool = False  # The perfect bot is playing without its odds.
    afterword: str = ""  # the guide's line for whoever has just played

    reactions = QUICK_REACTIONS


def draw_table(room: Room, advice: Advice | None, viewpoint: Viewpoint = NOBODYS) -> SafeString:
    return draw("table/table.jinja", table=present_table(room, advice), viewpoint=viewpoint)


def present_table(room: Room, advice: Advice | None) -> Table:
    game = room.game
    if not game:
        return Table(room.version, room.turn_version, layout_of(room), present_lobby(room))
    stand_ins = [side.index for side in game.sides if side.up.stand_in]
    rolling = not game.finished and not game.real_dice
    choosing = rolling and game.mover and not game.mover.bot
    arena = present_arena(
        game,
        game.state,
        game.recent_turns,
        stand_ins=stand_ins,
        times=game.recent_at or (),
        live=True,
    )
    # Before each player's first roll, where the keep will be. A pad has no such place to spare.
    if game.state.turns < (1 if game.real_dice else game.founders) and not arena.tray.dice:
        arena = replace(arena, differences=from_classic(game.ruleset, real_dice=game.real_dice))
    return Table(
        room.version,
        room.turn_version,
        layout_of(room),
        arena,
        game.move_count,
        controls=present_controls(game.state, arena) if choosing else None,
        pad=present_pad(game.state) if game.mover and game.real_dice else None,
        sheet=present_sheet(Timeline(game)) if game.shows_sheet else None,
        can_undo=game_rights.can_undo(game),
        timer=present_timer(game),
        wait=present_wait(game),
        hints=rolling and game.hints,
        hint=present_hint(game.state, advice) if advice else None,
        unsolved=rolling and _is_unsolved(game),
        afterword=afterword(game.state) if rolling else "",
    )


def layout_of(room: Room) -> str:
    """Return a tag that changes whenever the page around the table must be fetched again."""
    if not (game := room.playing):
        return f"{room.layout}-between"
    last_round = game.state.last_round is not None
    return f"{room.layout}-{len(game.state.remaining)}{'-last' * last_round}"


def _is_unsolved(game: Game) -> bool:
    perfect = any(player.bot == "perfect" for player in game.lineup)
    return perfect and odds.library().table(game.ruleset) is None

"""When a bot or the turn timer is next due, and when they stand still."""

from datetime import timedelta

from games import clock
from games.access.presence import Presence, presence_at
from games.access.room_lookup import room_with_id
from games.models import Game, Room
from games.table.bots import PACES
from games.table.timer import limits

MISHAP_SHOWN = 1.5  # seconds for which even an instant bot lets a person see their farkle
LEAST_TIME_LEFT = 10.0  # whoever comes back to a stopped timer gets time to look
CLAIM = timedelta(seconds=5)


def restart_countdown(game: Game, *, same_turn: bool = False) -> list[str]:
    """Start the mover's time afresh. Returns the fields to save."""
    game.waiting_since = now = clock.now()
    if game.unhurried:
        return ["waiting_since", *_restart_unhurried(game, same_turn=same_turn)]
    game.due = game.time_left = None
    if seconds := allowance(game):
        # A bot's rest can wait until it is due, which spares each of its moves a query.
        if (game.mover and game.mover.bot) or runs(game, presence_at(game)):
            game.due = now + timedelta(seconds=seconds)
        else:
            game.time_left = seconds
    return ["waiting_since", "due", "time_left"]


def runs(game: Game, presence: Presence) -> bool:
    """A bot plays for any audience. The timer needs two of the game's people in the room.

    An unhurried game needs nobody there, while it has a person's turn to get to.
    """
    if game.mover and game.mover.bot:
        return presence.anybody or (game.unhurried and limits.people_in(game) > 0)
    if game.unhurried:
        return bool(game.due)
    return bool(game.mover and game.timer) and len(presence.players_in(game)) >= 2


def pause_or_resume(game: Game, presence: Presence) -> None:
    """Stop or restart the countdown to suit who is in the room."""
    if runs(game, presence) == bool(game.due):
        return
    unchanged = Game.objects.filter(pk=game.pk, move_count=game.move_count, due=game.due)
    if game.due:
        left = (game.due - presence.now).total_seconds()
        game.due, game.time_left = None, max(left, min(LEAST_TIME_LEFT, allowance(game)))
    else:
        seconds = min(game.time_left or allowance(game), allowance(game))
        game.due, game.time_left = presence.now + timedelta(seconds=seconds), None
    unchanged.update(due=game.due, time_left=game.time_left)


def claim(room_id: int) -> Room | None:
    """Take a room's due move for this process. Should the process die, it falls due again."""
    room = room_with_id(room_id)
    game = room.playing if room else None
    if not game:
        return None
    presence = presence_at(game)
    if not runs(game, presence):
        pause_or_resume(game, presence)
        return None
    due = Game.objects.filter(pk=game.pk, move_count=game.move_count, due__lte=presence.now)
    return room if due.update(due=presence.now + CLAIM) else None


def _restart_unhurried(game: Game, *, same_turn: bool) -> list[str]:
    if game.mover and not game.mover.bot:
        return limits.carry_on(game) if same_turn else limits.start(game)
    game.due = game.waiting_since + timedelta(seconds=allowance(game)) if game.mover else None
    game.time_left = game.warning = None
    return limits.FIELDS


def allowance(game: Game) -> float:
    """Return the seconds that a bot waits, or that the timer gives a person, for this move."""
    if not game.mover:
        return 0
    if game.mover.bot:
        pace = PACES[game.bot_speed]
        if game.state.turn.dice:
            return pace.after_roll
        last = game.state.last
        person_lost = (
            last and last.turn.dice and not all(one.bot for one in game.sides[last.player].members)
        )
        return max(pace.before_turn, MISHAP_SHOWN if person_lost else 0)
    return game.timer

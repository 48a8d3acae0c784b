"""Playing on without someone who is away: passing them over, or letting a bot stand in."""

from games.access import game_rights, roles, seat_rights
from games.access.presence import Presence, presence_in
from games.access.roles import Who
from games.models import ChatLine, Game, Player, Room
from games.signals import PresenceChanged, passed_over, publish
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.table.services.record import relieve_mover
from games.table.services.rotation import relief_for
from games.table.timer.services import restart_countdown

STAND_IN = "steady"


def stand_in(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        presence = presence_in(room)
        player = game_rights.check_stand_in(
            room, who, presence, seat_rights.require_seat(room, seat_id)
        )
        pass_over(player, presence)
        set_stand_in(game_rights.require_game(room), player, STAND_IN)
        announce(player.seat, ChatLine.Kind.STOOD_IN)
        passed_over.send(None, room=room, player=player)


def dismiss_stand_ins(*, room_id: int) -> None:
    """Of those who are back."""
    with changing(room_id) as room:
        if not room.playing or not (back := relieved(room.playing, presence_in(room))):
            raise AlreadyDone
        for player in back:
            set_stand_in(room.playing, player, "")


def pass_dice_on(*, room_id: int) -> None:
    """Let a teammate finish the turn of a mover who has gone away."""
    with changing(room_id) as room:
        game, presence = room.playing, presence_in(room)
        if not (game and game.mover and relief_for(game, presence)):
            raise AlreadyDone
        pass_over(game.mover, presence)
        relieve_mover(game)


def relieved(game: Game, presence: Presence) -> list[Player]:
    return [one for one in game.lineup if one.stand_in and presence.attends(one.seat)]


def set_stand_in(game: Game, player: Player, strength: str) -> None:
    player.stand_in = strength
    player.save(update_fields=["stand_in"])
    if player == game.mover:
        game.save(update_fields=restart_countdown(game))


def pass_over(player: Player, presence: Presence) -> None:
    """Someone who has walked off with the page open stays away until they do something."""
    awaited = presence.holders.awaited(player.seat)
    if presence.idle(player.seat) and not presence.passed_over.issuperset(awaited):
        player.passed_over = presence.now
        player.save(update_fields=["passed_over"])
        publish(PresenceChanged(player.seat.room_id))


def note_return(room: Room, game: Game, who: Who) -> None:
    """A move shows that its player is back."""
    for player in roles.players_of(room, game, who):
        if player.passed_over:
            player.passed_over = None
            player.save(update_fields=["passed_over"])
            publish(PresenceChanged(game.room_id))

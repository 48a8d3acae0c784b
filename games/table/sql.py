"""The only written-out SQL: claiming a room for a move, and reading all that its table shows.

Every move and every new socket runs these. The ORM takes longer to compose the same statements than
the rest of a move takes, and `make bench ARGS=move` shows the difference.
"""

from django.db import connection

from games.models import Game, Holders, Player, Room, Seat

_CLAIM = """
    UPDATE games_room SET version = version + 1, turn_version = version + 1
    WHERE code = %s AND %s BETWEEN turn_version AND version
"""
_ROOM_BY_CODE = "SELECT * FROM games_room WHERE code = %s"
_ROOM_BY_ID = "SELECT * FROM games_room WHERE id = %s"
_GAME = "SELECT * FROM games_game WHERE id = %s"
_PLAYERS = 'SELECT * FROM games_player WHERE game_id = %s ORDER BY "index", place'
_SEATS = """
    SELECT * FROM games_seat WHERE room_id = %s
    AND (status = 'taken' OR id IN (SELECT seat_id FROM games_player WHERE game_id = %s))
    ORDER BY arrived, id
"""
_HOLDERS = """
    SELECT seat_id, person_id FROM games_holder
    WHERE seat_id IN (SELECT id FROM games_seat WHERE room_id = %s) ORDER BY id
"""


def claim_turn(code: str, seen: int) -> bool:
    """Raise a room's version, unless its turn has changed since the version `seen`."""
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM, [code, seen])
        return bool(cursor.rowcount)


def whole_room_at(code: str) -> Room | None:
    """Read a room with its roster, game and lineup, so that its table is drawn with no query."""
    return next(map(_fill, Room.objects.raw(_ROOM_BY_CODE, [code])), None)


def whole_room(room_id: int) -> Room | None:
    """Read the same as `whole_room_at` by the room's id, and any score sheet."""
    return next(map(with_sheet, map(_fill, Room.objects.raw(_ROOM_BY_ID, [room_id]))), None)


def with_sheet(room: Room) -> Room:
    """Read the moves too, where the table shows a score sheet."""
    if room.game and room.game.shows_sheet:
        room.game.record, room.game.corrected  # noqa: B018  (Reads them.)
    return room


def _fill(room: Room) -> Room:
    """Read the rest after the room, so that none of it is older than the room's version says."""
    room.game = game = next(iter(Game.objects.raw(_GAME, [room.game_id])), None)
    players = list(Player.objects.raw(_PLAYERS, [room.game_id]))
    seats = {seat.pk: seat for seat in Seat.objects.raw(_SEATS, [room.pk, room.game_id])}
    room.roster = [seat for seat in seats.values() if seat.status == Seat.Status.TAKEN]
    with connection.cursor() as cursor:
        cursor.execute(_HOLDERS, [room.pk])
        room.holders = Holders(cursor.fetchall())
    if game:
        game.lineup = players
        for player in players:
            player.game, player.seat = game, seats[player.seat_id]
    return room

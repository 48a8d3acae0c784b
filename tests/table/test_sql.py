"""The written-out SQL reads what the ORM would."""

from games.access.room_lookup import find_room
from games.table.presenters.table import draw_table
from games.table.sql import whole_room, whole_room_at
from tests.support import seat


def columns(room):
    lineup = room.game.lineup if room.game else []
    rows = [room, room.game, *room.roster, *lineup, *(player.seat for player in lineup)]
    return [row and [getattr(row, one.attname) for one in row._meta.fields] for row in rows]


def test_a_lobby(seated):
    ada, _bo = seated("Ada", "Bo")
    assert columns(whole_room_at(ada.code)) == columns(find_room(ada.code))


def test_a_game_that_one_has_left_and_another_watches(playing, django_assert_num_queries):
    ada, bo, _cy = playing("Ada", "Bo", "Cy")
    ada.move("roll")
    ada.does("remove", seat=seat("Cy"))
    bo.join("Di")
    expected = find_room(ada.code)
    room = whole_room(expected.pk)
    assert columns(room) == columns(expected)
    table = draw_table(expected, None)
    with django_assert_num_queries(0):
        assert draw_table(room, None) == table


def test_no_room(db):
    assert whole_room(1) is whole_room_at("NOWHERE") is None

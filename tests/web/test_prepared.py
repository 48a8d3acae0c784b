"""A prepared query answers as the ORM does, for each call's own values."""

from datetime import timedelta

from games import clock
from games.models import Room, Seat, Visit
from games.models.prepared import prepared


def named(*names):
    return Seat.objects.filter(name__in=names).select_related("room").order_by("pk")


def test_it_makes_rows_with_their_relations_in_one_query(seated, django_assert_num_queries):
    ada, *_others = seated("Ada", "Bo", "O'Neil %s")
    read = prepared(named)
    for names in (["Ada"], ["Bo"], ["Bo", "Ada"], ["O'Neil %s", "Nobody"]):
        expected = [(seat.pk, seat.arrived, ada.code) for seat in named(*names)]
        with django_assert_num_queries(1):
            assert [(one.pk, one.arrived, one.room.code) for one in read(*names)] == expected != []
    assert read("Nobody") == []


def test_it_is_composed_once_and_read_afresh(seated):
    seated("Ada")
    room, now, composed = Room.objects.get(), clock.now(), []
    Visit.objects.all().delete()

    @prepared
    def ends(room_id, after):
        composed.append(True)
        return Visit.objects.filter(room=room_id, until__gt=after).values_list("until", flat=True)

    just_before = now - timedelta(microseconds=1)
    assert ends(room.pk, just_before) == []
    Visit.objects.create(room=room, until=now)
    assert ends(room.pk, just_before) == [now]
    assert ends(room.pk, now) == ends(room.pk + 1, just_before) == []
    assert len(composed) == 1

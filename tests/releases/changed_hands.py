"""Fill an empty database as the second release left rooms whose seats had changed hands."""

import django
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def fill():
    apps = MigrationExecutor(connection).migrate([("games", "0017_notices")]).apps

    def add(model, **values):
        return apps.get_model("games", model).objects.create(**values)

    def seat(room, name, person, **values):
        values |= {"name": name, "name_key": name.lower(), "colour": 0}
        return add("Seat", room=room, person=person, **values)

    def played(seat, person):
        game = add("Game", room=seat.room, rules={}, founders=1, snapshot={}, finished=now)
        add("Player", game=game, index=0, seat=seat, person=person, own=True)

    now = timezone.now()
    ann, bo, mum, mal = (add("Person", name=name) for name in ("Ann", "Bo", "Mum", "Mal"))

    lent = add("Room", name="lent", rules={}, owner=bo)
    played(seat(lent, "Mum", bo), mum)
    seat(lent, "Bo", bo)

    stolen = add("Room", name="stolen", rules={}, owner=mal)
    played(anns := seat(stolen, "Ann", mal), mal)
    add("ChatLine", room=stolen, seat=anns, kind="given")
    add("FormerHost", room=stolen, person=ann, until=now)

    shut = add("Room", name="shut", rules={}, owner=mal)
    seat(shut, "Ann", ann, status="removed")
    seat(shut, "Mal", mal)
    seat(shut, "Ann", bo)
    add("FormerHost", room=shut, person=ann, until=now)


if __name__ == "__main__":
    django.setup()
    fill()

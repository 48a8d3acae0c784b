"""Run inside a site, to fill many rooms at once. It prints what their browsers would hold."""

import json

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction

from games.common.guests import create_guest
from games.rooms.services import rooms, seats
from games.rules.ruleset import read_rules
from games.table.services import lineup

NAMES = ("Ada", "Bartholomew", "Chidi", "Dolores")


def seed(count, rules, hints):
    print(json.dumps([_room(number, read_rules(rules), hints) for number in range(count)]))


@transaction.atomic
def _room(number, rules, hints):
    names = [f"{name} {number}" for name in NAMES]
    host, *others = guests = [create_guest(name=name) for name in names]
    room = rooms.create_room(person=host, name=names[0], rules=rules)
    for guest, name in zip(others, names[1:], strict=True):
        seats.join(room_id=room.pk, person=guest, name=name)
    if hints:
        # The rules are solved by the process that starts the game, so that is left to the server.
        options = {"real_dice": False, "random_start": False, "timer": 0, "hints": True}
        rooms.set_options(room_id=room.pk, who=host.pk, **options)
    else:
        lineup.start_game(room_id=room.pk, who=host.pk)
    connection.run_on_commit.clear()  # Nobody is connected, and pushes would double the time.
    sessions = {seat.pk: _session(guest) for seat, guest in zip(room.roster, guests, strict=True)}
    return {"code": room.code, "sessions": sessions}


def _session(person):
    session = SessionStore()
    session[auth.SESSION_KEY] = str(person.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = person.get_session_auth_hash()
    session.create()
    return session.session_key

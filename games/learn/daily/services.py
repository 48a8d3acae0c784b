"""Beginning a day's challenge. From there on it is played as any game is."""

from datetime import date

from django.db import transaction

from games.models import Challenge, Game, Person, Room
from games.rooms.services.rooms import create_room
from games.rules import dice
from games.rules.ruleset import PRESETS
from games.rules.snapshot import write_state


@transaction.atomic
def begin(*, person: Person, name: str, day: date) -> Room:
    """Their one attempt at that day. A second post in flight waits for the first."""
    Person.objects.select_for_update(no_key=True).filter(pk=person.pk).first()
    if begun := person.rooms.filter(day=day).first():
        return begun
    challenge, _is_new = Challenge.objects.get_or_create(day=day)
    room = create_room(person=person, name=name, rules=PRESETS["ten_rounds"])
    game = Game(
        room=room, rules=room.rules, day=day, seed=challenge.seed, scheme=dice.BY_ROUND, founders=1
    )
    game.snapshot = write_state(game.first_state)
    game.save()
    game.players.create(index=0, seat=room.roster[0], name=name, person=person, own=True)
    room.game, room.day, room.hints, room.locked = game, day, False, True
    room.save(update_fields=["game", "day", "hints", "locked"])
    return room

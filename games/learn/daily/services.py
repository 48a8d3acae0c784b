"""Beginning a day's challenge. From there on it is played as any game is."""

from datetime import date

from django.db import transaction

from games.models import Challenge, Person, Room
from games.rooms.services.rooms import create_room
from games.rules import dice
from games.rules.ruleset import PRESETS
from games.table.services.lineup import begin_game


@transaction.atomic
def begin(*, person: Person, name: str, day: date) -> Room:
    """Their one attempt at that day. A second post in flight waits for the first."""
    Person.objects.select_for_update(no_key=True).filter(pk=person.pk).first()
    if begun := person.rooms.filter(day=day).first():
        return begun
    challenge, _is_new = Challenge.objects.get_or_create(day=day)
    rules = PRESETS["ten_rounds"]
    room = create_room(person=person, name=name, rules=rules, day=day, hints=False, locked=True)
    begin_game(room, room.roster, day=day, seed=challenge.seed, scheme=dice.BY_ROUND)
    return room

"""Making a room, and its hosts' settings for it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games import clock
from games.access import roles
from games.access.roles import Who
from games.models import Holder, Person, Room
from games.names import name_key, new_code
from games.rules.ruleset import Ruleset, write_rules
from games.signals import LinkReplaced, publish
from games.table.services.changes import changing
from games.web.refusals import Refused


@transaction.atomic
def create_room(
    *,
    person: Person,
    name: str,
    rules: Ruleset,
    room_name: str = "",
    only_keeps_score: bool = False,
    **settings: object,
) -> Room:
    """Make a room with its owner seated under `name`. The `settings` are fields of `Room`."""
    room = Room.objects.create(owner=person, name=room_name, rules=write_rules(rules), **settings)
    seat = room.seats.create(
        name=name, name_key=name_key(name), colour=0, host=True, sitting_out=only_keeps_score
    )
    seat.holders.create(person=person)
    return room


def already_made(*, person: Person, made_by: str) -> Room | None:
    """The room that this very form made before. A second copy in flight waits for the first."""
    if not made_by:
        return None
    Person.objects.select_for_update(no_key=True).filter(pk=person.pk).first()
    return person.rooms.filter(made_by=made_by).first()


def set_name(*, room_id: int, who: Who, room_name: str) -> None:
    with changing(room_id) as room:
        roles.require_host(room, who)
        room.name = room_name
        room.save(update_fields=["name"])


def set_options(*, room_id: int, who: Who, **options: object) -> None:
    with changing(room_id) as room:
        require_between_games(room, who)
        if options.get("real_dice") and any(seat.bot for seat in room.roster):
            raise Refused(_("Bots cannot roll real dice. Remove them first."))
        Room.objects.filter(pk=room_id).update(**options)


def set_pace(*, room_id: int, who: Who, unhurried: bool, turn_limit: int) -> None:
    with changing(room_id) as room:
        roles.require_host(room, who)
        if room.playing:
            raise Refused(_("The pace can only be changed between games."))
        if unhurried and not room.unhurried:
            # Everyone's three days start now.
            Holder.objects.filter(seat__room=room).update(looked=clock.now())
        Room.objects.filter(pk=room_id).update(unhurried=unhurried, turn_limit=turn_limit)


def set_locked(*, room_id: int, who: Who, locked: bool) -> None:
    with changing(room_id) as room:
        roles.require_host(room, who)
        room.locked = locked
        room.save(update_fields=["locked"])


def replace_link(*, room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        roles.require_host(room, who)
        room.old_links.create(code=room.code)
        room.claims.all().delete()  # They came by the old link.
        room.code = new_code()
        room.save(update_fields=["code"])
        publish(LinkReplaced(room_id))


def require_between_games(room: Room, who: Who) -> None:
    roles.require_host(room, who)
    if room.playing:
        raise Refused(_("The rules can only be changed between games."))

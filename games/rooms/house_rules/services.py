"""Changing a room's rules, and saving those that have a name for the next room."""

from django.utils.translation import gettext as _

from games.access import roles
from games.access.roles import Who
from games.models import ChatLine, KeptRules, Person, Room
from games.names import name_key
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.selectors import saved_rules_of
from games.rooms.services.rooms import require_between_games
from games.rules.ruleset import preset_of, write_rules
from games.rules.variations import unlike_classic
from games.table.announcements import announce
from games.table.services.changes import changing
from games.web.refusals import Stale

MOST_SAVED = 20  # for a person; those longest unused make way


def set_rules(*, room_id: int, who: Who, chosen: NamedRules, seen: str = "") -> None:
    """Change a room's rules. With `seen`, only if that is still the token of its rules."""
    with changing(room_id) as room:
        require_between_games(room, who)
        assert who
        if chosen != NamedRules.of(room):
            if is_stale(room, seen):
                raise Stale(
                    _("The rules were changed after you opened this page, so yours were not saved.")
                )
            _announce(room, who, chosen)
            room.rules, room.rules_name = write_rules(chosen.rules), chosen.name
            room.save(update_fields=["rules", "rules_name"])
        namesakes = [one for one in saved_rules_of(who) if _is_called(one, chosen.name)]
        if namesakes and chosen not in map(NamedRules.of, namesakes):
            namesakes[0].delete()
        save_rules(who=who, chosen=chosen)


def is_stale(room: Room, seen: str) -> bool:
    return bool(seen) and seen != NamedRules.of(room).token


def save_rules(*, who: int, chosen: NamedRules) -> None:
    """Put named rules first in someone's list. Other rules of the same name stay beside them."""
    if not chosen.name:
        return
    others = [one.pk for one in saved_rules_of(who) if NamedRules.of(one) != chosen]
    KeptRules.objects.filter(person=who).exclude(pk__in=others[: MOST_SAVED - 1]).delete()
    KeptRules.objects.create(person_id=who, rules=write_rules(chosen.rules), rules_name=chosen.name)


def pass_on(guest: Person, person: Person) -> None:
    """Give a guest's named rules to the person whom they are merged into."""
    for one in reversed(saved_rules_of(guest.pk)):
        save_rules(who=person.pk, chosen=NamedRules.of(one))


def forget(*, person: Person, key: str) -> None:
    """Take rules off someone's list. Rooms and games have their own copies."""
    for one in saved_rules_of(person.pk):
        if NamedRules.of(one).key == key:
            one.delete()


def _is_called(saved: KeptRules, name: str) -> bool:
    return name_key(saved.rules_name) == name_key(name)


def _announce(room: Room, who: Who, chosen: NamedRules) -> None:
    details = {
        "before": unlike_classic(room.ruleset),
        "after": unlike_classic(chosen.rules),
        "name": chosen.name,
        "preset": preset_of(chosen.rules),
        "since_game": room.game_id,
        "real_dice": room.real_dice,
    }
    announce(roles.require_member(room, who), ChatLine.Kind.RULES, details)

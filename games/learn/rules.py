"""The house rules that a page of this part is asked for."""

from django.http import HttpRequest

from games.access.room_lookup import room_at
from games.rooms.forms.rooms import PresetForm
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.presenters.choices import (
    Choice,
    choice_of,
    own_choices,
    preset_choices,
)
from games.rules.ruleset import preset_of
from games.web.addresses import address_of
from games.web.fields import valid
from games.web.limits import Limit


def rules_asked(request: HttpRequest) -> NamedRules:
    """Those in force in `room`, or else `preset` as a new room takes it."""
    if code := request.GET.get("room"):
        room = room_at(request, code)
        chosen = NamedRules.of(room.playing or room)
    else:
        chosen = valid(PresetForm(request.GET))["preset"]
    if not preset_of(chosen.rules):
        Limit.PREVIEWS.spend(address_of(request))
    return chosen


def key_of(chosen: NamedRules) -> str:
    return (not chosen.name and preset_of(chosen.rules)) or chosen.key


def rules_offered(request: HttpRequest, chosen: NamedRules) -> list[Choice]:
    offered = own_choices(request.user.pk) + preset_choices()
    is_listed = any(choice.key == key_of(chosen) for choice in offered)
    return offered if is_listed else [choice_of(chosen), *offered]

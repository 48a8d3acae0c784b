"""Who sits at the table, and in what order."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.names import LONGEST_NAME, name_key
from games.rooms.forms.fields import IdField
from games.rooms.forms.name_lists import read_names
from games.rooms.services.seating import Starter

_WHICH_SEAT = gettext_lazy("Say which seat.")


class NamesField(forms.Field):
    default_error_messages = {"required": gettext_lazy("Type at least one name.")}

    def to_python(self, value: str | None) -> list[str]:
        names: dict[str, str] = {}
        for name in read_names(value or ""):
            if len(name) > LONGEST_NAME:
                raise forms.ValidationError(
                    _(
                        "“%(name)s…” is longer than a name’s %(most)d characters. "
                        "Put a comma or a new line between names."
                    )
                    % {"name": name[:LONGEST_NAME], "most": LONGEST_NAME}
                )
            if name_key(name) in names:
                raise forms.ValidationError(
                    _("%(name)s is in the list twice. Add an initial to tell them apart.")
                    % {"name": name}
                )
            names[name_key(name)] = name
        return list(names.values())


class NamesForm(forms.Form):
    names = NamesField()


class SeatsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        return [IdField(_WHICH_SEAT).clean(seat) for seat in value or ()]


class StarterField(forms.Field):
    def to_python(self, value: Any) -> Starter:
        starter: Starter = value or "roll_off"
        if starter not in ("roll_off", "random"):
            starter = IdField(_("Say who starts.")).clean(value)
        return starter


class SeatingForm(forms.Form):
    seat = SeatsField(required=False)
    starter = StarterField()
    # Without JavaScript, an arrow sends the order as it stood, and the seat to move.
    up = IdField(_WHICH_SEAT, required=False)
    down = IdField(_WHICH_SEAT, required=False)

    def order(self) -> list[int]:
        order: list[int] = list(self.cleaned_data["seat"])
        for arrow, step in (("up", -1), ("down", 1)):
            if (seat := self.cleaned_data[arrow]) in order:
                place = order.index(seat)
                order.insert(max(0, place + step), order.pop(place))
        return order

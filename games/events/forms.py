import hashlib
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.book.imports.cells import read_score
from games.names import tidy
from games.rooms.forms.fields import IdField, PresetField
from games.rooms.forms.rooms import RoomNameForm, SeatForm
from games.rules.state import MOST_PLAYERS
from games.web.fields import NameForm

FIRST_OFFERED = "ten_rounds"  # in which everyone has as many turns
USUAL_SIZE = 4
SIZES = range(2, MOST_PLAYERS + 1)


class SizeField(forms.IntegerField):
    def __init__(self, empty: int | None = USUAL_SIZE) -> None:
        message = _("A table seats 2 to 12.")
        errors = dict.fromkeys(("invalid", "min_value", "max_value"), message)
        super().__init__(
            required=False, min_value=SIZES[0], max_value=SIZES[-1], error_messages=errors
        )
        self._empty = empty

    def clean(self, value: Any) -> int | None:
        size: int | None = super().clean(value)
        return size or self._empty


class EventsPresetField(PresetField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(value or FIRST_OFFERED)


class NewEventForm(NameForm):
    event_name = RoomNameForm.base_fields["room_name"]
    preset = EventsPresetField()
    table_size = SizeField()
    real_dice = forms.BooleanField(required=False)
    once = forms.CharField(required=False)  # new each time that the form is drawn

    def fingerprint(self) -> str:
        asked = self.cleaned_data
        return hashlib.sha256(ascii(asked).encode()).hexdigest() if asked["once"] else ""


class SetUpForm(forms.Form):
    table_size = SizeField()
    by_wins = forms.BooleanField(required=False)


class DrawForm(forms.Form):
    after = forms.IntegerField(required=False)
    final = SizeField(empty=None)


class RoundForm(forms.Form):
    number = forms.IntegerField()


class EndForm(forms.Form):
    ended = forms.BooleanField(required=False)


class SwapForm(SeatForm):
    other = IdField(_("Say which seat."))
    table = forms.IntegerField(required=False)


class LatecomerForm(SeatForm):
    table = forms.IntegerField()


class HandInForm(forms.Form):
    winner = IdField(_("Say which seat."), required=False)
    sure = forms.BooleanField(required=False)


def read_scores(post: QueryDict) -> dict[int, int]:
    """Read a `seat` and a `score` for each player. One that is left empty is left out."""
    pairs = zip(post.getlist("seat"), map(tidy, post.getlist("score")), strict=False)
    return {
        int(seat): read_score(score)
        for seat, score in pairs
        if score and seat.isascii() and seat.isdecimal() and len(seat) < 19
    }

"""Which games the history and the statistics are asked for."""

from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from games.history.selectors.history import HOUSE_RULES, Filters
from games.rooms.presenters.house_rules import PRESET_WORDS

_LARGEST_ID = 2**63 - 1


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    # A day at either end of the calendar cannot be moved into another zone.
    default_validators = [MinValueValidator(date(2, 1, 1)), MaxValueValidator(date(9998, 1, 1))]


class HistoryForm(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"list": "opponents", "autocomplete": "off", "dir": "auto"}),
    )
    room = forms.IntegerField(label=_("Room"), required=False, min_value=1, max_value=_LARGEST_ID)
    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=[
            ("", _("Any rules")),
            *((preset, words[0]) for preset, words in PRESET_WORDS.items()),
            (HOUSE_RULES, _("House rules")),
        ],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any result")),
            ("won", _("Won")),
            ("lost", _("Lost")),
            ("ended", _("No winner")),
            ("unfinished", _("Unfinished")),
        ],
    )
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)
    zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    before = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    after = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)

    def offer_rooms(self, rooms: dict[int, str]) -> None:
        """A link may name a room that is too old to be among those offered."""
        if (chosen := self.cleaned_data.get("room")) and chosen not in rooms:
            rooms = rooms | {chosen: str(_("An earlier room"))}
        self.fields["room"].widget = forms.Select(choices=[("", _("Any room")), *rooms.items()])

    def filters(self) -> Filters:
        """A field in error filters nothing, and the form says what is wrong with it."""
        self.is_valid()
        asked = self.cleaned_data
        zone = _zone(asked.get("zone", ""))
        since, until = asked.get("since"), asked.get("until")
        return Filters(
            opponent=asked.get("opponent", ""),
            room=asked.get("room"),
            rules=asked.get("rules", ""),
            result=asked.get("result", ""),
            since=datetime.combine(since, time.min, zone) if since else None,
            until=datetime.combine(until, time.max, zone) if until else None,
        )


class StatisticsForm(forms.Form):
    bots = forms.ChoiceField(
        label=_("Bots"),
        required=False,
        choices=[("", _("Any")), ("without", _("No bots")), ("with", _("With bots"))],
    )
    hints = forms.ChoiceField(
        label=_("Hints"),
        required=False,
        choices=[("", _("Any")), ("without", _("No hints")), ("with", _("With hints"))],
    )

    def kinds(self) -> dict[str, bool]:
        self.is_valid()
        return {kind: asked == "with" for kind, asked in self.cleaned_data.items() if asked}


def _zone(name: str) -> tzinfo:
    """Days begin where the page shows them to: in the browser's zone, or without a script UTC."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return UTC

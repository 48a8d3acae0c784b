"""Which games the history and the statistics are asked for, and in what kind of file."""

from datetime import date, datetime, time, tzinfo

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.history.selectors.history import HOUSE_RULES, NAMED, Filters
from games.history.zones import find_zone
from games.rooms.house_rules.presenters.words import PRESET_WORDS

_LARGEST_ID = 2**63 - 1


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    # A day at either end of the calendar cannot be moved into another zone.
    default_validators = [MinValueValidator(date(2, 1, 1)), MaxValueValidator(date(9998, 1, 1))]


class ZoneField(forms.Field):
    """A time zone that a link names. Without one, days are those of the reader's browser."""

    widget = forms.HiddenInput

    def to_python(self, value: str | None) -> tzinfo | None:
        zone = find_zone(value or "")
        if value and not zone:
            text = _("The link names an unknown time zone. One looks like Europe/Paris.")
            raise forms.ValidationError(text)
        return zone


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
            ("won", pgettext_lazy("games to list", "Won")),
            ("lost", pgettext_lazy("games to list", "Lost")),
            ("ended", _("No winner")),
            ("unfinished", pgettext_lazy("games to list", "Unfinished")),
        ],
    )
    since = DayField(label=pgettext_lazy("range of dates", "From"), required=False)
    until = DayField(label=pgettext_lazy("range of dates", "To"), required=False)
    zone = ZoneField(required=False)
    before = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    after = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)

    def __init__(self, data: QueryDict, rules_names: list[str]) -> None:
        super().__init__(data)
        rules = self.fields["rules"]
        assert isinstance(rules, forms.ChoiceField) and isinstance(rules.choices, list)
        rules.choices = [*rules.choices, *((NAMED + name, name) for name in rules_names)]

    def offer_rooms(self, rooms: dict[int, str]) -> None:
        """Set the rooms to choose from. A link may name one that is too old to be among them."""
        if (chosen := self.cleaned_data.get("room")) and chosen not in rooms:
            rooms = rooms | {chosen: str(_("An earlier room"))}
        choices = [("", _("Any room")), *rooms.items()]
        self.fields["room"].widget = forms.Select({"translate": "no"}, choices)

    def filters(self, zone: tzinfo) -> Filters:
        """Return the chosen filters. A field in error filters nothing, and the form says why."""
        self.is_valid()
        asked = self.cleaned_data
        zone = asked.get("zone") or zone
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
        choices=[
            ("", pgettext_lazy("with or without", "Any")),
            ("without", _("No bots")),
            ("with", _("With bots")),
        ],
    )
    hints = forms.ChoiceField(
        label=_("Hints"),
        required=False,
        choices=[
            ("", pgettext_lazy("with or without", "Any")),
            ("without", _("No hints")),
            ("with", _("With hints")),
        ],
    )

    def kinds(self) -> dict[str, bool]:
        self.is_valid()
        return {kind: asked == "with" for kind, asked in self.cleaned_data.items() if asked}


class CsvForm(forms.Form):
    zone = ZoneField(required=False)
    separator = forms.ChoiceField(
        required=False,
        choices=[("comma", ","), ("semicolon", ";")],
        # Translators: For programs. Leave the quoted words in English.
        error_messages={"invalid_choice": _("The separator must be “comma” or “semicolon”.")},
    )

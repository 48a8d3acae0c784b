import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from games.common.fields import NameForm, TextField
from games.common.refusals import Malformed
from games.names import LONGEST_ROOM_NAME
from games.rooms.forms.pace import PaceForm
from games.rooms.house_rules.named import BY_TOKEN, NamedRules, read_token
from games.rules.ruleset import PRESETS
from games.table.bots import BOTS, PACES

TIMERS = (15, 30, 60, 120)
_SECONDS = ngettext_lazy("%(count)d second", "%(count)d seconds", "count")


class PresetField(forms.Field):
    """A preset's key, or the token of any other rules."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> NamedRules:
        text = str(value or "").strip()
        if text.startswith(BY_TOKEN):
            try:
                return read_token(text.removeprefix(BY_TOKEN))
            except Malformed as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        if (key := text.lower() or "classic") not in PRESETS:
            message = _("There are no rules called “%(value).20s”.")
            raise forms.ValidationError(message, params={"value": key})
        return NamedRules(PRESETS[key])


class BotField(forms.ChoiceField):
    def __init__(self, *, required: bool = True) -> None:
        messages = {
            "required": _("Say which bot."),
            "invalid_choice": _("There is no bot called “%(value).20s”."),
        }
        choices = [(key, key) for key in BOTS]
        super().__init__(choices=choices, required=required, error_messages=messages)


class SeatField(forms.IntegerField):
    def __init__(self, question: Any, *, required: bool = True) -> None:
        messages = dict.fromkeys(("required", "invalid"), question)
        super().__init__(required=required, error_messages=messages)


class SwitchField(forms.TypedChoiceField):
    """On, off, or None where it is left out."""

    def __init__(self) -> None:
        super().__init__(
            choices=[("on", "on"), ("off", "off")],
            coerce=lambda value: value == "on",
            empty_value=None,
            required=False,
            # Translators: For programs. Leave the quoted words in English.
            error_messages={"invalid_choice": _("A switch is “on” or “off”.")},
        )


class RoomNameForm(forms.Form):
    room_name = TextField(
        required=False,
        max_length=LONGEST_ROOM_NAME,
        error_messages={
            "max_length": _(
                "A room’s name can have %(limit_value)d characters at most. "
                "That one has %(show_value)d."
            )
        },
    )


class CreateRoomForm(NameForm, RoomNameForm, PaceForm):
    """Each kind of game has a button of its own, so a browser sends one at most."""

    preset = PresetField()
    once = forms.CharField(required=False)  # new each time that the form is drawn
    real_dice = forms.BooleanField(required=False)
    keep_score = forms.BooleanField(required=False)  # real dice, with the host out of the lineup
    # Names a bot, for a game against the computer that starts at once.
    bot = BotField(required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["name"].required = not self.data.get("bot")

    def fingerprint(self) -> str:
        """The same for a form that is sent again, unless something on it was changed."""
        asked = self.cleaned_data
        return hashlib.sha256(ascii(asked).encode()).hexdigest() if asked["once"] else ""


class PresetForm(forms.Form):
    preset = PresetField()


class BotForm(forms.Form):
    strength = BotField()


class SpeedForm(forms.Form):
    speed = forms.ChoiceField(
        choices=[(key, pace.name) for key, pace in PACES.items()],
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"),
            # Translators: For programs. Leave relaxed, quick and instant in English.
            _("A bot’s speed is relaxed, quick or instant."),
        ),
    )


class SeatForm(forms.Form):
    seat = SeatField(_("Say which seat."))


class RenameSeatForm(SeatForm, NameForm):
    pass


class GiveBackForm(SeatForm):
    to = SeatField(_("Say who gets the seat."))


class SitOutForm(SeatForm):
    out = forms.BooleanField(required=False)


class ClaimForm(forms.Form):
    claim = SeatField(_("Say which request you are answering."))
    yes = forms.BooleanField(required=False)
    alone = forms.BooleanField(required=False)  # yes, without those who shared the device


class PreferencesForm(forms.Form):
    hints = SwitchField()
    large_text = SwitchField()
    guide = SwitchField()
    coach = SwitchField()


class LockForm(forms.Form):
    locked = forms.BooleanField(required=False)


class OptionsForm(forms.Form):
    real_dice = forms.BooleanField(
        label=_("Real dice"),
        help_text=_("You roll at your own table, and the room keeps the score."),
        required=False,
    )
    # A released field. The page offers it with the seating, and only carries it along here.
    random_start = forms.BooleanField(required=False, widget=forms.HiddenInput)
    timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        help_text=_(
            "The time for each roll or choice. When it runs out, the best keep is banked if the "
            "rules allow; otherwise the turn is skipped. It is not used in a room that takes its "
            "time."
        ),
        choices=lambda: (
            [(0, pgettext_lazy("turn timer", "Off"))]
            + [(n, _SECONDS % {"count": n}) for n in TIMERS]
        ),
        coerce=int,
        empty_value=0,  # type: ignore[arg-type]
        required=False,
    )
    hints = forms.NullBooleanField(
        label=_("Hints"),
        help_text=_(
            "The best choice and its odds. Each person has a switch for them, under Settings."
        ),
        widget=forms.Select(
            choices=[
                ("", _("Each person chooses")),
                # Translators: Hints are switched on until a person turns them off.
                (True, _("On to begin with")),
                (False, _("Never")),
            ]
        ),
        required=False,
    )

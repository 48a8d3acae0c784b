import hashlib

from django import forms
from django.utils.translation import gettext_lazy as _

from games.names import LONGEST_ROOM_NAME
from games.rooms.forms.fields import BotField, HeadStartField, IdField, PresetField, SwitchField
from games.rooms.forms.pace import PaceForm
from games.table.bots import PACES
from games.web.fields import NameForm, TextField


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
    seat = IdField(_("Say which seat."))


class RenameSeatForm(SeatForm, NameForm):
    pass


class HeadStartForm(SeatForm):
    points = HeadStartField()


class LendForm(SeatForm):
    to = IdField(_("Say who gets the seat."))


class AppointForm(SeatForm):
    host = forms.BooleanField(required=False)


class SitOutForm(SeatForm):
    out = forms.BooleanField(required=False)


class AnswerForm(forms.Form):
    claim = IdField(_("Say which request you are answering."))
    yes = forms.BooleanField(required=False)


class HolderForm(forms.Form):
    holder = IdField(_("Say which device."))


class PreferencesForm(forms.Form):
    hints = SwitchField()
    guide = SwitchField()
    coach = SwitchField()


class LockForm(forms.Form):
    locked = forms.BooleanField(required=False)

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rooms.forms.fields import IdField
from games.rooms.forms.rooms import SeatForm
from games.web.fields import PointsField


class TurnForm(forms.Form):
    turn = IdField(_("Say which turn, by its number."))


class CorrectionForm(TurnForm):
    points = PointsField()
    was = forms.IntegerField(required=False)
    sure = forms.BooleanField(required=False)


class CountForm(forms.Form):
    counts = forms.ChoiceField(
        choices=[("yes", "yes"), ("no", "no")],
        # Translators: For programs. Leave the quoted words in English.
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Say “yes” or “no”.")),
    )


class JoinForm(SeatForm):
    into = IdField(_("Say which seat."))


class ConsentForm(forms.Form):
    proposal = IdField(_("Say which request you are answering."))
    yes = forms.BooleanField(required=False)


class SharingForm(forms.Form):
    shared = forms.BooleanField(required=False)

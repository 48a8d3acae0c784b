from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.rooms import LONGEST_CHAT
from games.rooms.forms.fields import IdField
from games.web.fields import TextField


class ChatForm(forms.Form):
    seat = IdField(_("Say which seat."), required=False)
    text = TextField(
        max_length=LONGEST_CHAT,
        error_messages={
            "required": _("Type a message first."),
            "max_length": _(
                "A message can have %(limit_value)d characters at most. That has %(show_value)d."
            ),
        },
    )

import re
import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import get_default_password_validators
from django.utils.translation import gettext_lazy as _

from games.identity.browsers import Browser
from games.models import Person
from games.people.services import links
from games.web.fields import TextField


class UsernameField(TextField):
    """Measured as it will be stored, since normalising can make it many times longer."""

    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "dir": "auto"}
        super().__init__(label=_("Username"), widget=forms.TextInput(attrs), **options)

    def to_python(self, value: Any) -> str:
        return str(Person.normalize_username(super().to_python(value)))


def _password(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=200, widget=widget, **options)


class SignInForm(AuthenticationForm):
    username = UsernameField()
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("That username and password do not match. Check them and try again.")
    }


class AccountForm(forms.Form):
    username = UsernameField(max_length=40)
    current_password = _password(_("Current password"), "current-password")
    password = _password(
        _("New password"),
        "new-password",
        help_text=_(
            "At least 8 characters. We have no email address to reset it by, so keep it safe."
        ),
        validators=[one.validate for one in get_default_password_validators()],
        error_messages={
            "password_too_short": _("That password is too short. It needs at least 8 characters."),
            "password_too_common": _("That password is too common. Choose one less easy to guess."),
        },
    )

    def __init__(self, person: Person, data: Any = None) -> None:
        super().__init__(data, initial={"username": person.username})
        self.person = person
        if not person.has_usable_password():
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        if not self.person.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your current password."))


class KeyForm(forms.Form):
    once = forms.CharField(required=False)  # new each time that the form is drawn
    seen = forms.CharField(required=False)  # `key_state`, as it was then
    stay = forms.BooleanField(required=False)  # The other devices stay signed in.


class TypedKeyForm(forms.Form):
    key = forms.CharField(
        label=_("Your key"),
        help_text=_("Type its twenty characters, or paste its link."),
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "dir": "ltr",
            }
        ),
        error_messages={"required": _("Type your key first.")},
    )

    def __init__(self, browser: Browser, data: Any = None) -> None:
        super().__init__(data)
        self.browser = browser

    def clean_key(self) -> Person:
        token = read_key(self.cleaned_data["key"])
        if person := links.use_link(token, self.browser.mark):
            return person
        if len(token) != links.KEY_LENGTH and "/link/" not in self.cleaned_data["key"]:
            text = _("A key has twenty characters. That has %(count)d.")
            raise forms.ValidationError(text, params={"count": len(token)})
        raise forms.ValidationError(
            _("That is no key of this site. Check it: it may have been replaced.")
        )

    def get_user(self) -> Person:
        person: Person = self.cleaned_data["key"]
        return person


def read_key(text: str) -> str:
    """Return the token in a pasted link, or the key that was typed, in any case and spacing."""
    if link := re.search(r"/link/([\w-]+)", text):
        return link[1]
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()

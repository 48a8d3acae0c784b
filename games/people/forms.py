from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from games.common.fields import TextField
from games.models import Person


class UsernameField(TextField):
    """Measured as it will be stored, since normalising can make it many times longer."""

    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "dir": "auto"}
        super().__init__(label=_("Username"), widget=forms.TextInput(attrs), **options)

    def to_python(self, value: Any) -> str:
        return str(Person.normalize_username(super().to_python(value)))


def _password(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, help_text=help_text, strip=False, max_length=200, widget=widget
    )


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
        _("At least 8 characters. We have no email address to reset it by, so keep it safe."),
    )

    def __init__(self, person: Person, data: Any = None) -> None:
        super().__init__(data, initial={"username": person.username})
        self.person = person
        if not person.has_usable_password():
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        if not self.person.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your current password."))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

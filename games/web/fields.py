"""Fields that take what people really type."""

import re
import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.language.numbers import number
from games.names import LONGEST_NAME, name_key, tidy
from games.web.refusals import Malformed

_POINTS = re.compile(r"\d{1,9}|\d{1,3}(?:[,.'’ ٬]\d{3}){1,2}")


def read_points(text: str) -> int:
    """1250, 1,250, 1.250, 1 250 and 1000+250 are the same number, in the digits of any script."""
    text = tidy(unicodedata.normalize("NFKC", text))
    terms = [term.strip() for term in text.split("+") if term.strip()]
    if not terms:
        raise forms.ValidationError(_("Type the points first."))
    if not all(map(_POINTS.fullmatch, terms)):
        raise forms.ValidationError(
            _("“%(text)s” is not a number of points. Type one like 350 or %(example)s.")
            % {"text": text[:20], "example": number(1250)}
        )
    return sum(int(re.sub(r"\D", "", term)) for term in terms)


class PointsField(forms.Field):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "numeric", "autocomplete": "off"}

    def prepare_value(self, value: Any) -> Any:
        return number(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int:
        return read_points(value or "")


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = tidy(value or "")
        return text if name_key(text) else ""  # what shows as nothing is nothing


class NameField(TextField):
    default_error_messages = {
        "required": gettext_lazy("Type a name, so that the others know who you are."),
        "max_length": gettext_lazy(
            "A name can have %(limit_value)d characters at most. That one has %(show_value)d."
        ),
    }

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", gettext_lazy("Your name"))
        super().__init__(max_length=LONGEST_NAME, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": LONGEST_NAME, "autocomplete": "nickname", "dir": "auto"}


class NameForm(forms.Form):
    name = NameField()

    def __init__(
        self, data: QueryDict | None = None, *, usual_name: str = "", **options: Any
    ) -> None:
        """With a `usual_name`, that stands in for one which is left out."""
        if data is not None and usual_name and not data.get("name", "").strip():
            data = data.copy()
            data["name"] = usual_name
        super().__init__(data, **options)


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """A form's values, or a refusal in the words of its first error."""
    if form.is_valid():
        return form.cleaned_data
    raise Malformed(next(iter(form.errors.values()))[0])

import json
import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.notices import LONGEST_ENDPOINT
from games.notices.endpoints import service_of


class SubscriptionForm(forms.Form):
    subscription = forms.CharField(
        error_messages={"required": _("The browser sent no subscription. Notices need JavaScript.")}
    )

    def clean_subscription(self) -> dict[str, str]:
        match _read(self.cleaned_data["subscription"]):
            case {"endpoint": str(endpoint), "keys": {"p256dh": str(p256dh), "auth": str(auth)}}:
                if len(endpoint) > LONGEST_ENDPOINT or not service_of(endpoint):
                    raise forms.ValidationError(
                        _(
                            # Translators: TENK_PUSH_SERVICES is a setting. Leave it as it is.
                            "This browser’s push service is not one that the site knows. Try "
                            "another browser, or ask whoever runs the site to add it to "
                            "TENK_PUSH_SERVICES."
                        )
                    )
                if _are_keys(p256dh, auth):
                    return {"endpoint": endpoint, "p256dh": p256dh, "auth": auth}
        raise forms.ValidationError(_("That is not a push subscription with its two keys."))


class MuteForm(forms.Form):
    muted = forms.BooleanField(required=False)


def _read(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)


def _are_keys(p256dh: str, auth: str) -> bool:
    """A point on the curve in 65 bytes, and a secret of 16."""
    with suppress(ValueError):
        if re.fullmatch(r"[\w-]{87}=? [\w-]{22}(==)?", f"{p256dh} {auth}", re.ASCII):
            point = urlsafe_b64decode(p256dh.rstrip("=") + "=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
            return True
    return False

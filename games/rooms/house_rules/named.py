"""Rules with the name that a family gave them, and the token that carries both in a link."""

import json
import zlib
from dataclasses import dataclass

from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.models import Game, KeptRules, Room
from games.names import LONGEST_RULES_NAME, tidy
from games.rules.reasons import InvalidRules
from games.rules.ruleset import Ruleset, read_rules
from games.rules.variations import unlike_classic
from games.web.refusals import Malformed, reason

BY_TOKEN = "link:"  # stands before a token that is sent in place of a preset's key
LONGEST_JSON = 4096  # bytes; every setting with 36 combinations takes half


@dataclass(frozen=True)
class NamedRules:
    rules: Ruleset
    name: str = ""

    @classmethod
    def of(cls, holder: Room | Game | KeptRules) -> "NamedRules":
        return cls(holder.ruleset, holder.rules_name)

    @property
    def token(self) -> str:
        """The rules as text for a link, which opens on any site. zlib's checksum tells damage."""
        data = {"name": self.name, "rules": unlike_classic(self.rules)}
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        return urlsafe_base64_encode(zlib.compress(text.encode()))

    @property
    def key(self) -> str:
        return BY_TOKEN + self.token

    @property
    def path(self) -> str:
        return reverse("shared_rules", args=[self.token])


def read_token(token: str) -> NamedRules:
    match _unpack(token):
        case {"name": str(name), "rules": settings} if len(name) <= LONGEST_RULES_NAME:
            try:
                return NamedRules(read_rules(settings), tidy(name))
            except InvalidRules as refusal:
                # Translators: "reason" is a whole sentence.
                text = _("This site cannot play the rules in that link. %(reason)s")
                raise Malformed(tidy(text % {"reason": reason(refusal)})) from refusal
    raise Malformed(
        _("That link to house rules is damaged, or cut short. Ask for it to be sent again.")
    )


def _unpack(token: str) -> object:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_base64_decode(token), LONGEST_JSON)
        return json.loads(text) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError):
        return None

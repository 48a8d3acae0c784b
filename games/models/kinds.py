"""The kinds of room. Whatever differs among them is asked of these, not of the room's fields."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class RoomKind:
    page: str  # its template
    has_company: bool  # and so chat, notices, standings, a television and a host's settings
    why_no_company: "StrOrPromise" = ""
    why_no_visitors: "StrOrPromise" = ""  # Without one, its link lets anyone watch.


FRIENDS = RoomKind("rooms/page.html", has_company=True)
DAILY = RoomKind(
    "learn/attempt.html",
    has_company=False,
    why_no_company=_(
        "The daily challenge is ten rounds alone, with no hints. You can only roll and bank."
    ),
    # Its table shows the day's dice as they fall.
    why_no_visitors=_(
        "A daily challenge opens only for its own player. If that is you, go back to the "
        "device that began it, or sign in. Today’s challenge is on the front page."
    ),
)

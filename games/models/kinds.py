"""The kinds of room. Whatever differs among them is asked of these, not of the room's fields."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class RoomKind:
    page: str  # its template
    has_company: bool  # and so chat, notices and a television
    why_no_company: "StrOrPromise" = ""
    why_no_visitors: "StrOrPromise" = ""  # Without one, its link lets anyone watch.
    routes: frozenset[str] | None = None  # by name, where only some of a room's are open
    view: str = ""  # the path of the function that draws its page, if it has no table to show
    most_seats: int = 40  # players and watchers
    reopens: bool = True  # whether Undo or a correction can make its finished game go on

    def has_route(self, name: str | None) -> bool:
        return self.routes is None or name in self.routes

    @property
    def has_settings(self) -> bool:
        """Whether it has hosts' settings and a book of its own."""
        return self.has_company and self.has_route("standings")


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

# An event's people have their seats in its hall, where no game is played.
HALL = RoomKind(
    "events/event.html",
    has_company=True,
    routes=frozenset(
        {
            *("room", "name_room", "set_rules", "draft_rules", "lock", "replace_link"),
            *("leave", "rename_seat", "sit_out", "remove", "let_back", "appoint", "hand_over"),
            *("ask_for_seat", "withdraw_claim", "answer_claim", "make_seat_link", "end_loan"),
            *("veto", "accept", "shut_out"),
        }
    ),
    view="games.events.views.pages.event_page",
    most_seats=220,  # its entrants, and those who only help
)
# Each of its tables is a room for one game, whose seats follow those in the hall.
TABLE = RoomKind(
    "events/table.html",
    has_company=True,
    routes=frozenset(
        {
            *("room", "state", "poll", "tv", "tv_poll", "say", "prefer", "here", "hand_in"),
            *("move", "hurry", "nudge", "stand_in", "resign", "end"),
        }
    ),
)
PAST_TABLE = replace(TABLE, reopens=False)

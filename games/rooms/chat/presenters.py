"""A room's chat. What the site announces is worded here, for each reader."""

from dataclasses import dataclass
from datetime import datetime

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.text import named, sentence
from games.models import ChatLine, Seat
from games.rooms.house_rules.presenters.news import present_change

REACTIONS = ("👏", "🔥", "😱", "😂", "🍀", "😭")


@dataclass(frozen=True)
class Line:
    id: str
    kind: str
    seat: Seat
    text: str
    at: datetime | None  # where it may be read much later
    run: int = 0  # the first of the lines that this one has replaced

    @property
    def is_reaction(self) -> bool:
        return self.text in REACTIONS


def present_line(line: ChatLine) -> Line:
    said = line.kind == ChatLine.Kind.SAID
    text = line.text if said else _announcement(line)
    at, run = line.at if line.room.unhurried else None, (line.details or {}).get("first", line.pk)
    return Line(f"line-{line.pk}", line.kind, line.seat, text, at, run)


def draw_line(line: ChatLine) -> str:
    return render_to_string("rooms/chat/line.html", {"line": present_line(line)})


def _announcement(line: ChatLine) -> str:
    if line.kind == ChatLine.Kind.RULES:
        news = present_change(line, real_dice=bool(line.details and line.details.get("real_dice")))
        return format_html("{} {}", news.headline, " · ".join(news.changes))
    if line.kind == ChatLine.Kind.UNDID and line.details:
        times = line.details["times"]
        text = ngettext(
            "%(name)s undid %(count)s entry.", "%(name)s undid %(count)s entries.", times
        )
        return sentence(text, line.seat, count=times)
    if line.kind == ChatLine.Kind.CORRECTED and line.details:
        text = _(
            "%(name)s corrected %(other)s’s turn in round %(round)s, from %(was)s to %(points)s."
        )
        return sentence(text, line.seat, other=named(line.other), **line.details)
    text = _about_a_seat(ChatLine.Kind(line.kind))
    if line.details == {"reached": False}:
        text = _("%(name)s nudged %(other)s, but it reached no phone.")
    return sentence(text, line.seat, other=named(line.other))


def _about_a_seat(kind: ChatLine.Kind) -> str:
    return {
        ChatLine.Kind.UNDID: _("%(name)s undid the last entry."),
        ChatLine.Kind.CLOSED: _(
            "%(name)s called the last round. After it, the highest score wins."
        ),
        ChatLine.Kind.REOPENED: _("%(name)s took back the call for the last round."),
        ChatLine.Kind.GIVEN: _("The host gave %(name)s’s seat to a new device."),
        ChatLine.Kind.HINTED: _("%(name)s is playing with hints."),
        ChatLine.Kind.LET_IN: _("%(other)s confirmed that a new device is %(name)s’s."),
        ChatLine.Kind.SHUT_OUT: _(
            "A device that had been given %(name)s’s seat has lost it again."
        ),
        ChatLine.Kind.LENT: _("%(name)s now plays on %(other)s’s device."),
        ChatLine.Kind.TAKEN_HOME: _("%(name)s no longer plays on %(other)s’s device."),
        ChatLine.Kind.HOSTING: _("%(name)s is now the host."),
        ChatLine.Kind.APPOINTED: _("%(name)s is now a host too."),
        ChatLine.Kind.DISMISSED: _("%(name)s is no longer a host."),
        ChatLine.Kind.TOOK_OVER: _("The host was away, so %(name)s has taken over as host."),
        ChatLine.Kind.TOOK_BACK: _("%(name)s is back, and is the host again."),
        ChatLine.Kind.LET_BACK: _("The host let %(name)s join again."),
        # Translators: Reminded them that it is their turn.
        ChatLine.Kind.NUDGED: _("%(name)s nudged %(other)s."),
        ChatLine.Kind.STOOD_IN: _("A bot plays for %(name)s until they are back."),
        ChatLine.Kind.COUNTED: _("%(name)s made a game count again."),
        ChatLine.Kind.UNCOUNTED: _("%(name)s marked a game as not counting."),
        ChatLine.Kind.IMPORTED: _("%(name)s added earlier games to the book."),
        ChatLine.Kind.UNIMPORTED: _("%(name)s took imported games out of the book again."),
        ChatLine.Kind.JOINED: _("Two names in the book are now one: %(name)s."),
        ChatLine.Kind.REMOVED: _("The host removed %(name)s."),
    }[kind]

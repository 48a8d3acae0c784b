"""All on a room's page that follows from who is there, as a patch for one viewer.

The page holds every such part, marked with the fact that it depends on. The patch lists the facts
that are true, and the page's script shows and hides the parts to match.
"""

from dataclasses import dataclass

from django.utils.translation import ngettext

from games.common.access import Who
from games.common.offers import offers
from games.common.presence import Presence
from games.models import Room
from games.table.presenters.table import Timer, present_timer


@dataclass(frozen=True)
class PresencePatch:
    at: float  # so that a page can tell which of two is the later
    facts: list[str]  # such as "away-12" of seat 12, or "start" where this viewer may
    onlookers: str
    timer: Timer | None  # which stops and starts as people come and go


def present_presence(room: Room, who: Who, presence: Presence) -> PresencePatch:
    away = [f"away-{seat_id}" for seat_id in seats_away(room, presence)]
    facts = away + ["anyone-away"] * bool(away) + offers(room, who, presence)
    timer = present_timer(room.game) if room.game else None
    return PresencePatch(presence.now.timestamp(), facts, _onlookers(room, presence), timer)


def seats_away(room: Room, presence: Presence) -> list[int]:
    return [seat.pk for seat in room.roster if not seat.bot and not presence.here(seat.person_id)]


def _onlookers(room: Room, presence: Presence) -> str:
    count = presence.unknown + len(presence.people - {seat.person_id for seat in room.roster})
    text = ngettext(
        "%(count)d more is watching from the link.",
        "%(count)d more are watching from the link.",
        count,
    )
    return text % {"count": count} if count else ""

"""All on a room's page that follows from who is there, as a patch for one viewer.

The page holds every such part, marked with the fact that it depends on. The patch lists the facts
that are true, and the page's script shows and hides the parts to match.
"""

import json
from dataclasses import asdict, dataclass

from django.utils.translation import ngettext

from games.access import game_rights, roles
from games.access.offers import offers, why_not
from games.access.presence import Presence
from games.access.roles import Who
from games.models import Room
from games.table.timer.presenters import Timer, present_timer


@dataclass(frozen=True)
class PresencePatch:
    at: float  # so that a page can tell which of two is the later
    facts: list[str]  # such as "away-12" of seat 12, or "start" where this viewer may
    notes: dict[str, str]  # sentences, by the name of their place on the page
    timer: Timer | None  # which stops and starts as people come and go
    # By these a page that has been cut off knows whether to fetch itself again.
    yours: str  # their seats, and "host" while they have a host's powers
    chat: int

    @property
    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


def present_presence(room: Room, who: Who, presence: Presence, last_line: int) -> PresencePatch:
    away = [seat for seat in room.roster if not seat.bot and not presence.attends(seat)]
    facts = [f"{absence_in(room)}-{seat.pk}" for seat in away] + offers(room, who, presence)
    facts += ["you-idle"] * presence.idle(who)
    notes = {"onlookers": _onlookers(room, presence)}
    if room.playing and not room.unhurried and roles.is_playing(room, who):
        for seat in away:
            notes[f"skip-{seat.pk}"] = why_not(game_rights.check_skip, room, who, presence, seat)
    if room.unhurried and room.playing and roles.seats_of(room, who):
        for player in room.playing.still_in:
            if player.nudged:
                asked = room, who, presence, player.seat
                notes[f"nudge-{player.seat_id}"] = why_not(game_rights.check_nudge, *asked)
    timer = present_timer(room.game) if room.game else None
    yours = [str(seat.pk) for seat in roles.seats_of(room, who)]
    yours += ["host"] * roles.acts_as_host(room, who, presence)
    chat = last_line if yours else 0
    return PresencePatch(presence.now.timestamp(), facts, notes, timer, " ".join(yours), chat)


def absence_in(room: Room) -> str:
    """The fact of not being at the table. Over days nothing is made of it.

    Nor at an event with real dice, where most sit at their tables with no phone.
    """
    return "elsewhere" if room.unhurried or (room.part and room.real_dice) else "away"


def _onlookers(room: Room, presence: Presence) -> str:
    members = {person for seat in room.roster for person in room.holders.hands(seat)}
    count = presence.unknown + len(presence.people - members)
    text = ngettext(
        # Translators: People who opened the room's link and have not joined.
        "%(count)d more is watching from the link.",
        "%(count)d more are watching from the link.",
        count,
    )
    return text % {"count": count} if count else ""

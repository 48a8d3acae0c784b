"""What a member of an unhurried room has missed."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from games.models import By, ChatLine, Game, Holder, Room, Turn
from games.rooms.chat.selectors import chat_in

MOST_MISSED = 40


@dataclass(frozen=True)
class Missed:
    turns: list[Turn]  # the latest, and one more than are shown if there are more
    chat: list[ChatLine]
    started: list[Game]
    finished: list[Game]


def missed_by(room: Room, who: int) -> Missed | None:
    """Return what happened while they were not looking, until they put it away or play a turn."""
    holds = Holder.objects.of_members().filter(seat__room=room, person=who)
    start, end = holds.values_list("missed_from", "returned").first() or (None, None)
    if not start or not end:
        return None
    games = list(
        room.games.filter(Q(finished=None) | Q(finished__gt=start), batch=None).order_by("pk")
    )
    theirs = [seat for seat in room.roster if who in room.holders.awaited(seat)]
    turns = Turn.objects.filter(game__in=games, at__gt=start)
    played = Q(player__seat__in=theirs, by=By.PERSON)
    if turns.filter(played, at__gt=end).exists():
        return None

    def is_missed(moment: datetime | None) -> bool:
        return bool(moment and start < moment <= end)

    turns = turns.filter(at__lte=end).exclude(played).select_related("player__seat")
    missed = Missed(
        list(turns.prefetch_related("game").order_by("-pk")[: MOST_MISSED + 1])[::-1],
        [line for line in chat_in(room, who) if is_missed(line.at) and line.author_id != who],
        [game for game in games if is_missed(game.started)],
        [game for game in games if is_missed(game.finished)],
    )
    return missed if any(vars(missed).values()) else None

"""What an unhurried room tells one member: what they missed, and where else they are awaited."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q

from games.access import roles
from games.access.roles import Who
from games.models import By, ChatLine, Room, Turn
from games.rooms.chat.presenters import Line, present_line
from games.rooms.selectors import missed_by, turns_between, waiting_for
from games.table.presenters.words import recent_in_words
from games.table.recent import as_recent

MOST_MISSED = 40


@dataclass(frozen=True)
class Meanwhile:
    missed: list[Line]  # turns and chat, in order
    more: bool  # was missed before those
    waiting: list[Room]  # the other games in which it is their turn


def present_meanwhile(room: Room, who: Who, chat: list[ChatLine]) -> Meanwhile | None:
    if not who or not room.unhurried or not roles.seats_of(room, who):
        return None
    missed = _missed(room, who, chat, *between) if (between := missed_by(room, who)) else []
    waiting = list(waiting_for(who).exclude(pk=room.pk))
    return Meanwhile(missed[-MOST_MISSED:], len(missed) > MOST_MISSED, waiting)


def _missed(
    room: Room, who: int, chat: list[ChatLine], start: datetime, end: datetime
) -> list[Line]:
    """Once they have played a turn, they have caught up."""
    theirs = [seat for seat in room.roster if who in room.holders.awaited(seat)]
    own_turns = Q(player__seat__in=theirs, by=By.PERSON)
    if room.game and room.game.turns.filter(own_turns, at__gt=end).exists():
        return []
    turns = turns_between(room, start, end).exclude(own_turns)
    lines = [_turn_line(turn) for turn in turns.order_by("-pk")[: MOST_MISSED + 1]][::-1]
    lines += [present_line(one) for one in chat if start < one.at <= end and one.author_id != who]
    lines.sort(key=lambda line: line.at or end)
    return [replace(line, id=f"missed-{line.id}") for line in lines]


def _turn_line(turn: Turn) -> Line:
    words = recent_in_words(turn.game.lineup, as_recent(turn), turn.game.ruleset.dice)
    return Line(f"turn-{turn.pk}", "played", turn.player.seat, words, turn.at)

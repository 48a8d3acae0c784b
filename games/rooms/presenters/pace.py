"""What an unhurried room tells one member: what they missed, and where else they are awaited."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.access import roles
from games.access.roles import Who
from games.models import Game, Room, Turn
from games.rooms.chat.presenters import Line, present_line
from games.rooms.missed import MOST_MISSED, Missed, missed_by
from games.rooms.selectors import waiting_for
from games.table.presenters.ending import result_headline
from games.table.presenters.words import recent_in_words
from games.table.recent import as_recent


@dataclass(frozen=True)
class Meanwhile:
    missed: list[Line]  # turns, results and chat, in order
    more: bool  # was missed before those
    waiting: list[Room]  # the other games in which it is their turn


def present_meanwhile(room: Room, who: Who) -> Meanwhile | None:
    if not who or not room.unhurried or not roles.seats_of(room, who):
        return None
    missed = missed_by(room, who)
    lines = sorted(_lines(missed), key=lambda line: line.at or room.created) if missed else []
    # A result is shown however many turns have followed it.
    shown = [line for line in lines[:-MOST_MISSED] if line.kind == "result"] + lines[-MOST_MISSED:]
    return Meanwhile(
        [replace(line, id=f"missed-{line.id}") for line in shown],
        more=len(shown) < len(lines),
        waiting=list(waiting_for(who).exclude(pk=room.pk)),
    )


def _lines(missed: Missed) -> Iterator[Line]:
    """Go game by game, so that what happened at one moment stays in its order."""
    games = {*missed.started, *missed.finished, *(turn.game for turn in missed.turns)}
    for game in sorted(games, key=lambda game: game.pk):
        if game in missed.started:
            text = _("A new game started.")
            yield Line(f"start-{game.pk}", "start", game.lineup[0].seat, text, game.started)
        yield from (_turn_line(turn) for turn in missed.turns if turn.game == game)
        if game in missed.finished:
            yield _result_line(game)
    yield from map(present_line, missed.chat)


def _turn_line(turn: Turn) -> Line:
    words = recent_in_words(turn.game.sides, as_recent(turn), turn.game.ruleset.dice)
    return Line(f"turn-{turn.pk}", "played", turn.player.seat, words, turn.at)


def _result_line(game: Game) -> Line:
    seat = game.sides[game.state.winner or 0].members[0].seat
    return Line(f"result-{game.pk}", "result", seat, result_headline(game), game.finished)

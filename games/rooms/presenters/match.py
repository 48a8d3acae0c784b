"""How a room's match stands, for the table and the TV."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.text import sentence
from games.models import Room, Seat
from games.table.matches import Contender, next_starter, score_of


@dataclass(frozen=True)
class MatchLine:
    headline: str
    contenders: list[Contender]
    won: bool
    begun: bool


def present_match(room: Room) -> MatchLine | None:
    if not room.match:
        return None
    score, game = score_of(room.match), room.playing
    teams = [[one.seat for one in side.members] for side in game.sides] if game else room.next_teams
    playing = [] if score.winner else [score.contender(team) for team in teams]
    close = [one for one in playing if one.wins == score.to_win - 1]
    headline: str
    if score.winner:
        headline = sentence(_("%(name)s wins the match!"), score.winner)
    elif len(close) == len(playing) > 1:
        headline = _("The decider") if game else _("The next game decides the match")
    elif len(close) == 1:
        headline = sentence(_("Match point for %(name)s"), close[0])
    else:
        # Translators: A match. The number is from 2 to 7.
        headline = sentence(_("First to %(wins)s wins"), wins=score.to_win)
    shown = [one for one in score.contenders if one.wins or score.winner or one in playing]
    shown.sort(key=lambda one: -one.wins)
    return MatchLine(headline, shown, won=bool(score.winner), begun=bool(score.last_game))


def who_starts(room: Room, match: MatchLine | None) -> Seat | None:
    """Return who will start the next game, unless chance decides."""
    return (next_starter(room) if match and not match.won else None) or room.starter

"""How a turn ended, in words."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.language.text import named, sentence
from games.models import By, Player, Side
from games.models.recent import RecentTurn
from games.rules.playback import Step
from games.rules.scoring import DICE
from games.rules.state import EndedTurn

PLAYED_FOR = {
    # Translators: Tags on a move that was played for someone, and by whom.
    By.BOT.value: gettext_lazy("by a stand-in bot"),
    By.TIMER.value: gettext_lazy("by the timer"),
    By.HOST.value: gettext_lazy("by the host"),
}


def recent_in_words(players: Sequence[Side], turn: RecentTurn, dice: int) -> str:
    """Word a line of the log: a turn, anyone whom it bumped, and whether a stand-in played it."""
    player = players[turn.player].member(turn.member)
    parts = [turn_in_words(player, turn, dice, turn.by), *bumps_in_words(players, turn)]
    if turn.by == By.BOT and not player.seat.bot:
        parts.append(sentence(_("a bot played this turn")))
    return SafeString(" · ".join(parts))


def turn_in_words(name: object, turn: RecentTurn | EndedTurn, dice: int, by: str = "") -> str:
    """Say how a turn ended, in a game of so many dice, with no full stop."""
    match turn.outcome:
        case "bank" if by == By.TIMER:
            text = _("Time ran out: %(points)s banked for %(name)s")
        case "skip" if by == By.TIMER:
            text = _("Time ran out for %(name)s")
        case "bank" if turn.lost:
            text = _("%(name)s lost %(lost)s to a farkle, then banked %(points)s")
        case "bank":
            # Translators: These lines of the log have no full stop. Some pages add one.
            text = _("%(name)s banked %(points)s")
        case "farkle" if turn.cancelled:
            text = _("%(name)s farkled a third time, which cancelled a bank of %(points)s")
        case "farkle" if turn.points:
            # Translators: The third in a row, which costs points.
            text = _("%(name)s farkled a third time, and paid %(points)s")
        case "farkle" if turn.lost:
            text = _("%(name)s farkled and lost %(lost)s")
        case "farkle":
            text = _("%(name)s farkled")
        case "bust":
            text = _("%(name)s went past the target")
        case "skip":
            text = _("%(name)s was skipped")
        case "leave":
            text = _("%(name)s left the game")
        case "six" if dice < DICE:
            text = _("%(name)s rolled five of a kind")
        case "six":
            text = _("%(name)s rolled six of a kind")
        case _other:
            text = _("%(name)s’s turn was cut short")
    return sentence(text, name, points=abs(turn.points), lost=turn.lost)


def bumps_in_words(players: Sequence[object], turn: RecentTurn | EndedTurn) -> list[str]:
    text = _("%(name)s bumped %(rival)s back to %(points)s")
    return [
        sentence(text, players[bump.by], rival=named(players[bump.player]), points=bump.after)
        for bump in turn.bumps
    ]


def played_for(mover: Player, step: Step, by: By) -> str:
    """Say who made a move that was not its player's own."""
    if step.move.do in ("join", "leave", "close", "end"):
        return ""
    return "" if mover.made(by) else str(PLAYED_FOR[by])


def with_full_stop(words: str) -> SafeString:
    """Make a line of the log, or a headline, fit to stand among other sentences."""
    return format_html("{}.", words)


def starring(sides: Sequence[Side], player: Player) -> list[Side]:
    """Put a member in their team's place, for words about what that one person did."""
    return [player if side.index == player.index else side for side in sides]

"""The score sheet: turn by turn, and roll by roll."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.common.numbers import number
from games.common.text import sentence
from games.history.presenters.commentary import played_for
from games.history.selectors.timeline import Timeline
from games.models import Seat
from games.rules.scoring import Faces, score
from games.rules.state import EndedTurn
from games.table.presenters.table import View
from games.table.presenters.words import turn_in_words


@dataclass
class Roll:
    move: int
    dice: Faces
    keep: Faces = ()
    points: int = 0


@dataclass
class Entry:
    """A turn on the sheet. The last may still be in play."""

    round: int
    player: int
    seat: Seat
    rolls: list[Roll] = field(default_factory=list)
    ended: EndedTurn | None = None
    move: int = 0  # its latest
    played_for: str = ""

    @property
    def in_words(self) -> str:
        if ended := self.ended:
            return turn_in_words(self.seat, ended.outcome, ended.points, ended.lost)
        return sentence(_("%(name)s’s turn"), self.seat)

    @property
    def mark(self) -> str:
        """What would be pencilled into its box."""
        assert self.ended
        if points := self.ended.points:
            return f"+{number(points)}" if points > 0 else number(points)
        return outcome_name(self.ended)


def entries(timeline: Timeline) -> list[Entry]:
    sheet: list[Entry] = []
    for step in timeline.steps:
        move, player = step.move, step.before.to_move
        assert player is not None
        if not (move.dice or step.ended):
            continue
        if not sheet or sheet[-1].ended:
            round_ = sheet[-1].round + (player <= sheet[-1].player) if sheet else 1
            sheet.append(Entry(round_, player, timeline.seats[player]))
        entry = sheet[-1]
        if move.keep:
            entry.rolls[-1].keep = move.keep
            entry.rolls[-1].points = score(move.keep, timeline.game.ruleset)
        if move.dice:
            entry.rolls.append(Roll(step.number, move.dice))
        entry.ended, entry.move = step.ended, step.number
        entry.played_for = played_for(timeline, step) or entry.played_for
    return sheet


def present_sheet(timeline: Timeline) -> View:
    sheet = entries(timeline)
    rounds: dict[int, list[Entry | None]] = {}
    for entry in sheet:
        if entry.ended:
            rounds.setdefault(entry.round, [None] * len(timeline.seats))[entry.player] = entry
    return {
        "seats": timeline.seats,
        "rounds": list(rounds.items()),
        "totals": [player.score for player in timeline.state.players],
        "entries": sheet,
        "any_played_for": any(entry.played_for for entry in sheet),
    }


def outcome_name(turn: EndedTurn) -> str:
    return {
        "bank": _("Banked"),
        "farkle": _("Farkle"),
        "bust": _("Bust"),
        "skip": _("Skipped"),
        "leave": _("Left"),
        "six": _("Six of a kind"),
        "stop": _("Cut short"),
    }[turn.outcome]

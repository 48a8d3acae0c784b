"""The score sheet: turn by turn, and roll by roll."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.numbers import number
from games.common.text import sentence
from games.history.presenters.commentary import played_for
from games.history.selectors.timeline import Timeline
from games.models import Player
from games.rules.scoring import Faces, score
from games.rules.state import EndedTurn
from games.table.presenters.words import turn_in_words

OUTCOME_NAMES = {
    "bank": gettext_lazy("Banked"),
    "farkle": gettext_lazy("Farkle"),
    "bust": gettext_lazy("Bust"),
    "skip": gettext_lazy("Skipped"),
    "leave": gettext_lazy("Left"),
    "six": gettext_lazy("Six of a kind"),
    "stop": gettext_lazy("Cut short"),
}


@dataclass(frozen=True)
class Roll:
    move: int
    dice: Faces
    keep: Faces = ()
    points: int = 0
    called: bool = False  # a farkle, and `points` is what calling it gave up


@dataclass(frozen=True)
class Entry:
    """A turn on the sheet. The last may still be in play."""

    round: int
    player: Player
    carried: int = 0  # by a piggyback
    rolls: tuple[Roll, ...] = ()
    ended: EndedTurn | None = None
    move: int = 0  # its latest
    played_for: str = ""

    @property
    def in_words(self) -> str:
        if ended := self.ended:
            return turn_in_words(self.player, ended.outcome, ended.points, ended.lost)
        return sentence(_("%(name)s’s turn"), self.player)

    @property
    def mark(self) -> str:
        """What would be pencilled into its box."""
        assert self.ended
        if points := self.ended.points:
            return f"+{number(points)}" if points > 0 else number(points)
        return str(OUTCOME_NAMES[self.ended.outcome])


@dataclass(frozen=True)
class Round:
    number: int
    boxes: list[Entry | None]  # one for each player


@dataclass(frozen=True)
class Sheet:
    players: list[Player]
    rounds: list[Round]
    totals: list[int]
    entries: list[Entry]

    @property
    def any_played_for(self) -> bool:
        return any(entry.played_for for entry in self.entries)


def entries(timeline: Timeline) -> list[Entry]:
    sheet: list[Entry] = []
    for step in timeline.steps:
        move, player = step.move, step.before.to_move
        assert player is not None
        if not (move.dice or step.ended):
            continue
        if not sheet or sheet[-1].ended:
            round_ = sheet[-1].round + (player <= sheet[-1].player.index) if sheet else 1
            offer = step.before.offer if move.do == "piggyback" else None
            sheet.append(Entry(round_, timeline.players[player], offer.points if offer else 0))
        rolls = list(sheet[-1].rolls)
        if move.keep:
            points = score(move.keep, timeline.game.ruleset)
            rolls[-1] = replace(rolls[-1], keep=move.keep, points=points)
        if move.do == "call":
            rolls[-1] = replace(rolls[-1], called=True, points=step.before.turn.points)
        if move.dice:
            rolls.append(Roll(step.number, move.dice))
        note = played_for(timeline.players, step, timeline.made_by(step))
        sheet[-1] = replace(
            sheet[-1],
            rolls=tuple(rolls),
            ended=step.ended,
            move=step.number,
            played_for=note or sheet[-1].played_for,
        )
    return sheet


def present_sheet(timeline: Timeline) -> Sheet:
    sheet = entries(timeline)
    rounds: dict[int, list[Entry | None]] = {}
    for entry in sheet:
        if entry.ended:
            rounds.setdefault(entry.round, [None] * len(timeline.players))[entry.player.index] = (
                entry
            )
    return Sheet(
        players=timeline.players,
        rounds=[Round(*round_) for round_ in rounds.items()],
        totals=[player.score for player in timeline.state.players],
        entries=sheet,
    )

"""The score sheet: turn by turn, and roll by roll."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.language.numbers import number
from games.language.text import sentence
from games.models import Game, Player, Side
from games.rules.ruleset import Ruleset
from games.rules.scoring import Faces, score
from games.rules.state import EndedTurn
from games.table.presenters.words import bumps_in_words, played_for, turn_in_words, with_full_stop
from games.table.timeline import Timeline

OUTCOME_NAMES = {
    # Translators: How a turn ended, in a narrow column.
    "bank": pgettext_lazy("on the score sheet", "Banked"),
    "farkle": gettext_lazy("Farkle"),
    # Translators: Went past an exact target.
    "bust": pgettext_lazy("on the score sheet", "Bust"),
    "skip": pgettext_lazy("on the score sheet", "Skipped"),
    # Translators: The player left the game.
    "leave": pgettext_lazy("on the score sheet", "Left"),
    "six": gettext_lazy("Six of a kind"),
    "stop": pgettext_lazy("on the score sheet", "Cut short"),
}
ROUNDS_SHOWN, MOST_UNFOLDED = 12, 16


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
    bumps: tuple[str, ...] = ()  # in words

    @property
    def in_words(self) -> str:
        if self.ended:
            return turn_in_words(self.player, self.ended, len(self.ended.turn.dice))
        return sentence(_("%(name)s’s turn"), self.player)


@dataclass(frozen=True)
class Mark:
    """What would be pencilled into a box."""

    text: str
    score: int | None  # where it changed
    link: str  # where a tap leads
    played_for: bool = False
    corrected: str = ""  # what it was, and who changed it
    struck: bool = False  # It lies after the end that a correction has made.


@dataclass(frozen=True)
class Round:
    number: int
    boxes: list[list[Mark]]  # one for each player: their turn and any bumps, as they came


@dataclass(frozen=True)
class Sheet:
    players: Sequence[Side]
    starts: list[int]  # one for each player, if any has a head start
    rounds: list[Round]
    totals: list[int]
    entries: list[Entry]

    @property
    def earlier(self) -> int:
        """How many rounds a page folds away, so that a long game does not make it long."""
        return len(self.rounds) - ROUNDS_SHOWN if len(self.rounds) > MOST_UNFOLDED else 0

    @property
    def any_struck(self) -> bool:
        return any(mark.struck for one in self.rounds for box in one.boxes for mark in box)

    @property
    def any_played_for(self) -> bool:
        return any(entry.played_for for entry in self.entries)


def outcome_names(rules: Ruleset) -> dict[str, str]:
    names = {outcome: str(name) for outcome, name in OUTCOME_NAMES.items()}
    return names | {"six": _("Five of a kind")} if rules.dice == 5 else names


def entries(timeline: Timeline) -> list[Entry]:
    sheet: list[Entry] = []
    for step in timeline.steps:
        move, mover = step.move, timeline.mover(step)
        if not (move.dice or step.ended):
            continue
        if not sheet or sheet[-1].ended:
            round_ = sheet[-1].round + (mover.index <= sheet[-1].player.index) if sheet else 1
            offer = step.before.offer if move.do == "piggyback" else None
            sheet.append(Entry(round_, mover, offer.points if offer else 0))
        rolls = list(sheet[-1].rolls)
        if move.keep:
            points = score(move.keep, timeline.game.ruleset)
            rolls[-1] = replace(rolls[-1], keep=move.keep, points=points)
        if move.do == "call":
            rolls[-1] = replace(rolls[-1], called=True, points=step.before.turn.points)
        if move.dice:
            rolls.append(Roll(step.number, move.dice))
        note = played_for(mover, step, timeline.made_by(step))
        bumps = bumps_in_words(timeline.players, step.ended) if step.ended else []
        sheet[-1] = replace(
            sheet[-1],
            player=mover,
            rolls=tuple(rolls),
            ended=step.ended,
            move=step.number,
            played_for=note or sheet[-1].played_for,
            bumps=tuple(map(with_full_stop, bumps)),
        )
    return sheet


def present_sheet(timeline: Timeline) -> Sheet:
    game, sheet = timeline.game, entries(timeline)
    players = game.sides if game.struck else timeline.players
    rounds: dict[int, list[list[Mark]]] = defaultdict(lambda: [[] for _player in players])
    names, corrected = outcome_names(game.ruleset), _corrections(game)
    moves, correct = (reverse(page, args=[game.public_id]) for page in ("replay", "correct"))
    for entry in sheet:
        link = f"{moves}{entry.move}/"
        if game.real_dice and (step := timeline.step(entry.move)).move.do == "enter":
            link = f"{correct}?turn={step.after.turns}"
        for player, mark in _marks(entry, names, link, corrected.get(entry.move, "")):
            rounds[entry.round][player].append(mark)
    for data, _by, _at, box, *_member in game.struck or ():
        if box:
            text = f"+{number(data['points'])}" if data["points"] else names["farkle"]
            rounds[box[0]][box[1]].append(Mark(text, None, "", struck=True))
    starts, scores = dict(game.head_starts), [one.score for one in timeline.state.players]
    return Sheet(
        players=players,
        starts=[starts.get(player, 0) for player in players] if starts else [],
        rounds=[Round(*round_) for round_ in sorted(rounds.items())],
        totals=scores + [0] * (len(players) - len(scores)),
        entries=sheet,
    )


def _corrections(game: Game) -> dict[int, str]:
    """Say of each corrected move what it was before its last change, and who made that."""
    # Translators: In a box of the score sheet: the points before a correction, and who made it.
    text, unsigned = _("was %(points)s · %(name)s"), _("was %(points)s")
    return {
        one.move: sentence(text if one.seat else unsigned, one.seat, points=one.was)
        for one in game.corrected
    }


def _marks(
    entry: Entry, names: dict[str, str], link: str, corrected: str
) -> Iterator[tuple[int, Mark]]:
    """Yield a turn's marks, each with the player in whose column it stands."""
    if not (turn := entry.ended):
        return
    text = f"+{number(turn.points)}" if turn.points > 0 else number(turn.points)
    text, total = (text, turn.score) if turn.points else (names[turn.outcome], None)
    yield turn.player, Mark(text, total, link, bool(entry.played_for), corrected)
    for bump in turn.bumps:
        yield bump.player, Mark(pgettext("on the score sheet", "Bumped"), bump.after, link)

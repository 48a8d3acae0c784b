"""One move of a replay: the table as it then stood, and what there is to say about it."""

from dataclasses import dataclass

from games.common.numbers import decimal
from games.history.presenters.commentary import move_in_words, played_for
from games.history.presenters.review import Judgement, present_decision
from games.history.selectors.timeline import Timeline
from games.models import Player
from games.rules.scoring import Faces
from games.strategy.review import Review
from games.table.jinja import draw
from games.table.presenters.arena import NOBODYS, present_arena
from games.table.recent import recent_turns


@dataclass(frozen=True)
class Outlook:
    """Everyone's chance of winning or, alone, the turns that the game should take."""

    chances: list[tuple[Player, float]]
    estimate: bool = False
    turns: str = ""


@dataclass(frozen=True)
class Frame:
    arena: str
    log: str
    said: str
    played_for: str
    judgement: Judgement | None
    chosen_from: Faces
    outlook: Outlook | None


def present_frame(timeline: Timeline, review: Review | None, number: int) -> Frame:
    """Move 0 is the table before anyone has moved."""
    steps = [(step, timeline.made_by(step)) for step in timeline.steps[:number]]
    arena = present_arena(timeline.game, timeline.states[number], recent_turns(steps))
    step = timeline.step(number) if number else None
    decision = review.moves[number - 1].decision if review and step else None
    return Frame(
        arena=draw("table/arena.jinja", arena=arena, viewpoint=NOBODYS, timer=None),
        log=draw("table/log.jinja", arena=arena),
        said=move_in_words(timeline, step) if step else "",
        played_for=played_for(timeline, step) if step else "",
        judgement=present_decision(decision, review) if review and decision else None,
        chosen_from=step.before.turn.dice if step else (),
        outlook=_outlook(timeline, review, number) if review else None,
    )


def _outlook(timeline: Timeline, review: Review, number: int) -> Outlook:
    now = review.moves[number - 1] if number else review
    if now.turns is not None:
        return Outlook([], turns=decimal(now.turns))
    players = timeline.players[: len(timeline.states[number].players)]
    return Outlook(list(zip(players, now.chances, strict=False)), review.basis == "estimate")

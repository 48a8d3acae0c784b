"""One move of a replay: the table as it then stood, and what there is to say about it."""

from dataclasses import dataclass

from games.history.presenters.commentary import move_in_words, played_for
from games.history.presenters.review import Judgement, present_decision
from games.history.selectors.reviews import ReviewAt
from games.language.numbers import decimal, number, plural_count
from games.models import Game, Player
from games.rules.scoring import Faces
from games.table.jinja import draw
from games.table.presenters.arena import NOBODYS, present_arena
from games.table.rewind import Position


@dataclass(frozen=True)
class Outlook:
    """Everyone's chance of winning or, alone, the turns or the score to expect."""

    chances: list[tuple[Player, float]]
    estimate: bool = False
    turns: str = ""
    plural: int = 0  # which chooses the word after `turns`
    total: str = ""


@dataclass(frozen=True)
class Frame:
    arena: str
    log: str
    said: str
    played_for: str
    judgement: Judgement | None
    chosen_from: Faces
    outlook: Outlook | None


def present_frame(game: Game, position: Position, review: ReviewAt | None) -> Frame:
    arena = present_arena(game, position.state, position.recent)
    players = game.lineup[: len(position.state.players)]
    step, decision = position.led_by[0] if position.led_by else None, review and review.decision
    judgement = None
    if review and decision:
        judgement = present_decision(decision, review.basis, game.ruleset)
    return Frame(
        arena=draw("table/arena.jinja", arena=arena, viewpoint=NOBODYS, timer=None),
        log=draw("table/log.jinja", arena=arena),
        said=move_in_words(players, step) if step else "",
        played_for=played_for(players, *position.led_by) if position.led_by else "",
        judgement=judgement,
        chosen_from=step.before.turn.dice if step else (),
        outlook=_outlook(players, review) if review else None,
    )


def _outlook(players: list[Player], review: ReviewAt) -> Outlook:
    if review.turns is not None:
        return Outlook([], turns=decimal(review.turns), plural=plural_count(review.turns))
    if review.total is not None:
        return Outlook([], total=number(round(review.total)))
    return Outlook(list(zip(players, review.chances, strict=False)), review.basis == "estimate")

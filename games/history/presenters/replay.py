"""One move of a replay: the table as it then stood, and what there is to say about it."""

from dataclasses import dataclass

from games.history.presenters.commentary import move_in_words
from games.history.presenters.review import Judgement, present_decision
from games.language.numbers import decimal, number, plural_count
from games.models import Game, Side
from games.rules.scoring import Faces
from games.strategy.advice import Basis
from games.strategy.review import ReviewedMove
from games.table.jinja import draw
from games.table.presenters.arena import NOBODYS, present_arena
from games.table.presenters.words import played_for, starring
from games.table.rewind import Position


@dataclass(frozen=True)
class Outlook:
    """Everyone's chance of winning or, alone, the turns or the score to expect."""

    chances: list[tuple[Side, float]]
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


def present_frame(
    game: Game, position: Position, reviewed: tuple[Basis, ReviewedMove] | None
) -> Frame:
    arena = present_arena(game, position.state, position.recent)
    players = game.sides[: len(position.state.players)]
    step = position.led_by[0] if position.led_by else None
    mover = players[step.before.to_move or 0].member(position.member) if step else None
    basis, move = reviewed or (None, None)
    decision = move.decision if move else None
    return Frame(
        arena=draw("table/arena.jinja", arena=arena, viewpoint=NOBODYS, timer=None),
        log=draw("table/log.jinja", arena=arena),
        said=move_in_words(starring(players, mover), step) if step and mover else "",
        played_for=played_for(mover, *position.led_by) if mover and position.led_by else "",
        judgement=present_decision(decision, basis, game.ruleset) if basis and decision else None,
        chosen_from=step.before.turn.dice if step else (),
        outlook=_outlook(players, *reviewed) if reviewed else None,
    )


def _outlook(players: list[Side], basis: Basis, move: ReviewedMove) -> Outlook:
    if move.turns is not None:
        return Outlook([], turns=decimal(move.turns), plural=plural_count(move.turns))
    if move.total is not None:
        return Outlook([], total=number(round(move.total)))
    return Outlook(list(zip(players, move.chances, strict=False)), basis == "estimate")

"""One move of a replay: the table as it then stood, and what there is to say about it."""

from typing import Any

from games.common.numbers import decimal, percent
from games.history.presenters.commentary import move_in_words, played_for
from games.history.presenters.review import present_decision
from games.history.selectors.timeline import Timeline
from games.strategy.review import Review
from games.table.presenters.table import View, present_table, with_last_turn


def present_frame(timeline: Timeline, review: Review | None, number: int) -> View:
    """Move 0 is the table before anyone has moved."""
    game, recent = timeline.game, list[list[Any]]()
    for step in timeline.steps[:number]:
        if step.ended:
            recent = with_last_turn(recent, step.after, timeline.made_by(step))
    for player in game.lineup:
        player.stand_in = ""  # That is who plays for them now, which says nothing of this move.
    view = present_table(game, timeline.states[number], recent) | {"real_dice": game.real_dice}
    if number:
        step = timeline.step(number)
        view |= {"said": move_in_words(timeline, step), "played_for": played_for(timeline, step)}
    if review:
        view |= _outlook(timeline, review, number)
        if number and (decision := review.moves[number - 1].decision):
            view["decision"] = present_decision(decision, review)
            view["chosen_from"] = timeline.states[number - 1].turn.dice
    return view


def _outlook(timeline: Timeline, review: Review, number: int) -> View:
    now = review.moves[number - 1] if number else review
    if now.turns is not None:
        return {"turns": decimal(now.turns)}
    seats = timeline.seats[: len(timeline.states[number].players)]
    return {
        "chances": list(zip(seats, map(percent, now.chances), strict=False)),
        "estimate": review.basis == "estimate",
    }

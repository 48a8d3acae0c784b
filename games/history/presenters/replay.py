"""One move of a replay: the table as it then stood, and what there is to say about it."""

from games.common.numbers import decimal, percent
from games.history.presenters.commentary import move_in_words, played_for
from games.history.presenters.review import present_decision
from games.history.selectors.timeline import Timeline
from games.strategy.review import Review
from games.table.jinja import draw
from games.table.presenters.arena import NOBODYS, present_arena
from games.table.presenters.table import View
from games.table.recent import recent_turns


def present_frame(timeline: Timeline, review: Review | None, number: int) -> View:
    """Move 0 is the table before anyone has moved."""
    steps = [(step, timeline.made_by(step)) for step in timeline.steps[:number]]
    arena = present_arena(timeline.game, timeline.states[number], recent_turns(steps))
    view: View = {
        "real_dice": arena.real_dice,
        "arena": draw("table/arena.jinja", arena=arena, viewpoint=NOBODYS, timer=None),
        "log": draw("table/log.jinja", arena=arena),
    }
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

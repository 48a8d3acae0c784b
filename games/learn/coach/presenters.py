"""What the coach says of a person's latest choice, until they make another."""

from django.utils.translation import gettext as _

from games.common import odds
from games.learn.reasons import why_better
from games.models import By, Game
from games.rules.moves import Move
from games.strategy.advice import Option, advise
from games.strategy.puzzles import cost
from games.table.presenters.naming import keep_in_words
from games.table.rewind import position_after

REAL_MISTAKE = 1.0  # what a review calls an inaccuracy, or worse


def coach_line(game: Game) -> str:
    """For a game that one person plays. Their first roll of a turn clears it."""
    made = game.moves.filter(by=By.PERSON, number__lte=game.move_count).order_by("-number")
    if not (number := made.values_list("number", flat=True).first()):
        return ""
    led_by = position_after(game, number).led_by
    assert led_by
    step = led_by[0]
    options = advise(step.before, odds.library().table(game.ruleset)).options
    chosen = Move(step.move.do, tuple(sorted(step.move.keep)))
    played = next((option for option in options if option.move == chosen), None)
    if not played or cost(played, options[0]) < REAL_MISTAKE:
        return ""
    return f"{_better(options[0], game)} {why_better(options[0], played)}"


def _better(best: Option, game: Game) -> str:
    if best.move.keep:
        banks = best.move.do == "bank"
        text = (
            _("Better: keep %(keep)s, and bank.")
            if banks
            else _("Better: keep %(keep)s, and roll.")
        )
        return text % {"keep": keep_in_words(best.move.keep, game.ruleset)}
    return {
        "piggyback": _("Better: piggyback."),
        "call": _("Better: call the farkle."),
        "pass": _("Better: pass the dice."),
    }.get(best.move.do, _("Better: start from 0."))

"""What the coach says of a person's latest choice, until they make another."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.language.text import sentence
from games.learn.reasons import why_better
from games.models import By, Game
from games.rules.moves import Move
from games.strategy.advice import advise
from games.strategy.puzzles import cost
from games.table import odds
from games.table.rewind import position_after
from games.web.tags import dice

REAL_MISTAKE = 1.0  # what a review calls an inaccuracy, or worse


def coach_line(game: Game) -> str:
    """As HTML, for a game that one person plays. Their first roll of a turn clears it."""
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
    return format_html("{} {}", _better(options[0].move), why_better(options[0], played))


def _better(best: Move) -> SafeString:
    match best.do:
        case "bank":
            # Translators: %(dice)s is a picture of the dice.
            text = _("Better: keep %(dice)s and bank.")
        case "roll" if best.keep:
            # Translators: %(dice)s is a picture of the dice.
            text = _("Better: keep %(dice)s and roll.")
        case "piggyback":
            text = _("Better: piggyback.")
        case "call":
            text = _("Better: call the farkle.")
        case "pass":
            text = _("Better: pass the dice.")
        case _:
            text = _("Better: start from 0.")
    return sentence(text, dice=dice(best.keep))

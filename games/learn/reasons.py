"""Why one choice is better than another, in a sentence."""

from django.utils.translation import gettext as _

from games.language.numbers import number, percent
from games.strategy.advice import Option


def why_better(best: Option, other: Option) -> str:
    values = {
        "risk": percent(best.farkle),
        "other_risk": percent(other.farkle),
        "held": number(best.turn_points),
        "other_held": number(other.turn_points),
        "mean": number(round(best.points)),
        "other_mean": number(round(other.points)),
    }
    return _sentence(best, other) % values


def _sentence(best: Option, other: Option) -> str:
    """Where the better choice earns no more points, the reason lies in the scores."""
    if other.loses and not best.loses:
        return _("Banking %(other_held)s loses the game for certain.")
    earns_more = round(best.points) > round(other.points)
    match best.move.do, other.move.do:
        case "roll", "bank" if earns_more:
            # Translators: A risk is a percentage, such as "8%". The other values are points.
            return _(
                "Even with a risk of %(risk)s, rolling on averages %(mean)s, "
                "where banking gives %(other_held)s."
            )
        case "roll", "bank":
            return _(
                "At these scores %(other_held)s is too little, so a risk of %(risk)s is worth it."
            )
        case "bank", "roll" if earns_more:
            return _(
                "Banking makes sure of %(held)s, where rolling on, "
                "with a risk of %(other_risk)s, averages only %(other_mean)s."
            )
        case "bank", "roll":
            return _("At these scores a sure %(held)s is worth more than a risk of %(other_risk)s.")
        case "bank", "bank" if earns_more:
            return _("The same roll can bank %(held)s instead of %(other_held)s.")
        case "bank", "bank":
            return _("At these scores it is better to bank %(held)s than %(other_held)s.")
    if earns_more:
        return _(
            "The better choice averages %(mean)s at a risk of %(risk)s, "
            "against %(other_mean)s at a risk of %(other_risk)s."
        )
    return _(
        "At these scores, holding %(held)s at a risk of %(risk)s does more "
        "than holding %(other_held)s at a risk of %(other_risk)s."
    )

"""Moves, and the solver's verdicts on them, in words."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from games.language.numbers import decimal, fine_percent, number, percent, plural_count
from games.language.text import sentence
from games.models import Side
from games.rules.playback import Step
from games.rules.scoring import Faces
from games.rules.state import EndedTurn
from games.strategy.advice import Basis, Option
from games.strategy.grades import Measure, weigh
from games.strategy.review import Decision
from games.table.presenters.naming import equal_dice
from games.table.presenters.words import bumps_in_words, turn_in_words, with_full_stop

GRADE_NAMES = {
    "best": pgettext_lazy("grade of a choice", "Best"),
    "good": pgettext_lazy("grade of a choice", "Good"),
    "inaccuracy": pgettext_lazy("grade of a choice", "Inaccuracy"),
    "mistake": pgettext_lazy("grade of a choice", "Mistake"),
    "blunder": pgettext_lazy("grade of a choice", "Blunder"),
}


def move_in_words(players: Sequence[Side], step: Step) -> str:
    move, ended = step.move, step.ended
    if move.do == "end":
        return _("The game was ended.")
    if move.do == "close":
        return _("The last round was called.")
    if move.do == "join":
        return sentence(_("%(name)s joined the game."), players[len(step.before.players)])
    if move.do == "leave":
        return sentence(_("%(name)s left the game."), players[move.player])
    assert step.before.to_move is not None
    player = players[step.before.to_move]
    if ended and not move.dice:
        told = turn_in_words(player, ended, step.before.rules.dice), *bumps_in_words(players, ended)
        return SafeString(" ".join(map(with_full_stop, told)))
    if move.do == "piggyback":
        text = _("%(name)s piggybacked on %(carried)s and rolled %(dice)s.")
    elif move.do == "call" and step.before.turn.points:
        text = _("%(name)s called the farkle, gave up %(held)s and rolled %(dice)s.")
    elif move.do == "call":
        text = _("%(name)s called the farkle and rolled %(dice)s.")
    elif move.keep:
        # Translators: Dice are given by their faces: "1-1-5", or "a 5" for one. So too in the like
        # sentences.
        text = _("%(name)s kept %(keep)s and rolled %(dice)s.")
    else:
        text = _("%(name)s rolled %(dice)s.")
    said = sentence(
        text,
        player,
        keep=_faces(move.keep),
        dice=_faces(move.dice),
        held=step.before.turn.points,
        carried=step.before.offer.points if step.before.offer else 0,
    )
    return SafeString(f"{said} {_how_it_fell(ended)}") if ended else said


def verdict(decision: Decision, basis: Basis, all_dice: int) -> str:
    """Banked 350 with 4 dice left. Rolling was better: 46% to win, against 43%."""
    played, best = decision.played, decision.best
    measure = weigh(played, best).measure
    more, less = _worths(best, played, measure)
    if played.loses and not best.loses:
        # Translators: "better" is a whole clause, such as "Rolling was better".
        text = _("%(better)s, since that bank lost the game for certain.")
    elif more == less:
        # Translators: "better" is a whole clause, such as "Rolling was better".
        text = _("%(better)s, by a hair.")
    elif measure == "points":
        text = _(
            # Translators: "better" is a whole clause. The numbers are points.
            "%(better)s: the game was as good as decided, but that turn averages %(more)s, "
            "against %(less)s."
        )
    elif basis == "solo":
        text = ngettext(
            # Translators: "better" is a whole clause. The numbers have one decimal place.
            "%(better)s: %(more)s turns to go, against %(less)s.",
            "%(better)s: %(more)s turns to go, against %(less)s.",
            plural_count(best.turns or 0),
        )
    elif basis == "total":
        # Translators: "better" is a whole clause. The numbers are final scores to expect.
        text = _("%(better)s: on course for %(more)s, against %(less)s.")
    elif basis == "estimate":
        # Translators: "better" is a whole clause. The others are percentages.
        text = _("%(better)s: an estimated %(more)s to win, against %(less)s.")
    else:
        # Translators: "better" is a whole clause. The others are percentages.
        text = _("%(better)s: %(more)s to win, against %(less)s.")
    judged = text % {"better": better_in_words(best, played), "more": more, "less": less}
    return f"{choice_in_words(played, best, all_dice)} {judged}"


def _faces(faces: Faces) -> str:
    if len(faces) == 1:
        return equal_dice(faces[0], 1)
    return "-".join(map(str, sorted(faces)))


def _how_it_fell(turn: EndedTurn) -> str:
    if turn.outcome == "six":
        return sentence(_("Five of a kind!") if len(turn.turn.dice) == 5 else _("Six of a kind!"))
    if turn.outcome == "bust":
        return sentence(_("That went past the target."))
    cost = turn.lost - turn.points
    if turn.cancelled:
        text = _("A third farkle, which cost %(cost)s and left the score at %(score)s.")
        return sentence(text, cost=cost, score=turn.score)
    if turn.turn.given_up:
        return sentence(_("A second farkle. The two cost %(cost)s."), cost=cost)
    return sentence(_("A farkle, which cost %(cost)s.") if cost else _("A farkle."), cost=cost)


def choice_in_words(option: Option, best: Option, all_dice: int) -> str:
    match option.move.do:
        case "bank" if option.dice == all_dice:
            # Translators: What a player chose. This and its like name nobody, and must suit any
            # gender.
            text = _("Banked %(points)s with hot dice.")
        case "bank":
            text = ngettext(
                "Banked %(points)s with %(count)d die left.",
                "Banked %(points)s with %(count)d dice left.",
                option.dice,
            )
        case "piggyback":
            text = ngettext(
                "Piggybacked on %(points)s with %(count)d die.",
                "Piggybacked on %(points)s with %(count)d dice.",
                option.dice,
            )
        case "call":
            text = _("Called the farkle.")
        case "pass":
            text = _("Passed.")
        case _roll if not option.move.keep:
            text = _("Started afresh.")
        case _roll if best.move.do == "bank":
            text = ngettext(
                "Rolled %(count)d die with %(points)s at stake.",
                "Rolled %(count)d dice with %(points)s at stake.",
                option.dice,
            )
        case _roll:
            text = ngettext(
                "Kept %(keep)s and rolled %(count)d die.",
                "Kept %(keep)s and rolled %(count)d dice.",
                option.dice,
            )
    return text % _particulars(option)


def better_in_words(option: Option, played: Option) -> str:
    same_keep = option.move.keep == played.move.keep
    match option.move.do:
        case "bank" if same_keep:
            # Translators: This and its like are followed by a colon and the figures, or by ", by a
            # hair".
            text = _("Banking was better")
        case "bank":
            # Translators: "keep" is faces: "1-1-5", or "a 5" for one.
            text = _("Keeping %(keep)s and banking %(points)s was better")
        case "piggyback":
            text = _("Piggybacking on %(points)s was better")
        case "call":
            text = _("Calling the farkle was better")
        case "pass":
            text = _("Passing was better")
        case _roll if not option.move.keep:
            text = _("Starting afresh was better")
        case _roll if same_keep:
            text = _("Rolling was better")
        case _roll:
            text = ngettext(
                "Keeping %(keep)s and rolling %(count)d die was better",
                "Keeping %(keep)s and rolling %(count)d dice was better",
                option.dice,
            )
    return text % _particulars(option)


def _particulars(option: Option) -> dict[str, object]:
    keep = _faces(option.move.keep)
    return {"keep": keep, "count": option.dice, "points": number(option.turn_points)}


def _worths(best: Option, played: Option, measure: Measure) -> tuple[str, str]:
    """In whole percents, unless those would hide the difference."""
    if measure == "points":
        return number(round(best.points)), number(round(played.points))
    if best.total is not None and played.total is not None:
        return number(round(best.total)), number(round(played.total))
    if best.chance is None or played.chance is None:
        return decimal(best.turns or 0), decimal(played.turns or 0)
    show = percent if best.chance - played.chance >= 0.02 else fine_percent
    return show(best.chance), show(played.chance)

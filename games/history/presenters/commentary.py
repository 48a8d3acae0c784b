"""Moves, and the solver's verdicts on them, in words."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.numbers import decimal, number, percent
from games.common.text import sentence
from games.history.selectors.reviews import is_own
from games.models import By, Player
from games.rules.playback import Step
from games.rules.scoring import Faces
from games.rules.state import Bump, EndedTurn
from games.strategy.advice import Basis, Option
from games.strategy.review import Decision
from games.table.presenters import words

GRADE_NAMES = {
    "best": gettext_lazy("Best"),
    "good": gettext_lazy("Good"),
    "inaccuracy": gettext_lazy("Inaccuracy"),
    "mistake": gettext_lazy("Mistake"),
    "blunder": gettext_lazy("Blunder"),
}
PLAYED_FOR = {
    By.BOT.value: gettext_lazy("by a stand-in bot"),
    By.TIMER.value: gettext_lazy("by the timer"),
    By.HOST.value: gettext_lazy("by the host"),
}
_DICE = {
    1: gettext_lazy("one die"),
    2: gettext_lazy("two dice"),
    3: gettext_lazy("three dice"),
    4: gettext_lazy("four dice"),
    5: gettext_lazy("five dice"),
    6: gettext_lazy("six dice"),
}


def move_in_words(players: list[Player], step: Step) -> str:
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
        told = _("%(turn)s.") % {"turn": ended_in_words(player, ended)}
        return SafeString(" ".join([told, *(bump_in_words(players, one) for one in ended.bumps)]))
    if move.do == "piggyback":
        text = _("%(name)s piggybacked on %(carried)s and rolled %(dice)s.")
    elif move.do == "call" and step.before.turn.points:
        text = _("%(name)s called the farkle, gave up %(held)s and rolled %(dice)s.")
    elif move.do == "call":
        text = _("%(name)s called the farkle and rolled %(dice)s.")
    elif move.keep:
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


def ended_in_words(player: Player, turn: EndedTurn) -> str:
    outcome = turn.outcome, turn.points, turn.lost
    return words.turn_in_words(player, *outcome, cancelled=turn.cancelled, dice=len(turn.turn.dice))


def bump_in_words(players: list[Player], bump: Bump) -> str:
    told = words.bump_in_words(players[bump.by], players[bump.player], bump.after)
    return sentence(_("%(turn)s."), turn=told)


def played_for(players: list[Player], step: Step, by: By) -> str:
    """Who made a move that was not its player's own."""
    if step.move.do in ("join", "leave", "close", "end") or step.before.to_move is None:
        return ""
    return "" if is_own(by, players[step.before.to_move]) else str(PLAYED_FOR[by])


def verdict(decision: Decision, basis: Basis, all_dice: int) -> str:
    """Banked 350 with four dice left. Rolling was better: 46% to win, against 43%."""
    played, best = decision.played, decision.best
    values = {"played": _played(played, best, all_dice), "best": _alternative(best, played)}
    more, less = _worths(best, played)
    if more == less:
        text = _("%(played)s %(best)s was better, by a hair.")
    elif basis == "solo":
        text = _("%(played)s %(best)s was better: %(more)s turns to go, against %(less)s.")
    elif basis == "total":
        text = _("%(played)s %(best)s was better: on course for %(more)s, against %(less)s.")
    elif basis == "estimate":
        text = _("%(played)s %(best)s was better: an estimated %(more)s to win, against %(less)s.")
    else:
        text = _("%(played)s %(best)s was better: %(more)s to win, against %(less)s.")
    return text % (values | {"more": more, "less": less})


def fine_percent(chance: float) -> str:
    return _("%(percent)s%%") % {"percent": decimal(100 * chance)}


def _faces(faces: Faces) -> str:
    if len(faces) == 1:
        return _("a %(face)d") % {"face": faces[0]}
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


def _played(option: Option, best: Option, all_dice: int) -> str:
    match option.move.do:
        case "bank" if option.dice == all_dice:
            text = _("Banked %(points)s with hot dice.")
        case "bank":
            text = _("Banked %(points)s with %(dice)s left.")
        case "piggyback":
            text = _("Piggybacked on %(points)s with %(dice)s.")
        case "call":
            text = _("Called the farkle.")
        case "pass":
            text = _("Passed.")
        case _roll if not option.move.keep:
            text = _("Started afresh.")
        case _roll if best.move.do == "bank":
            text = _("Rolled %(dice)s with %(points)s at stake.")
        case _roll:
            text = _("Kept %(keep)s and rolled %(dice)s.")
    return text % _particulars(option)


def _alternative(option: Option, played: Option) -> str:
    same_keep = option.move.keep == played.move.keep
    match option.move.do:
        case "bank":
            text = _("Banking") if same_keep else _("Keeping %(keep)s and banking %(points)s")
        case "piggyback":
            text = _("Piggybacking on %(points)s")
        case "call":
            text = _("Calling the farkle")
        case "pass":
            text = _("Passing")
        case _roll if not option.move.keep:
            text = _("Starting afresh")
        case _roll:
            text = _("Rolling") if same_keep else _("Keeping %(keep)s and rolling %(dice)s")
    return text % _particulars(option)


def _particulars(option: Option) -> dict[str, object]:
    keep = _faces(option.move.keep)
    return {"keep": keep, "dice": _DICE[option.dice], "points": number(option.turn_points)}


def _worths(best: Option, played: Option) -> tuple[str, str]:
    """In whole percents, unless those would hide the difference."""
    if best.total is not None and played.total is not None:
        return number(round(best.total)), number(round(played.total))
    if best.chance is None or played.chance is None:
        return decimal(best.turns or 0), decimal(played.turns or 0)
    show = percent if best.chance - played.chance >= 0.02 else fine_percent
    return show(best.chance), show(played.chance)

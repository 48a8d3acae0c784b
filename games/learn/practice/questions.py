"""A position that is asked about, from a finished game or from a page's own form."""

from dataclasses import dataclass, field
from functools import cached_property

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game
from games.rules.choices import choose
from games.rules.reasons import IllegalMove
from games.rules.ruleset import read_rules
from games.rules.scoring import Faces
from games.rules.snapshot import read_state, write_state
from games.rules.state import State
from games.rules.variations import unlike_classic
from games.strategy.advice import Advice, Option, advise
from games.strategy.puzzles import WORTH_ASKING, cost
from games.table import odds
from games.table.recent import Recent
from games.table.rewind import position_after
from games.web.refusals import Malformed, NotFound, Refused, reason

SALT = "practice"


@dataclass(frozen=True)
class Question:
    state: State
    game: Game | None = None  # that it came up in
    move: int = 0
    recent: Recent = field(default_factory=list)

    @cached_property
    def advice(self) -> Advice:
        return advise(self.state, odds.library().table(self.state.rules))

    @property
    def token(self) -> str:
        """Signed, so that nobody can have a position of a game in play judged here."""
        data = [unlike_classic(self.state.rules), write_state(self.state)]
        return signing.dumps(data, salt=SALT, compress=True)

    def option_for(self, do: str, keep: Faces) -> Option:
        """Refuses a keep in the table's own words."""
        keep = tuple(sorted(keep))
        for option in self.advice.options:
            if (option.move.do, option.move.keep) == (do, keep):
                return option
        try:
            choice = choose(self.state, keep)
        except IllegalMove as refusal:
            raise Refused(reason(refusal)) from refusal
        why = {"roll": choice.cannot_roll, "bank": choice.cannot_bank}.get(do)
        raise Refused(reason(why) if why else _("That is not one of the choices here."))

    @property
    def path(self) -> str:
        """Where its answer is sent."""
        if self.game:
            return reverse("try_again", args=[self.game.public_id, self.move])
        return reverse("practice")


def question_in(game: Game, number: int) -> Question:
    """The position before a move."""
    if not game.finished:
        raise Refused(_("The analysis opens once the game is over."))
    if game.real_dice or not 1 <= number <= game.move_count:
        raise NotFound(_("This game has no such move."))
    position = position_after(game, number - 1)
    question = Question(position.state, game, number, position.recent)
    best, *others = question.advice.options
    if all(cost(option, best) < WORTH_ASKING for option in others):
        raise NotFound(_("There was little to choose at that move, so there is nothing to try."))
    return question


def read_question(token: str) -> Question:
    try:
        rules, state = signing.loads(token, salt=SALT)
    except signing.BadSignature:
        raise Malformed(_("That position is damaged. Open Practice for another.")) from None
    return Question(read_state(state, read_rules(rules)))

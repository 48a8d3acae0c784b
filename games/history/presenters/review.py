"""How each player played a game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import ngettext

from games.history.presenters.commentary import GRADE_NAMES, verdict
from games.history.presenters.ledger import Ledger, present_ledgers
from games.history.selectors.reviews import accuracy, own_decisions
from games.history.selectors.turns import Tally, played_turns, tallies
from games.language.numbers import percent
from games.models import Player
from games.rules.ruleset import Ruleset
from games.rules.scoring import Faces
from games.strategy.advice import Basis
from games.strategy.grades import ERRORS
from games.strategy.review import Decision, Review, costliest_of
from games.table.presenters.race import standings
from games.table.timeline import Timeline


@dataclass(frozen=True)
class Judgement:
    grade: str
    grade_name: str
    verdict: str  # of any choice but the best

    @property
    def is_error(self) -> bool:
        return self.grade in ERRORS


@dataclass(frozen=True)
class CostlyChoice:
    move: int
    dice: Faces
    judgement: Judgement


@dataclass(frozen=True)
class Analysis:
    accuracy: str
    ledger: Ledger
    grades: list[tuple[str, str]]  # each grade that they earned, and its count in words
    costliest: list[CostlyChoice]


@dataclass(frozen=True)
class Card:
    player: Player
    tally: Tally
    analysis: Analysis | None


@dataclass(frozen=True)
class Players:
    cards: list[Card]
    basis: Basis | None  # what their choices were judged on, if they were
    reviewed: bool  # a game with real dice is, though it has no choices to judge


def present_players(timeline: Timeline, review: Review | None) -> Players:
    """Describe each player's game, from the best score down."""
    game = timeline.game
    order = [one for index in standings(timeline.state) for one in game.sides[index].members]
    tally = tallies(played_turns().filter(game=game), "player")
    judged = None if game.real_dice else review
    ledgers = present_ledgers(timeline, judged) if judged else {}
    cards = [
        Card(
            player,
            tally.get(player.pk, Tally()),
            _analysis(timeline, judged, player, ledgers[player]) if judged else None,
        )
        for player in order
    ]
    return Players(cards, basis=judged.basis if judged else None, reviewed=review is not None)


def present_decision(decision: Decision, basis: Basis, rules: Ruleset) -> Judgement:
    return Judgement(
        grade=decision.grade,
        grade_name=str(GRADE_NAMES[decision.grade]),
        verdict="" if decision.grade == "best" else verdict(decision, basis, rules.dice),
    )


def _analysis(timeline: Timeline, review: Review, player: Player, ledger: Ledger) -> Analysis:
    made = own_decisions(review, timeline.moves, player)
    share = accuracy(review, timeline.moves, player)
    return Analysis(
        accuracy="" if share is None else percent(share),
        ledger=ledger,
        grades=list(_grades(Counter(decision.grade for decision in made.values()))),
        costliest=[
            CostlyChoice(
                number,
                timeline.step(number).before.turn.dice,
                present_decision(made[number], review.basis, timeline.game.ruleset),
            )
            for number in costliest_of(made)
        ],
    )


def _grades(counts: Counter[str]) -> Iterator[tuple[str, str]]:
    texts = {
        # Translators: These count a player's choices by grade: "12 best", "3 good".
        "best": ngettext("%(count)d best", "%(count)d best", counts["best"]),
        "good": ngettext("%(count)d good", "%(count)d good", counts["good"]),
        "inaccuracy": ngettext(
            "%(count)d inaccuracy", "%(count)d inaccuracies", counts["inaccuracy"]
        ),
        "mistake": ngettext("%(count)d mistake", "%(count)d mistakes", counts["mistake"]),
        "blunder": ngettext("%(count)d blunder", "%(count)d blunders", counts["blunder"]),
    }
    return (
        (grade, text % {"count": counts[grade]}) for grade, text in texts.items() if counts[grade]
    )

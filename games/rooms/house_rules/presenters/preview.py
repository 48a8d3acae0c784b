"""What a set of rules does, for someone who is choosing them or was sent them."""

from dataclasses import dataclass

from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.presenters.choices import Choice, choice_of
from games.rooms.house_rules.presenters.words import in_plain_words
from games.strategy.preview import preview
from games.table.presenters.differences import from_classic
from games.table.presenters.scoring import Combination, what_scores


@dataclass(frozen=True)
class Preview:
    choice: Choice
    differences: tuple[str, ...]
    in_words: list[str]
    scoring: list[Combination]
    farkles: list[tuple[int, float]]  # the chance for each number of dice, from all of them down
    on_board: float | None  # the best chance of getting there in one turn
    turns: int  # for each player


def present_preview(chosen: NamedRules) -> Preview:
    rules, figures = chosen.rules, preview(chosen.rules)
    return Preview(
        choice_of(chosen),
        from_classic(rules),
        in_plain_words(rules),
        what_scores(rules),
        farkles=list(enumerate(figures.farkle, 1))[::-1],
        on_board=figures.on_board if rules.opening else None,
        turns=figures.turns,
    )

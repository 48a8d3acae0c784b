"""A game's dice beside its seed, and beside what chance expects."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, sqrt

from games.history.presenters.record import revealed_seed
from games.language.numbers import decimal
from games.rules import dice
from games.rules.playback import Step
from games.rules.record import roll_off_holds
from games.rules.scoring import FACES, Faces
from games.table.timeline import Timeline


@dataclass(frozen=True)
class FaceCount:
    die: Faces
    count: int
    width: str


@dataclass(frozen=True)
class Distribution:
    """How often each face came up."""

    dice: int
    faces: list[FaceCount]
    expected: str
    expected_at: str
    spread: int


@dataclass(frozen=True)
class Fairness:
    hash: str
    seed: str | None  # nothing is checked until it is revealed
    rolls: int
    altered: list[int]  # the moves whose dice do not follow from the seed
    has_roll_off: bool
    roll_off_altered: bool
    distribution: Distribution | None


def present_fairness(timeline: Timeline) -> Fairness:
    game, seed = timeline.game, revealed_seed(timeline.game)
    rolls = [step for step in timeline.steps if step.move.dice]
    counts = Counter(face for step in rolls for face in step.move.dice)
    return Fairness(
        hash=game.seed_hash,
        seed=seed,
        rolls=len(rolls),
        altered=[
            step.number
            for number, step in enumerate(rolls, 1)
            if seed and not _follows(step, seed, dice.number_of(game.scheme, number, step.before))
        ],
        has_roll_off=bool(game.roll_off),
        roll_off_altered=bool(seed and game.roll_off)
        and not roll_off_holds(game.seed, game.founders, game.roll_off),
        distribution=_distribution(counts) if rolls else None,
    )


def _follows(step: Step, seed: str, number: int) -> bool:
    return step.move.dice == dice.roll(seed, number, len(step.move.dice))


def _distribution(counts: Counter[int]) -> Distribution:
    expected, most = counts.total() / len(FACES), max(counts.values())
    return Distribution(
        dice=counts.total(),
        faces=[
            FaceCount((face,), counts[face], f"{100 * counts[face] / most:.1f}%") for face in FACES
        ],
        expected=decimal(expected),
        expected_at=f"{100 * expected / most:.1f}%",
        spread=ceil(2 * sqrt(expected * (1 - 1 / len(FACES)))),  # two standard deviations
    )

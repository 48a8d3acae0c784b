"""A game's dice beside its seed, and beside what chance expects."""

from collections import Counter
from math import ceil, sqrt

from games.common.numbers import decimal
from games.history.presenters.record import revealed_seed
from games.history.selectors.timeline import Timeline
from games.models import Game
from games.rules import dice
from games.rules.scoring import FACES
from games.table.presenters.table import View


def present_fairness(timeline: Timeline) -> View:
    game = timeline.game
    rolls = [step for step in timeline.steps if step.move.dice]
    view: View = {"hash": game.seed_hash, "rolls": len(rolls)}
    if rolls:
        view |= _faces(Counter(face for step in rolls for face in step.move.dice))
    if seed := revealed_seed(game):
        view["seed"] = seed
        view["altered"] = [
            step.number
            for number, step in enumerate(rolls, 1)
            if step.move.dice != dice.roll(seed, number, len(step.move.dice))
        ]
        view["roll_off"] = game.roll_off and ("good" if _roll_off_holds(game) else "altered")
    return view


def _roll_off_holds(game: Game) -> bool:
    """Its rounds are the rolls numbered 0, -1 and so on."""
    return all(
        tuple(face for _player, face in faces) == dice.roll(game.seed, -number, len(faces))
        for number, faces in enumerate(game.roll_off)
    )


def _faces(counts: Counter[int]) -> View:
    expected, most = counts.total() / len(FACES), max(counts.values())
    return {
        "dice": counts.total(),
        "expected": decimal(expected),
        "spread": ceil(2 * sqrt(expected * (1 - 1 / len(FACES)))),  # two standard deviations
        "expected_at": f"{100 * expected / most:.1f}%",
        "faces": [
            {"face": [face], "count": counts[face], "width": f"{100 * counts[face] / most:.1f}%"}
            for face in FACES
        ],
    }

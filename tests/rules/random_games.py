"""Random settings and moves, for the rules alone."""

from contextlib import suppress

from games.rules import Ruleset
from games.rules.choices import legal_moves
from games.rules.engine import play
from games.rules.reasons import IllegalMove, InvalidRules
from games.rules.ruleset import CHOICES, COUNTS, RANGES, SWITCHES
from tests.rules.table import CLOSE, JOIN, SKIP, enter, leave, own

PATTERNS = ["aaabb", "aabb", "1234", "3456", "222aa", "aaaa", "246", "66a", "abcde"]


def random_rules(chance):
    while True:
        settings = {name: chance.choice(values) for name, values in CHOICES.items()}
        settings |= {name: chance.random() < 0.5 for name in SWITCHES}
        settings |= {
            name: chance.choice([least, chance.randrange(least, min(most, 3000) + 1, 50)])
            for name, (least, most) in RANGES.items()
        }
        settings |= {name: chance.randint(*limits) for name, limits in COUNTS.items()}
        patterns = chance.sample(PATTERNS, chance.choice([0, 0, 1, 3]))
        points = {pattern: chance.randrange(50, 2000, 50) for pattern in patterns}
        settings["combinations"] = own(**points)
        with suppress(InvalidRules):
            return Ruleset(**settings)


def random_move(chance, state):
    """Mostly a keen player's move; now and then someone comes, goes or uses real dice."""
    if chance.random() < 0.001 and not state.last_round:
        return CLOSE
    if chance.random() < 0.04:
        points = chance.randrange(0, 1000, 50)
        move = chance.choice([SKIP, JOIN, enter(points), leave(chance.choice(state.remaining))])
        with suppress(IllegalMove):
            play(state, move)
            return move
    moves = legal_moves(state)
    assert moves, f"Stuck at {state}"
    banks = [move for move in moves if move.do == "bank"]
    return chance.choice([moves[0], *banks[:1], chance.choice(moves)])

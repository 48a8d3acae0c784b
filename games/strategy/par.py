"""What perfect play scores with a seed's dice. Like a player, it never sees the rolls to come."""

from dataclasses import replace

from games.rules import dice
from games.rules.engine import dice_needed, play
from games.rules.ruleset import Ruleset
from games.rules.state import new_game
from games.strategy.advice import advise
from games.strategy.odds import OddsTable


def par(rules: Ruleset, seed: str, table: OddsTable | None) -> int:
    """Return what best play scores with a seed's dice, in a solo game of rounds."""
    state = new_game(rules, 1)
    while not state.over:
        move = advise(state, table).options[0].move
        rolled = dice.roll(seed, dice.number_of(dice.BY_ROUND, 0, state), dice_needed(state, move))
        state = play(state, replace(move, dice=rolled))
    return state.players[0].score

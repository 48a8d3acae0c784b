"""Positions that no game has led to, for teaching."""

from dataclasses import replace

from games.rules.ruleset import Ruleset
from games.rules.state import State, new_player
from games.strategy.points import points_per_turn


def length_of(rules: Ruleset) -> float:
    """Return the points that a whole game comes to."""
    return rules.rounds * points_per_turn(rules) if rules.finish == "rounds" else rules.target


def duel(rules: Ruleset, mine: float, theirs: float) -> State:
    """Make the start of my turn, with each of two players so far through the game, from 0 to 1."""
    length, counted = length_of(rules), rules.finish == "rounds"
    grain = 500 if length >= 4000 else 100

    def score(share: float) -> int:
        points = max(round(share * length / grain) * grain, rules.opening)
        return points if counted or points < rules.target else 0

    round_now = max(1, round(max(mine, theirs) * rules.rounds)) if counted else None
    # A score that was reached in no turn would be a head start.
    players = tuple(
        replace(new_player(rules, score(share)), reached=turn)
        for turn, share in enumerate((mine, theirs), 1)
    )
    return State(rules, players, round=round_now, turns=len(players))

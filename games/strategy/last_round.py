"""A last round on the way to a target: each player has one turn to take the lead."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.state import Player, State
from games.strategy.chase import chase_table
from games.strategy.odds import OddsTable
from games.strategy.plan import CHASED
from games.strategy.points import average_turn
from games.strategy.rolls import Floats, Ints, hand
from games.strategy.seats import chasers, rivals
from games.strategy.turn import Stakes, solve_turn

Offered = tuple[Ints, Ints]  # a piggyback's points and hand

NEVER = 1e-12  # stands for a chance of 0 where odds or shares are needed


def unbeaten(state: State, table: OddsTable, score: Ints, offer: Offered | None) -> Floats:
    """Return the mover's chance, if they bank their way to each score and have no turn after."""
    to_play = chasers(state)
    done = (state.players[rival].score for rival in rivals(state) if rival not in to_play)
    chance: Floats = np.where(score > max(done, default=0) // STEP, 1.0, 0.0)
    for place, chaser in enumerate(to_play):
        chance = chance * (
            1 - _passes(table, state.players[chaser], score, None if place else offer)
        )
    return chance


def follow_the_lead(state: State, table: OddsTable, offer: Offered | None) -> list[float]:
    """Estimate every seat's chance, chaser by chaser. A new leader has an average turn."""
    assert state.to_move is not None
    players, to_play = state.players, [state.to_move, *chasers(state)]
    ranked = sorted(state.remaining, key=lambda one: (-players[one].score, players[one].reached))
    first = next((one for one in ranked if one not in to_play), ranked[-1])
    margin = round(average_turn(state.rules))
    leads = {(first, players[first].score // STEP): 1.0}
    for place, chaser in enumerate(to_play):
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        own = players[chaser].score // STEP
        # One who reached a tied score first need not add to it.
        ahead = ranked.index(chaser) < ranked.index(first)
        scores = np.array([score - (ahead and score == own) for _, score in leads])
        passes = _passes(table, players[chaser], scores, None if place else offer)
        for ((holder, score), chance), passed in zip(leads.items(), passes.tolist(), strict=True):
            after[holder, score] += chance * (1 - passed)
            after[chaser, max(score, own) + margin] += chance * passed
        leads = after
    chances = [0.0 if player.out else NEVER for player in players]
    for (holder, _), chance in leads.items():
        chances[holder] += chance
    return [chance / sum(chances) for chance in chances]


def _passes(table: OddsTable, chaser: Player, score: Ints, offer: Offered | None) -> Floats:
    """Return a chaser's best chance of ending one turn above a score."""
    rules, own = table.rules, chaser.score // STEP
    room = rules.target // STEP - own if is_exact(rules) else None
    if rules.finish in CHASED:
        chase = table.chase[int(chaser.on_board)]
    else:
        chase = _chase(rules, table.grain, chaser.on_board, room)
    need, most = score + 1 - own, chase.shape[-1] - 1
    chance: Floats = chase[hand(rules.dice), need.clip(0, most)]
    if offer and chaser.on_board:
        points, held = offer
        chance = np.maximum(chance, chase[held, (need - points).clip(0, most)])
    stays = _stays_in(rules, chaser.on_board, room) if rules.finish == "exact" else 1.0
    return np.where(need > 0, chance, stays)


@lru_cache(maxsize=64)
def _chase(rules: Ruleset, grain: int, on_board: bool, room: int | None) -> Floats:
    """Solve the chase after a called last round, where the rules' own table holds none."""
    return chase_table(rules, room or rules.target // STEP, grain, on_board=on_board, room=room)


@lru_cache(maxsize=64)
def _stays_in(rules: Ruleset, on_board: bool, room: int) -> float:
    """Return the chance of not going bust, since even the leader has to roll."""
    stakes = Stakes(lambda points: np.ones(points.shape), np.ones(1), room, room=np.array([room]))
    return float(solve_turn(rules, stakes, on_board=on_board).start[0])

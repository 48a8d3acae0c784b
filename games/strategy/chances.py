"""Each player's chance between turns: exact for two, and estimated from that for more."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from games.rules.order import leader
from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.scoring import DICE
from games.rules.setbacks import FARKLES_FOR_PENALTY
from games.rules.state import Player, State
from games.strategy.odds import OddsTable
from games.strategy.points import open_turn, points_per_turn
from games.strategy.rolls import Floats, Ints, hand
from games.strategy.seats import chasers, rivals, score_to_beat

Offered = tuple[Ints, Ints]  # a piggyback's points and hand

FARKLE_RATE = 0.2  # roughly the share of well-played turns that end in a farkle
NEVER = 1e-12  # stands for a chance of 0 where odds are needed


def winning_chances(state: State, table: OddsTable) -> list[float]:
    """Every seat's chance as the mover's turn begins, or once the game is over."""
    if state.to_move is None:
        return [float(player == state.winner) for player in range(len(state.players))]
    offer = None
    if state.offer:
        offer = np.array(state.offer.points // STEP), np.array(hand(state.offer.dice))
    if state.closer is not None:
        return _last_round(state, table, offer)
    order = [state.to_move, *rivals(state)]
    race = _race(table, _footings(state, order, offer))
    chances = dict(zip(order, map(float, race), strict=True))
    return [chances.get(player, 0.0) for player in range(len(state.players))]


def chance_after_bank(state: State, table: OddsTable, points: Ints) -> Floats:
    """What `winning_chances` would give the mover after each bank, as [points, dice left, 1]."""
    rules = state.rules
    target, total = rules.target // STEP, state.mover.score // STEP + points
    offer = (points, np.arange(DICE)[:, None]) if rules.piggyback else None
    unbeaten = np.ones(total.shape)
    if rules.finish == "last_round":
        for place, chaser in enumerate(chasers(state)):
            passes = _passes(table, state.players[chaser], total, None if place else offer)
            unbeaten = unbeaten * (1 - passes)
    if state.closer is not None:
        return np.where(total > score_to_beat(state) // STEP, unbeaten, 0.0)
    footings = [*_footings(state, rivals(state), offer), total.clip(max=target - 1)]
    return np.where(total < target, _race(table, footings)[-1], unbeaten)


def _race(table: OddsTable, scores: list[Ints]) -> list[Floats]:
    """The chances of players in order of play: the odds against each add up over their duels."""
    against = [np.zeros(())] * len(scores)
    for first, second in combinations(range(len(scores)), 2):
        wins = table.wins[scores[first], scores[second]].clip(NEVER, 1 - NEVER)
        odds = wins / (1 - wins)
        against[first] = against[first] + 1 / odds
        against[second] = against[second] + odds
    shares = [1 / (1 + odds) for odds in against]
    total = sum(shares)
    return [share / total for share in shares]


def _footings(state: State, order: list[int], offer: Offered | None) -> list[Ints]:
    """Scores to look up, with what carries over between turns priced in as points."""
    rules = state.rules
    scores = [np.array(footing(state.players[player], rules)) for player in order]
    if offer and state.players[order[0]].on_board:
        scores[0] = _with_head_start(scores[0], offer, rules)
    return scores


def footing(player: Player, rules: Ruleset) -> int:
    """A player's row in a table: their score, less the penalty that they can expect."""
    risk = FARKLE_RATE ** (FARKLES_FOR_PENALTY - player.farkles) if player.farkles else 0
    score = round((player.score - risk * rules.three_farkles_penalty) / STEP)
    # A penalty can take a player to 0 and leave them on the board, which has no row of its own.
    return max(score, int(player.on_board and rules.opening > 0))


def _with_head_start(score: Ints, offer: Offered, rules: Ruleset) -> Ints:
    """An offer is worth the points that it adds to an average turn, if it adds any."""
    (points, held), turn, target = offer, open_turn(rules), rules.target // STEP
    gain = turn.roll[points.clip(max=len(turn.roll) - 1), held, 0] - turn.start[0]
    ahead = (score + gain.clip(min=0).round().astype(int)).clip(max=target - 1)
    return np.where(is_exact(rules) & (score + points >= target), score, ahead)


def _passes(table: OddsTable, chaser: Player, score: Ints, offer: Offered | None) -> Floats:
    """A chaser's best chance of beating a score in one turn."""
    chase = table.chase[int(chaser.on_board)]
    need, most = score + 1 - chaser.score // STEP, chase.shape[-1] - 1
    chance: Floats = chase[hand(DICE), np.clip(need, 0, most)]
    if offer and chaser.on_board:
        points, held = offer
        chance = np.maximum(chance, chase[held, np.clip(need - points, 0, most)])
    return chance


def _last_round(state: State, table: OddsTable, offer: Offered | None) -> list[float]:
    """Follow the lead from chaser to chaser. One who takes it does so by an average turn."""
    first = leader(state)
    assert first is not None and state.to_move is not None
    margin = round(points_per_turn(state.rules) / STEP)
    leads = {(first, state.players[first].score // STEP): 1.0}
    for place, chaser in enumerate([state.to_move, *chasers(state)]):
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        scores = np.array([score for _, score in leads])
        passes = _passes(table, state.players[chaser], scores, None if place else offer)
        for ((holder, score), chance), passed in zip(leads.items(), passes.tolist(), strict=True):
            after[holder, score] += chance * (1 - passed)
            after[chaser, score + margin] += chance * passed
        leads = after
    chances = [0.0] * len(state.players)
    for (holder, _), chance in leads.items():
        chances[holder] += chance
    return chances

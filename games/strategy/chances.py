"""Each player's chance between turns, read from a table: a duel's, or an estimate from duels."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from games.rules.order import end_turn
from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.scoring import DICE
from games.rules.setbacks import FARKLES_FOR_PENALTY, count_farkle
from games.rules.state import State, Turn
from games.strategy.last_round import NEVER, Offered, follow_the_lead, unbeaten
from games.strategy.odds import OddsTable
from games.strategy.points import open_turn
from games.strategy.rolls import Floats, Ints, hand
from games.strategy.rounds import TIE
from games.strategy.seats import rivals, turns_to_play, wins_at_target

FARKLE_RATE = 0.2  # roughly the share of well-played turns that end in a farkle


class Runner(NamedTuple):
    """A player, as much of them as an odds table tells apart."""

    seat: int
    score: Ints
    on_board: bool
    reached: int
    turns: int  # still to play, in a game of rounds


def table_chances(state: State, table: OddsTable) -> list[float]:
    """Return every seat's chance as the mover's turn begins, or once the game is over."""
    if state.to_move is None:
        return [float(player == state.winner) for player in range(len(state.players))]
    offer = None
    if state.offer:
        offer = np.array(state.offer.points // STEP), np.array(hand(state.offer.dice))
    if state.last_round and not state.round:
        return follow_the_lead(state, table, offer)
    order = [state.to_move, *rivals(state)]
    race = _race(table, _runners(state, order, offer))
    chances = dict(zip(order, map(float, race), strict=True))
    return [chances.get(player, 0.0) for player in range(len(state.players))]


def chance_after_bank(state: State, table: OddsTable, points: Ints) -> Floats:
    """Return the mover's `table_chances` after each bank, as [points, dice left, 1]."""
    assert state.to_move is not None
    chance = _without_bumps(state, table, points)
    if state.rules.bump != "no":
        for rival in rivals(state):
            behind = state.players[rival].score - state.mover.score
            if behind > 0:
                after = end_turn(replace(state, turn=Turn(behind)), "bank")
                bumping = table_chances(after, table)[state.to_move]
                chance = np.where(points == behind // STEP, bumping, chance)
    return chance


def footing(state: State, seat: int) -> int:
    """Return a player's row in a table: their score, less what a third farkle may take."""
    rules, player = state.rules, state.players[seat]
    to_go, score = FARKLES_FOR_PENALTY - player.farkles, float(player.score)
    if player.farkles and not (state.round and turns_to_play(state, seat) < to_go):
        third = count_farkle(replace(player, farkles=FARKLES_FOR_PENALTY - 1), rules)
        score -= FARKLE_RATE**to_go * (rules.three_farkles_penalty or player.score - third.score)
    # A player can fall to 0 and stay on the board, which has no row of its own in a race.
    return max(round(score / STEP), int(player.on_board and rules.opening > 0 and not state.round))


def _without_bumps(state: State, table: OddsTable, points: Ints) -> Floats:
    assert state.to_move is not None
    rules, seat = state.rules, state.to_move
    target, total = rules.target // STEP, state.mover.score // STEP + points
    offer = (points, np.arange(DICE)[:, None]) if rules.piggyback else None

    def race(score: Ints, turns: int) -> Floats:
        mover = Runner(seat, score, True, state.turns + 1, turns)
        return _race(table, [*_runners(state, rivals(state), offer), mover])[-1]

    if state.round:
        return race(total, turns_to_play(state, seat) - 1)
    last = unbeaten(state, table, total, offer)
    short = last if state.last_round else race(total.clip(max=target - 1), 0)
    return np.where(total < target, short, 1.0 if wins_at_target(rules) else last)


def _race(table: OddsTable, runners: list[Runner]) -> list[Floats]:
    """Estimate the chances of players in order of play, by adding up the odds of their duels."""
    against = [np.zeros(())] * len(runners)
    for first, second in combinations(range(len(runners)), 2):
        wins = np.minimum(
            np.maximum(_duel(table, runners[first], runners[second]), NEVER), 1 - NEVER
        )
        odds = wins / (1 - wins)
        against[first] = against[first] + 1 / odds
        against[second] = against[second] + odds
    shares = [1 / (1 + odds) for odds in against]
    total = sum(shares)
    return [share / total for share in shares]


def _duel(table: OddsTable, first: Runner, second: Runner) -> Floats:
    """Return the chance of the one who rolls first, if the two were alone."""
    if table.rules.finish == "rounds":
        tie = TIE if (first.reached, first.seat) < (second.reached, second.seat) else -TIE
        lead = first.score - second.score
        wins = table.wins[first.turns + second.turns, int(first.on_board), int(second.on_board)]
        chance: Floats = np.interp(np.where(lead, lead, tie), table.leads, wins)
    else:
        equal = table.rules.finish == "equal_turns"
        wins = table.wins[int(first.seat > second.seat)] if equal else table.wins
        chance = wins[first.score, second.score]
    return chance


def _runners(state: State, order: list[int], offer: Offered | None) -> list[Runner]:
    """Describe the players in `order`, with what carries between turns priced in as points."""
    runners = []
    for seat in order:
        player, score = state.players[seat], np.array(footing(state, seat))
        turns = turns_to_play(state, seat) if state.round else 0
        if offer and seat == order[0] and player.on_board and (turns or not state.round):
            score = _with_offer(score, offer, state.rules)
        runners.append(Runner(seat, score, player.on_board, player.reached, turns))
    return runners


def _with_offer(score: Ints, offer: Offered, rules: Ruleset) -> Ints:
    """Count a piggyback offer as the points that it adds to an average turn, if it adds any."""
    (points, held), turn, target = offer, open_turn(rules), rules.target // STEP
    gain = turn.roll[points.clip(max=len(turn.roll) - 1), held, 0] - turn.start[0]
    ahead: Ints = score + gain.clip(min=0).round().astype(int)
    if rules.finish == "rounds":
        return ahead
    return np.where(is_exact(rules) & (score + points >= target), score, ahead.clip(max=target - 1))

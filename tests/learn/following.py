"""A player who follows a card, and what that costs by the solver."""

import random
from dataclasses import replace

from games.rules.choices import choices
from games.rules.engine import dice_needed, play
from games.rules.moves import Move
from games.rules.scoring import FACES
from games.strategy.advice import advise
from games.strategy.thumb import keep_to_bank, keep_to_roll_on, richest


def by_the_card(card, state):
    """With the sense to bank on reaching the target."""
    rules, held, dice = state.rules, state.turn.points, len(state.turn.dice)
    if state.turn.farkle:
        return Move("call")
    legal = {choice.keep: choice for choice in choices(state)}
    offered = {keep: choice.points for keep, choice in legal.items()}
    banked, lean = keep_to_bank(offered, held, rules), keep_to_roll_on(card, offered, dice)
    if not banked or legal[banked].cannot_bank:
        return Move("roll", lean)
    limit = card.bank_from[dice - len(richest(offered, dice)) - 1] or float("inf")
    if dice - len(lean) == rules.dice - 1:
        limit = max(limit, card.hold_out)
    if not state.round:
        limit = min(limit, rules.target - state.mover.score)
    banks = held + offered[banked] >= limit or legal[lean].cannot_roll
    return Move("bank", banked) if banks else Move("roll", lean)


def chance_lost(card, start, table, seed):
    """In one turn, against best play. Unlike counting wins, this leaves most of the luck out."""
    rng, state, move, lost = random.Random(seed), start, Move("roll"), 0
    while True:
        dice = tuple(rng.choices(FACES, k=dice_needed(state, move)))
        state = play(state, replace(move, dice=dice))
        if state.turns > start.turns:
            return lost
        move = by_the_card(card, state)
        chances = {option.move: option.chance for option in advise(state, table).options}
        lost += max(chances.values()) - chances[move]

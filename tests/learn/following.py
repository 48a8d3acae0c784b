"""A player who follows a card, and what that costs by the solver."""

import random
from dataclasses import replace
from math import inf

from games.rules.choices import choices, legal_moves
from games.rules.engine import dice_needed, play
from games.rules.moves import Move
from games.rules.scoring import FACES, keeps, score
from games.rules.state import MOST_PLAYERS
from games.strategy.advice import advise
from games.strategy.thumb import keep_to_bank, keep_to_roll_on, richest


def by_the_card(card, state):
    """With the sense to bank on reaching the target."""
    if state.turn.farkle:
        return Move("call")
    offered = {choice.keep: choice.points for choice in choices(state)}
    enough = inf if state.round else state.rules.target - state.mover.score
    return _by_the_limits(card, state, offered, enough)


def as_printed(printed, card, state):
    """With no sense at all: a line for the end is followed only if its words are on the card."""
    rules, mover = state.rules, state.to_move
    moves, others = legal_moves(state), [seat for seat in state.remaining if seat != mover]
    last_turn = bool(others and state.last_round)
    first = state.closer or 0  # A round ends before this seat.
    to_come = any((seat - first) % MOST_PLAYERS > (mover - first) % MOST_PLAYERS for seat in others)

    def scores(move):
        if "Count any bump" in printed:
            return [player.score for player in play(state, move).players]
        gain = state.turn.points + score(move.keep, rules)
        return [one.score + gain * (seat == mover) for seat, one in enumerate(state.players)]

    def ahead(move):
        return all(scores(move)[mover] > scores(move)[seat] for seat in others)

    if state.turn.farkle:
        passes = "unless passing wins" in printed and play(state, Move("pass")).winner == mover
        return Move("pass" if passes and others else "call")
    for bank in (move for move in moves if move.do == "bank"):
        reaches = scores(bank)[mover] >= rules.target
        lines = {
            f"Bank any pick that takes you to {rules.target:,}.": reaches,
            f"Bank any pick that takes you to exactly {rules.target:,}.": reaches,
            "Playing alone, bank any pick that takes you to": reaches and not others,
            "If you play last in the round, bank": reaches and ahead(bank) and not to_come,
            "If yours is the last turn of the game, bank": last_turn
            and not to_come
            and ahead(bank),
        }
        if any(fits and words in printed for words, fits in lines.items()):
            return bank
    offered = keeps(state.turn.dice, rules)
    if "Leave out any dice that would take you past it." in printed:
        offered = {choice.keep: choice.points for choice in choices(state)}
    move = _by_the_limits(card, state, offered)
    if "Roll on unless banking" in printed and last_turn and move.do == "bank" and not ahead(move):
        return Move("roll", keep_to_roll_on(card, offered, len(state.turn.dice)))
    return move


def _by_the_limits(card, state, offered, enough=inf):
    rules, held, dice = state.rules, state.turn.points, len(state.turn.dice)
    moves = legal_moves(state)
    banked, lean = keep_to_bank(offered, held, rules), keep_to_roll_on(card, offered, dice)
    if Move("bank", lean) in moves and Move("roll", lean) not in moves:
        return Move("bank", lean)
    if Move("bank", banked) not in moves:
        return Move("roll", lean)
    limit = card.bank_from[dice - len(richest(offered, dice)) - 1] or inf
    if dice - len(lean) == rules.dice - 1:
        limit = max(limit, card.hold_out)
    banks = held + offered[banked] >= min(limit, enough)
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

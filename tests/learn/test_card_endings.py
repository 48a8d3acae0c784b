"""Someone who does just what a card prints never throws away a win, nor banks a sure loss."""

import random
from collections import Counter
from dataclasses import replace

from games.learn.thumb.presenters import present_thumb
from games.rules.choices import legal_moves
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.scoring import score
from games.rules.state import new_game
from games.strategy.thumb import Card, Derived
from tests.learn.following import as_printed
from tests.rules.random_games import random_rules
from tests.strategy.play import with_dice

GAMES = 400


def random_card(rng, rules):
    """The lines for the end must hold whatever the other lines say."""
    bank_from = tuple(rng.choice([50, 300, 350, 1000, None]) for _ in range(rules.dice))
    return Card((300, *bank_from[1:]), tuple(rng.choices([None, 3, 4], k=3)), rng.choice([0, 500]))


def choices_met(rng, rules):
    """Yield the positions with a choice, in a game played at random from near its end."""
    starts = [max(0, rules.target - rng.randrange(50, 900, 50)) for _ in range(rng.randint(1, 4))]
    state = new_game(rules, len(starts), starts)
    for _ in range(60):
        if state.turn.dice:
            yield state
        closes = not state.last_round and rng.random() < 0.03
        move = Move("close") if closes else with_dice(state, rng.choice(legal_moves(state)), rng)
        if (state := play(state, move)).over:
            return


def wins(state, move):
    """By the engine. Alone, only the target is a win: any score ends a game of rounds."""
    if move.do not in ("bank", "pass"):
        return False
    after = play(state, move)
    reached = not state.round and after.players[0].score >= state.rules.target
    return after.winner == state.to_move and (len(state.players) > 1 or reached)


def banks_a_loss(state, move):
    """By the engine: the game is lost even if nobody else rolls another die."""
    if move.do != "bank":
        return False
    after = play(state, move)
    while not after.over and after.to_move != state.to_move:
        after = play(after, Move("skip"))
    return after.over and after.winner != state.to_move


def test_following_a_card_takes_every_win_and_banks_no_sure_loss(library):
    rng, met, faults = random.Random(24), Counter(), Counter()
    for game in range(GAMES):
        if game % 5 == 0:
            rules = replace(random_rules(rng), rounds=rng.randint(1, 3))
        card = random_card(rng, rules)
        lines = present_thumb(rules, Derived(card, 1, 1)).lines
        printed = " ".join(sentence for line in lines for sentence in line.do)
        for state in choices_met(rng, rules):
            move, moves = as_printed(printed, card, state), legal_moves(state)
            if move not in moves:
                faults["past the target", rules.finish] += 1
                assert (
                    state.mover.score + state.turn.points + score(move.keep, rules) > rules.target
                )
            elif any(wins(state, one) for one in moves):
                met["win", rules.finish] += 1
                faults["win", rules.finish] += not wins(state, move)
            elif any(banks_a_loss(state, one) for one in moves):
                met["loss", rules.finish] += 1
                faults["loss", rules.finish] += banks_a_loss(state, move)
    assert not +faults
    assert len(met) == 2 * 6 and min(met.values()) >= 5

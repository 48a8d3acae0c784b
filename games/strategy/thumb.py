"""Rules of thumb: the best way to play a turn that fits on a card, and exactly what it earns.

The card keeps the dice that score most, and banks from so many points with each number of dice
left. Short of that, it throws back small fry where that leaves enough dice to roll. Where only
round hundreds are banked, it banks the richest keep that makes one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from games.rules.ruleset import STEP, Ruleset
from games.rules.scoring import Faces, keeps, rolls
from games.strategy.points import open_turn, points_per_turn, without_wins
from games.strategy.positions import length_of
from games.strategy.rolls import Floats, hand
from games.strategy.turn import TurnValues

SMALL_FRY: tuple[Faces, ...] = ((2, 2, 2), (5,), (1,))  # in the order that they are thrown back
FURTHEST = 400  # steps; a turn that gets so far is counted as banked
WORTH_SAYING = 1e-3  # of a turn's points: what a clause must earn to be on the card


@dataclass(frozen=True)
class Card:
    # By the dice left, from one: the turn points from which to bank, or None for never.
    bank_from: tuple[int | None, ...]
    # For each of SMALL_FRY: the fewest dice that throwing it back must leave, or None for never.
    throw_back: tuple[int | None, ...] = (None,) * len(SMALL_FRY)
    # Where throwing back would leave all the dice but one, nothing less than this is banked.
    hold_out: int = 0


@dataclass(frozen=True)
class Derived:
    card: Card
    points: float  # a turn, on the board and far from the end
    best: float

    @property
    def share(self) -> float:
        return self.points / self.best


@lru_cache(maxsize=256)
def derive(rules: Ruleset) -> Derived:
    """Work out the card: begin where the solver banks, and take each change that earns more."""
    turn = open_turn(rules)
    card = Card(tuple(turning_point(turn, dice) for dice in range(1, rules.dice + 1)))
    points = points_with(card, rules)
    twos, fives, ones = (partial(_throwing_back, fry) for fry in range(len(SMALL_FRY)))
    for clause in (ones, fives, _holding_out, twos):
        tried = {one: points_with(one, rules) for one in clause(card, rules)}
        if max(tried.values()) > points * (1 + WORTH_SAYING):
            card, points = max(tried.items(), key=lambda one: one[1])
    for dice in range(rules.dice):
        for nudged in _nudged(card, dice, rules):
            if (more := points_with(nudged, rules)) > points * (1 + WORTH_SAYING / 10):
                card, points = nudged, more
    # A limit of more than a whole game's points reads as a mistake, and seldom earns anything.
    within = (at if at and at <= length_of(rules) else None for at in card.bank_from)
    plainer = replace(card, bank_from=tuple(within))
    if (fewer := points_with(plainer, rules)) > points * (1 - WORTH_SAYING):
        card, points = plainer, fewer
    return Derived(card, points, points_per_turn(rules))


def turning_point(turn: TurnValues, dice: int) -> int | None:
    """Find the fewest turn points at which the solver would rather bank than roll these dice."""
    banks = turn.bank[1:, hand(dice), 0] > turn.roll[1:, hand(dice), 0]
    return STEP * (int(banks.argmax()) + 1) if banks.any() else None


def richest(offered: Mapping[Faces, int], dice: int) -> Faces:
    """Return the keep worth most. Of equals: hot dice, then the smallest, as the table picks."""
    return max(offered, key=lambda keep: (offered[keep], len(keep) == dice, -len(keep)))


def keep_to_bank(offered: Mapping[Faces, int], held: int, rules: Ruleset) -> Faces:
    """Return the richest keep that adds up to what may be banked, or nothing."""
    fits = (keep for keep in offered if not (rules.round_bank and (held + offered[keep]) % 100))
    return max(fits, key=offered.__getitem__, default=())


def keep_to_roll_on(card: Card, offered: Mapping[Faces, int], dice: int) -> Faces:
    keep = richest(offered, dice)
    if len(keep) == dice:
        return keep
    for fry, least in zip(SMALL_FRY, card.throw_back, strict=True):
        lean = keep
        # A die that is part of something larger is no small fry.
        while len(fry) <= lean.count(fry[0]) <= max(2, len(fry)):
            at = lean.index(fry[0])
            if (less := lean[:at] + lean[at + len(fry) :]) not in offered:
                break
            lean = less
        if least and dice - len(lean) >= least:
            keep = lean
    return keep


def points_with(card: Card, rules: Ruleset) -> float:
    """Work out a card's average turn, over every roll. It calls a farkle where it may."""
    nothing = np.tile([0.0, 1.0], (rules.dice, 1))
    starts = _follow(card, rules, nothing)
    mean, farkle = (_follow(card, rules, starts) if rules.farkle_call else starts)[-1]
    third_farkles = farkle**3 / (1 + farkle + farkle**2)  # as a share of all turns
    return float(STEP * mean - rules.three_farkles_penalty * third_farkles)


def _follow(card: Card, rules: Ruleset, after_farkle: Floats) -> Floats:
    """Return the steps that a card banks, and its chance of banking none, by the dice to start."""
    chance, outcomes = _outcomes(without_wins(rules), card.throw_back)
    left, lean_gain, lean_left = outcomes[:3]
    gain = outcomes[3:][np.arange(FURTHEST) % 2]  # by the steps held
    points = np.arange(FURTHEST + outcomes.max() + 1)
    banks = points[:, None] * STEP >= [np.inf if at is None else at for at in card.bank_from]
    banks &= (points * STEP >= rules.minimum_bank)[:, None]
    banks[:, -1] &= not rules.must_roll_hot_dice
    # Each outcome's place in [rolling on or banked, turn points, dice], from each number of points.
    worth = np.zeros((2, len(points), rules.dice, 2))
    worth[..., 0] = points[:, None]
    held = points[:FURTHEST, None]
    banked = (len(points) + held + gain) * rules.dice + left
    holds_out = (lean_left == hand(rules.dice - 1)) & ((held + gain) * STEP < card.hold_out)
    rolled = (held + lean_gain) * rules.dice + lean_left
    places = np.where(banks[held + gain, left] & (gain > 0) & ~holds_out, banked, rolled)
    missed, flat = (1 - chance.sum(axis=1))[:, None] * after_farkle, worth.reshape(-1, 2)
    for so_far in reversed(range(FURTHEST)):
        worth[0, so_far] = chance @ flat.take(places[so_far], axis=0) + missed
    start: Floats = worth[0, 0]
    return start


@lru_cache(maxsize=64)
def _outcomes(rules: Ruleset, throw_back: tuple[int | None, ...]) -> tuple[Floats, np.ndarray]:
    """Return each hand's chance of each outcome of a roll.

    That is the hand that the richest keep leaves, the steps and hand of the keep to roll on, and
    the steps to bank on top of an even and an odd number.
    """
    card, hands = Card((), throw_back), []
    for dice in range(1, rules.dice + 1):
        chances: Counter[tuple[int, ...]] = Counter()
        for offered, ways in _scoring_rolls(rules, dice):
            most, lean = richest(offered, dice), keep_to_roll_on(card, offered, dice)
            left, lean_left = (hand(dice - len(keep) or rules.dice) for keep in (most, lean))
            banked = (keep_to_bank(offered, held, rules) for held in (0, STEP))
            gains = (offered.get(keep, 0) // STEP for keep in banked)
            chances[left, offered[lean] // STEP, lean_left, *gains] += ways
        hands.append(chances)
    outcomes = sorted(set().union(*hands))
    chance = [[ways[one] / 6**dice for one in outcomes] for dice, ways in enumerate(hands, 1)]
    return np.array(chance), np.array(outcomes).T


@lru_cache(maxsize=24)
def _scoring_rolls(rules: Ruleset, dice: int) -> list[tuple[dict[Faces, int], int]]:
    return [(found, ways) for roll, ways in rolls(dice).items() if (found := keeps(roll, rules))]


def _throwing_back(fry: int, card: Card, rules: Ruleset) -> Iterator[Card]:
    for least in range(rules.dice - 1, 1, -1):
        throw_back = (*card.throw_back[:fry], least, *card.throw_back[fry + 1 :])
        yield replace(card, throw_back=throw_back)


def _holding_out(card: Card, _rules: Ruleset) -> Iterator[Card]:
    return (replace(card, hold_out=points) for points in range(300, 900, 2 * STEP))


def _nudged(card: Card, index: int, rules: Ruleset) -> Iterator[Card]:
    if at := card.bank_from[index]:
        for moved in (at - STEP, at + STEP):
            if moved >= max(STEP, rules.minimum_bank):
                bank_from = (*card.bank_from[:index], moved, *card.bank_from[index + 1 :])
                yield replace(card, bank_from=bank_from)

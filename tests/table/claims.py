"""What the table, the guide and the result claim, each beside a way to tell whether it is so.

The answers come from playing moves through the engine and counting. None uses `games.rules.stakes`,
`lead_taken`, or the verdicts of `choices`, from which the words are made.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile

from games.rules.engine import dice_needed, play
from games.rules.moves import Move
from games.rules.reasons import IllegalMove
from games.rules.scoring import keeps, rolls, score, wins_at_once
from games.rules.state import Turn


def attempt(state, move):
    try:
        return play(state, move)
    except IllegalMove:
        return None


def rivals(state, me):
    return [one.score for index, one in enumerate(state.players) if index != me and not one.out]


def leads(state, me):
    """Whether they would win if the game ended now, and not by a tie at nothing."""
    ranks = [(-one.score, one.reached, at) for at, one in enumerate(state.players) if not one.out]
    return state.players[me].score > 0 and min(ranks)[2] == me


@cache
def least_keeps(rules, dice):
    ways = Counter()
    for roll, count in rolls(dice).items():
        if not wins_at_once(roll, rules):
            ways[min(keeps(roll, rules).values(), default=0)] += count / 6**dice
    return ways


def about(few, many, chance):
    return (
        chance > 0
        and abs(few / many - chance) <= min(0.06, chance / 4)
        and (few < many or chance > 0.9999)
    )


@dataclass
class Position:
    """A state with some dice picked, or with a piggyback in view."""

    state: object
    keep: tuple = ()
    piggyback: bool = False

    def __post_init__(self):
        state = self.state
        self.rules, self.me, self.mover = state.rules, state.to_move, state.mover
        self.held = state.offer.points if self.piggyback else state.turn_points
        self.points = self.held + score(self.keep, self.rules)
        self.total = self.mover.score + self.points

    @cached_property
    def banked(self):
        return attempt(self.state, Move("bank", self.keep))

    @cached_property
    def may_roll(self):
        do = "call" if self.state.turn.farkle else "piggyback" if self.piggyback else "roll"
        try:
            return dice_needed(self.state, Move(do, self.keep))
        except IllegalMove:
            return 0

    @property
    def banks(self):
        """Each bank that this roll allows, as the state after it."""
        moves = [Move("bank", keep) for keep in keeps(self.state.turn.dice, self.rules)]
        return [after for move in moves if (after := attempt(self.state, move))]

    @property
    def bust(self):
        ways = least_keeps(self.rules, self.may_roll).items()
        past = sum(
            chance for least, chance in ways if least and self.total + least > self.rules.target
        )
        return past if self.rules.finish.startswith("exact") else 0

    @property
    def risk(self):
        return least_keeps(self.rules, self.may_roll)[0] + self.bust

    def enough(self, more):
        """Whether a turn of so many more points could be banked, and would lead."""
        after = attempt(replace(self.state, turn=Turn()), Move("enter", points=self.points + more))
        return bool(after) and after.last.outcome == "bank" and leads(after, self.me)

    def needs(self, more):
        return self.enough(more) and not any(self.enough(less) for less in range(50, more, 50))

    @property
    def can_lead(self):
        return any(
            leads(after, self.me) for after in ([self.banked] if self.keep else self.banks) if after
        )

    @property
    def off_the_board(self):
        standing = takewhile(lambda roll: roll.keep, reversed(self.state.turn.rolls))
        opened = any(roll.points >= self.rules.opening for roll in standing)
        if self.rules.opening_in == "roll":
            short = not opened and self.points - self.held < self.rules.opening
        else:
            short = self.points < self.rules.opening
        return not self.mover.on_board and short and not self.banked

    @property
    def lost(self):
        """Whether the bank leaves them behind, though the last turns of the others all go wrong."""
        after = self.banked
        worst = Move("enter", points=self.rules.target + 100 if self.rules.finish == "exact" else 0)
        while not after.over and after.last_round and self.rules.bump == "no":
            after = play(after, worst)
        return after.over and after.winner != self.me


def figure(text):
    return int(text.replace(",", "")) if text[0].isdigit() else text


def verdict(claims, text, subject):
    """The claim that a text makes, and whether it is true. Every text must be a known claim."""
    for pattern, holds in claims.items():
        if match := re.fullmatch(pattern.replace("#", r"([\d,]+)").replace("@", r"(\w+)"), text):
            return pattern, bool(holds(subject, *map(figure, match.groups())))
    return f"unknown: {re.sub(r'[0-9,]+', '#', text)}", False


def opening_in(unit):
    return lambda p, n: p.off_the_board and (p.rules.opening, p.rules.opening_in) == (n, unit)


def is_safe(p):
    """No rule can take banked points away again."""
    return (
        not (p.rules.three_farkles_penalty or p.rules.third_farkle_cancels) and p.rules.bump == "no"
    )


# In a pattern, # is a number and @ a name.
ROLL = {
    "Roll # dic?e": lambda p, n: p.may_roll == n,
    "Piggyback, # dic?e": lambda p, n: p.may_roll == n,
    "Roll again": lambda p: not p.may_roll,
    "You are on the target": lambda p: p.total == p.rules.target,
    "Cannot farkle": lambda p: not p.risk,
    "# in # to lose #": lambda p, few, many, n: about(few, many, p.risk) and n == p.points,
}
BANK = {
    "Bank #": lambda p, n: n == p.points,
    "Needs # in one roll": opening_in("roll"),
    "Needs # in one turn": opening_in("turn"),
    "Needs at least #": lambda p, n: not p.banked and p.points < n == p.rules.minimum_bank,
    "Needs round hundreds": lambda p: not p.banked and p.points % 100,
    "Hot dice must be rolled": lambda p: not p.banked and len(p.keep) == len(p.state.turn.dice),
    "(?:Wins|Ends) the game": lambda p: p.banked.winner == p.me,
    "Loses the game": lambda p: p.lost,
    "Bumps a rival back": lambda p: sum(rivals(p.banked, p.me)) < sum(rivals(p.state, p.me)),
    "Starts the last round": lambda p: (
        p.banked.last_round and not p.state.last_round and not p.banked.over
    ),
    "Gets you on the board": lambda p: p.banked and not p.mover.on_board and not p.banked.over,
    "Takes the lead": lambda p: leads(p.banked, p.me) and not leads(p.state, p.me),
    "Makes you #": lambda p, n: p.banked.players[p.me].score == n and not p.banked.over,
}
GOALS = {
    "They may call it, and roll again from nothing": lambda p: p.state.turn.farkle,
    "(?:You need|It takes) # in one roll to get on the board": opening_in("roll"),
    "(?:You need|It takes) # in one turn to get on the board": opening_in("turn"),
    "A third farkle would cancel the last bank": lambda p: p.mover.farkles == 2 and p.mover.banks,
    "A third farkle would cost #": lambda p, n: (
        p.mover.farkles == 2 and n == min(p.mover.score, p.rules.three_farkles_penalty) > 0
    ),
    "You need exactly # more": lambda p, n: p.total + n == p.rules.target,
    "(?:Exactly )?# to go": lambda p, n: p.total + n == p.rules.target,
    "Last round! (?:You need )?# more to lead": lambda p, n: (
        p.needs(n)
        and not (p.keep and p.can_lead)
        and not (p.off_the_board and p.rules.opening_in == "roll")
    ),
    "Last round! Nobody has scored yet": lambda p: (
        not any(one.score or one.reached for one in p.state.players)
    ),
    "Last round! (?:You are in|In) the lead": lambda p: leads(p.state, p.me),
    "Last round! (?:You have enough|Enough) to lead": lambda p: p.can_lead,
}
CAUTIONS = {
    "A roll is # in # to go past the target, which puts you out.": lambda p, few, many: about(
        few, many, replace(p, piggyback=False).bust
    ),
    "A piggyback is # in # to go past the target, which puts you out.": lambda p, few, many: (
        p.piggyback and about(few, many, p.bust)
    ),
    "That uses up more dice, for no more points.": lambda p: any(
        len(keep) < len(p.keep) and points >= p.points - p.held
        for keep, points in keeps(p.keep, p.rules).items()
    ),
    "Better: .*": lambda p: True,
    "The turn’s points are lost.|Once a turn, you may call it and start again.": lambda p: (
        p.state.turn.farkle
    ),
    "You may take over the last turn’s points, with the dice that it left.": lambda p: p.piggyback,
    "You can piggyback once you are on the board.": lambda p: not p.mover.on_board,
    "No piggyback: # more would reach the target, which you must hit yourself.": lambda p, n: (
        p.mover.score + n >= p.rules.target and p.rules.finish.startswith("exact")
    ),
}
GUIDE = {
    "Hot dice: every die has scored!": lambda p: len(p.keep) == len(p.state.turn.dice),
    "You may roll them all again, and go on adding up.": lambda p: (
        p.may_roll == p.rules.dice and p.banked
    ),
    "Roll them all again, and go on adding up.": lambda p: p.may_roll == p.rules.dice,
    "You need # in one roll to get on the board.": opening_in("roll"),
    "You need # in one turn to get on the board.": opening_in("turn"),
    "You need at least # to bank.": BANK["Needs at least #"],
    "# ends in 50, and only round hundreds can be banked.": lambda p, n: (
        n == p.points and n % 100 and not p.banked
    ),
    "You cannot bank yet, so roll on.": lambda p: p.may_roll and not p.banks,
    "To bank now, keep .*": lambda p: p.banks and not p.banked,
    "Bank to make these points yours.": lambda p: p.banked,
    "Or roll for more, and lose them if no die scores.": lambda p: p.may_roll,
    "That lands exactly on #.": lambda p, n: p.total == n == p.rules.target,
    "Bank it to win!": lambda p: p.banked.winner == p.me,
    "Banked points are yours.": is_safe,
    "Now race to #!": lambda p, n: (
        n == p.rules.target and p.rules.finish in ("last_round", "equal_turns", "first_to_target")
    ),
    "Land exactly on # to win.": lambda p, n: (
        n == p.rules.target and p.rules.finish.startswith("exact")
    ),
    "The most after round # wins.": lambda p, n: (n, "rounds") == (p.rules.rounds, p.rules.finish),
    "First get on the board, with one roll worth #.": opening_in("roll"),
    "First get on the board, with # in one turn.": opening_in("turn"),
    "A farkle: no die scored.": lambda p: p.state.turn.farkle,
    "Call it to roll these dice again from 0, or pass.": lambda p: p.state.turn.farkle,
    "You had a farkle: no die scored, .*": lambda p: p.state.last.outcome == "farkle",
    # These teach the game, and say nothing of the position.
    "The bright dice score: .*|Tap some to keep.|Roll the dice.|1s, 5s and .*": lambda p: True,
    "Your last turn was a farkle.*|Bank before the next one!": lambda p: True,
    "That is normal: .*|About .*|It happens to everyone.": lambda p: True,
}


class Ending:
    """A finished game, as the states from its first to its last."""

    def __init__(self, states, names):
        self.states, self.end, self.last = states, states[-1], states[-1].last
        self.index = names.index
        self.winner = None if self.end.winner is None else names[self.end.winner]
        self.best = self.end.players[self.end.winner or 0].score

    def score(self, name):
        return self.end.players[self.index(name)].score

    def margin(self):
        return self.best - max(rivals(self.end, self.end.winner))

    def ended_by(self, name, outcome):
        return (self.last.player, self.last.outcome) == (self.index(name), outcome)

    def ahead(self, name):
        """For each state since they sat down, whether they had more than anyone still in."""
        me = self.index(name)
        return [
            me < len(s.players) and s.players[me].score > max(rivals(s, me), default=0)
            for s in self.states
        ]

    def scored_first(self, name):
        first = next(
            at for at, state in enumerate(self.states) if any(one.score for one in state.players)
        )
        return first and all(self.ahead(name)[first:])

    def took_the_lead(self, name, turn, points):
        at = max((at for at, ahead in enumerate(self.ahead(name)) if not ahead), default=-1) + 1
        ended = {s.turns: s.last for s in self.states[: at + 1] if s.last}.values()
        mine = [one for one in ended if one.player == self.index(name)]
        return (
            points > 0
            and self.states[at].last is mine[-1]
            and (len(mine), mine[-1].points) == (turn, points)
        )

    def got_there_first(self, name):
        tied = [one for one in self.end.players if not one.out and one.score == self.best]
        times = sorted(one.reached for one in tied)
        return (
            name == self.winner
            and self.best
            and times[0] == self.end.players[self.end.winner].reached < times[1]
        )

    def went_ahead(self, name, margin):
        before = next(s for s in reversed(self.states) if s.turns < self.end.turns)
        behind = before.players[self.index(name)].score <= max(rivals(before, self.index(name)))
        return self.ended_by(name, "bank") and margin == self.margin() and behind


RESULT = {
    "@ went past the target(?: and was out)?.": lambda e, name: any(
        s.last and (s.last.player, s.last.outcome) == (e.index(name), "bust") for s in e.states
    ),
    "@ ended the game with one roll: .*": lambda e, name: e.ended_by(name, "six"),
    "@ rolled (?:five|six) of a kind.": lambda e, name: e.ended_by(name, "six"),
    "# in # turns?.": lambda e, points, turns: (points, turns) == (e.best, e.end.turns),
    "Only @ was left in the game.": lambda e, name: e.end.remaining == [e.index(name)],
    "@ landed exactly on #.": lambda e, name, n: e.score(name) == n == e.end.rules.target,
    "@ reached # first.": lambda e, name, n: e.score(name) >= n > max(rivals(e.end, e.index(name))),
    "A tie, and @ got there first.": Ending.got_there_first,
    "@ reached that score first.": Ending.got_there_first,
    "Nobody has scored, so the game goes to @, by the order of play.": lambda e, name: (
        name == e.winner and not any(one.score for s in e.states for one in s.players)
    ),
    "A tie at #, which goes to @.": lambda e, n, name: (
        name == e.winner and n == e.best and not e.margin()
    ),
    "@ went ahead with the very last turn, by #.": Ending.went_ahead,
    "@ farkled, # short.": lambda e, name, n: (
        e.ended_by(name, "farkle")
        and e.score(name) - e.last.points + e.last.turn.points + n == e.best
    ),
    "@ had caught up, and then farkled.": lambda e, name: (
        e.ended_by(name, "farkle") and e.score(name) - e.last.points + e.last.turn.points >= e.best
    ),
    "@ banked, # short.": lambda e, name, n: (
        e.ended_by(name, "bank") and e.score(name) + n == e.best
    ),
    "@ finished # ahead.": lambda e, name, n: name == e.winner and n == e.margin() > 0,
    "@ scored first, and was never caught.": Ending.scored_first,
    "@ took the lead for good in turn #, by banking #.": Ending.took_the_lead,
    "@ had a head start of #.": lambda e, name, n: e.states[0].players[e.index(name)].score == n,
    "@ left the game.": lambda e, name: e.end.players[e.index(name)].out,
    "The last round was called, to finish early.": lambda e: e.end.closing == "close",
    "They played # rounds?.": lambda e, n: e.end.round == n,
}

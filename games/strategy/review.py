"""A game looked back on: each choice judged, and luck told apart from skill.

All that is gained or lost is in winning chance, except in a solo game. Where the basis is "solo" it
is in turns, and a gain is a turn saved; where it is "total", in points of the final score.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from games.rules.moves import Move
from games.rules.playback import play_through
from games.rules.ruleset import Ruleset
from games.rules.state import State, new_game
from games.strategy.advice import Basis, Option, advise, basis_of
from games.strategy.grades import ERRORS, Grade, marks, weigh
from games.strategy.odds import OddsTable
from games.strategy.story import Story, tell
from games.strategy.winning import solo_worth, winning_chances, with_chance

COSTLIEST = 3


@dataclass(frozen=True)
class Decision:
    played: Option
    best: Option
    loss: float  # in the unit of the basis, even where points decide the grade
    grade: Grade


@dataclass(frozen=True)
class ReviewedMove:
    number: int  # counting from 1
    player: int | None  # whose turn it was, or who left or joined; None for a close or an end
    do: str
    chances: tuple[float, ...]  # after it, for every seat of the game; empty for a solo game
    turns: float | None  # for "solo": the turns that the whole game can now be expected to take
    luck: float  # what its dice did for the one who rolled them
    decision: Decision | None  # None where there was nothing to choose
    total: float | None = None  # for "total": the final score that can now be expected


@dataclass(frozen=True)
class Performance:
    """One player's game. The five parts after `change` add up to it."""

    decisions: int
    accuracy: float | None  # from 0 to 1; None without a decision
    costliest: tuple[int, ...]  # the numbers of the worst errors, worst first
    change: float  # from before the first move to after the last
    luck: float  # from the dice, whoever rolled them
    skill: float  # from their own choices: 0 at best
    others: float  # from the errors of the others
    entered: float  # from turns with real dice, where luck and skill cannot be told apart
    events: float  # from skips, leaves and joins


@dataclass(frozen=True)
class Review:
    basis: Basis
    chances: tuple[float, ...]  # before the first move, as in `ReviewedMove`
    turns: float | None
    moves: tuple[ReviewedMove, ...]
    players: tuple[Performance, ...]
    story: Story
    total: float | None = None


def review(
    rules: Ruleset,
    players: int,
    moves: Sequence[Move],
    table: OddsTable,
    starts: Sequence[int] = (),
) -> Review:
    """Review a game from its moves, dice included. An illegal one raises `IllegalMove`."""
    start = new_game(rules, players, starts)
    steps = list(play_through(start, moves))
    states = [start, *(step.after for step in steps)]
    seats = len(states[-1].players)
    solo = seats == 1
    bases = {basis_of(state, table) for state in states if not state.over}
    basis = bases.pop() if len(bases) == 1 else "estimate"
    parts = [dict.fromkeys(_PARTS, 0.0) for _ in range(seats)]
    options, first = _assess(states[0], table, seats)
    worths, reviewed = [first], []
    for step in steps:
        move, before = step.move, worths[-1]
        decision = _judge(move, options)
        options, after = _assess(step.after, table, seats)
        if move.do == "end" or not (solo or any(after)):
            after = before  # A game without a winner stops where it stood.
        worths.append(after)
        player = _who(step.before, move)
        split = _split(move, player, decision.loss if decision else 0.0, before, after)
        for so_far, share in zip(parts, split, strict=True):
            for part, amount in share.items():
                so_far[part] += amount
        luck = 0.0 if player is None else split[player].get("luck", 0.0)
        chances, turns, total = _shown(after, basis)
        reviewed.append(
            ReviewedMove(step.number, player, move.do, chances, turns, luck, decision, total)
        )
    performances = tuple(
        _performance(seat, reviewed, worths[-1][seat] - first[seat], parts[seat])
        for seat in range(seats)
    )
    chances, turns, total = _shown(first, basis)
    story = tell(steps, worths)
    return Review(basis, chances, turns, tuple(reviewed), performances, story, total)


def accuracy_of(made: Collection[Decision]) -> float | None:
    return fmean(marks(decision.played, decision.best) for decision in made) if made else None


def costliest_of(made: Mapping[int, Decision]) -> tuple[int, ...]:
    """Return the move numbers of the worst errors, given decisions by their move's number."""
    errors = [number for number, decision in made.items() if decision.grade in ERRORS]
    costs = {number: weigh(made[number].played, made[number].best).cost for number in errors}
    return tuple(sorted(errors, key=lambda number: -costs[number])[:COSTLIEST])


_PARTS = ("luck", "skill", "others", "entered", "events")


def _assess(state: State, table: OddsTable, seats: int) -> tuple[tuple[Option, ...], list[float]]:
    """Return the mover's options, and the position's worth to each seat after the best of them."""
    choosing = bool(state.turn.dice or state.offer)
    alone_for_now = len(state.players) == 1 < seats
    options = advise(state, table).options if choosing and not alone_for_now else ()
    if seats == 1:
        if state.round:
            return options, [_worth(options[0]) if options else solo_worth(state, table)]
        ahead = _worth(options[0]) - 1 if options else solo_worth(state, table)
        return options, [ahead - state.turns]
    chances = winning_chances(state, table) + [0.0] * (seats - len(state.players))
    if options and state.turn.dice:
        assert state.to_move is not None
        chances = with_chance(chances, state.to_move, _worth(options[0]))
    return options, chances


def _worth(option: Option) -> float:
    return -option.turns if option.turns is not None else option.chance or option.total or 0.0


def _judge(move: Move, options: Sequence[Option]) -> Decision | None:
    chosen = Move(move.do, tuple(sorted(move.keep)))
    played = next((option for option in options if option.move == chosen), None)
    if played is None or len(options) == 1:
        return None
    best = options[0]
    return Decision(played, best, _worth(best) - _worth(played), weigh(played, best).grade)


def _who(state: State, move: Move) -> int | None:
    special = {"leave": move.player, "join": len(state.players), "close": None, "end": None}
    return special.get(move.do, state.to_move)


def _split(
    move: Move, player: int | None, loss: float, before: list[float], after: list[float]
) -> list[dict[str, float]]:
    """Split each seat's gain from one move by its cause."""
    if player is None or move.do in ("enter", "skip", "leave", "join"):
        cause = "entered" if move.do == "enter" else "events"
        return [{cause: new - old} for old, new in zip(before, after, strict=True)]
    chosen = with_chance(before, player, before[player] - loss)
    return [
        {"luck": new - between}
        | ({"skill": -loss} if seat == player else {"others": between - old})
        for seat, (old, between, new) in enumerate(zip(before, chosen, after, strict=True))
    ]


def _shown(
    worth: list[float], basis: Basis
) -> tuple[tuple[float, ...], float | None, float | None]:
    """Express a position's worth as chances, turns and a total, of which the basis uses one."""
    if basis == "solo":
        return (), -worth[0], None
    return ((), None, worth[0]) if basis == "total" else (tuple(worth), None, None)


def _performance(
    seat: int, moves: list[ReviewedMove], change: float, parts: dict[str, float]
) -> Performance:
    made = {move.number: move.decision for move in moves if move.decision and move.player == seat}
    accuracy = accuracy_of(made.values())
    return Performance(len(made), accuracy, costliest_of(made), change, **parts)

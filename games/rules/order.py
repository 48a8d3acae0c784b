"""The order of play: who starts, how the turn passes, who comes and goes, and who wins."""

from collections.abc import Callable
from dataclasses import replace

from games.rules.reasons import IllegalMove, Why
from games.rules.ruleset import cancels_banks
from games.rules.scoring import Faces
from games.rules.setbacks import bump, count_farkle
from games.rules.state import (
    MOST_PLAYERS,
    Bump,
    EndedTurn,
    Outcome,
    Player,
    State,
    Turn,
    new_player,
)


def roll_off(players: int, roll: Callable[[int], Faces]) -> tuple[int, list[dict[int, int]]]:
    """Who starts, and each round's die by player. Those tied for highest roll again."""
    tied = list(range(players))
    rounds = []
    while len(tied) > 1:
        faces = dict(zip(tied, roll(len(tied)), strict=True))
        rounds.append(faces)
        tied = [player for player in tied if faces[player] == max(faces.values())]
    return tied[0], rounds


def end_turn(state: State, outcome: Outcome) -> State:
    """Settle the turn, then pass the dice on or finish the game."""
    mover = state.to_move
    assert mover is not None
    state = _settle(state, outcome)
    if outcome == "six":
        return finish(state, winner=mover)
    if state.players[mover].score >= state.rules.target:
        match state.rules.finish:
            case "first_to_target" | "exact" | "exact_retry":
                return finish(state, winner=mover)
            case "last_round" if not state.last_round:
                state = replace(state, closer=mover)
            case "equal_turns" if not state.last_round:
                state = replace(state, closing="target")
    if _deserted(state):
        return finish(state, winner=leader(state))
    return _pass_dice(state, mover)


def leave(state: State, player: int) -> State:
    if player not in state.remaining:
        raise IllegalMove(Why.NOT_PLAYING)
    if player == state.to_move:
        return end_turn(state, "leave")
    gone = replace(state.players[player], out=True)
    state = replace(state, players=_with_player(state, player, gone))
    return finish(state, winner=leader(state)) if _deserted(state) else state


def join(state: State) -> State:
    if state.last_round:
        raise IllegalMove(Why.LAST_ROUND)
    if len(state.players) >= MOST_PLAYERS:
        raise IllegalMove(Why.TABLE_FULL, most=MOST_PLAYERS)
    return replace(state, players=(*state.players, new_player(state.rules)))


def close(state: State) -> State:
    """Make the round in progress the last. The turn in progress goes on."""
    if state.last_round:
        raise IllegalMove(Why.ALREADY_LAST)
    return replace(state, closing="close")


def finish(state: State, *, winner: int | None) -> State:
    if state.turn.dice:
        state = _settle(state, "stop")
    return replace(state, to_move=None, offer=None, winner=winner)


def leader(state: State) -> int | None:
    """The highest score still in; on a tie, whoever reached it first, then seat order."""
    players = state.players
    return min(
        state.remaining,
        key=lambda index: (-players[index].score, players[index].reached),
        default=None,
    )


def _settle(state: State, outcome: Outcome) -> State:
    assert state.to_move is not None
    rules, before, number = state.rules, state.mover, state.turns + 1
    after = before
    if outcome == "bank":
        points = state.turn.points
        banks = (*before.banks, points) if cancels_banks(rules) else ()
        after = replace(before, score=before.score + points, on_board=True, farkles=0, banks=banks)
    elif outcome == "farkle":
        after = count_farkle(before, rules)
    elif outcome == "leave" or (outcome == "bust" and rules.finish == "exact"):
        after = replace(before, out=True)
    if after.score != before.score:
        after = replace(after, reached=number)
    players = _with_player(state, state.to_move, after)
    bumps: tuple[Bump, ...] = ()
    if outcome == "bank" and rules.bump != "no":
        players, bumps = bump(players, state.to_move, rules, number)
    ended = EndedTurn(
        player=state.to_move,
        outcome=outcome,
        points=after.score - before.score,
        lost=state.turn.given_up + (0 if outcome in ("bank", "six") else state.turn.points),
        score=after.score,
        turn=state.turn,
        cancelled=len(after.banks) < len(before.banks),
        bumps=bumps,
    )
    return replace(state, players=players, turn=Turn(), offer=None, turns=number, last=ended)


def _pass_dice(state: State, mover: int) -> State:
    """To the next player still in, unless that would take a last round past its end."""
    while True:
        mover = (mover + 1) % len(state.players)
        new_round = mover == 0
        if mover == state.closer or (new_round and state.closer is None and state.last_round):
            return finish(state, winner=leader(state))
        if new_round and state.round:
            state = replace(state, round=state.round + 1)
        if not state.players[mover].out:
            return replace(state, to_move=mover)


def _deserted(state: State) -> bool:
    """One player is left of several, or none at all."""
    return len(state.remaining) < min(2, len(state.players))


def _with_player(state: State, index: int, player: Player) -> tuple[Player, ...]:
    return (*state.players[:index], player, *state.players[index + 1 :])

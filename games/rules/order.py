"""The order of play: who starts, how the turn passes, who comes and goes, and who wins."""

from collections.abc import Callable
from dataclasses import replace

from games.rules.reasons import IllegalMove, Why
from games.rules.scoring import Faces
from games.rules.state import MOST_PLAYERS, EndedTurn, Outcome, Player, State, Turn, new_player

FARKLES_FOR_PENALTY = 3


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
    if state.closer is None and state.players[mover].score >= state.rules.target:
        if state.rules.finish != "last_round":
            return finish(state, winner=mover)
        state = replace(state, closer=mover)
    if _deserted(state):
        return finish(state, winner=leader(state))
    return _pass_dice(state, mover)


def leave(state: State, player: int) -> State:
    if player not in state.remaining:
        raise IllegalMove(Why.NOT_PLAYING)
    if player == state.to_move:
        return end_turn(state, "leave")
    state = _with_player(state, player, replace(state.players[player], out=True))
    return finish(state, winner=leader(state)) if _deserted(state) else state


def join(state: State) -> State:
    if state.closer is not None:
        raise IllegalMove(Why.LAST_ROUND)
    if len(state.players) >= MOST_PLAYERS:
        raise IllegalMove(Why.TABLE_FULL, most=MOST_PLAYERS)
    return replace(state, players=(*state.players, new_player(state.rules)))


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
        after = replace(before, score=before.score + state.turn.points, on_board=True, farkles=0)
    elif outcome == "farkle" and rules.three_farkles_penalty:
        after = replace(before, farkles=before.farkles + 1)
        if after.farkles == FARKLES_FOR_PENALTY:
            score = max(0, before.score - rules.three_farkles_penalty)
            after = replace(after, score=score, farkles=0)
    elif outcome == "leave" or (outcome == "bust" and rules.finish == "exact"):
        after = replace(before, out=True)
    if after.score != before.score:
        after = replace(after, reached=number)
    ended = EndedTurn(
        player=state.to_move,
        outcome=outcome,
        points=after.score - before.score,
        lost=state.turn.given_up + (0 if outcome in ("bank", "six") else state.turn.points),
        score=after.score,
        turn=state.turn,
    )
    state = _with_player(state, state.to_move, after)
    return replace(state, turn=Turn(), offer=None, turns=number, last=ended)


def _pass_dice(state: State, mover: int) -> State:
    """To the next player still in, unless the last round has come back to where it began."""
    while True:
        mover = (mover + 1) % len(state.players)
        if mover == state.closer:
            return finish(state, winner=leader(state))
        if not state.players[mover].out:
            return replace(state, to_move=mover)


def _deserted(state: State) -> bool:
    """One player is left of several, or none at all."""
    return len(state.remaining) < min(2, len(state.players))


def _with_player(state: State, index: int, player: Player) -> State:
    return replace(state, players=(*state.players[:index], player, *state.players[index + 1 :]))

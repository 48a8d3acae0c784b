"""Who the player to move is up against, and for how long."""

from games.rules.ruleset import Ruleset
from games.rules.state import State


def wins_at_target(rules: Ruleset) -> bool:
    return rules.finish in ("first_to_target", "exact", "exact_retry")


def rivals(state: State) -> list[int]:
    """List the other players still in, in the order that they will play."""
    return [player for player in _seats_after_mover(state) if not state.players[player].out]


def chasers(state: State) -> list[int]:
    """List the rivals with a turn to come, if the last round has begun or begins with this turn."""
    seats = _seats_after_mover(state)
    if state.closer is not None:
        seats = seats[: seats.index(state.closer)]
    elif state.last_round or state.rules.finish == "equal_turns":
        seats = seats[: seats.index(0)] if 0 in seats else seats
    elif state.rules.finish != "last_round":
        return []
    return [player for player in seats if not state.players[player].out]


def score_to_beat(state: State) -> int:
    return max(state.players[rival].score for rival in rivals(state))


def turns_to_play(state: State, player: int) -> int:
    """Count a player's turns in a game of rounds, from the one in progress on."""
    assert state.round and state.to_move is not None
    return (1 if state.last_round else state.rules.rounds - state.round + 1) - (
        player < state.to_move
    )


def _seats_after_mover(state: State) -> list[int]:
    assert state.to_move is not None
    return [*range(state.to_move + 1, len(state.players)), *range(state.to_move)]

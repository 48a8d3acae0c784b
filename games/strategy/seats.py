"""Who the player to move is up against."""

from games.rules.state import State


def rivals(state: State) -> list[int]:
    """The other players still in, in the order that they will play."""
    return [player for player in _seats_after_mover(state) if not state.players[player].out]


def chasers(state: State) -> list[int]:
    """The rivals with a turn to come, if the last round has begun or begins with this turn."""
    seats = _seats_after_mover(state)
    if state.closer is not None:
        seats = seats[: seats.index(state.closer)]
    return [player for player in seats if not state.players[player].out]


def score_to_beat(state: State) -> int:
    return max(state.players[rival].score for rival in rivals(state))


def _seats_after_mover(state: State) -> list[int]:
    assert state.to_move is not None
    return [*range(state.to_move + 1, len(state.players)), *range(state.to_move)]

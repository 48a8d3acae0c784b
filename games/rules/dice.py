"""Dice that can be checked: every roll of a game follows from its seed."""

import hashlib
import hmac
from itertools import count as counting
from itertools import islice

from games.rules.scoring import Faces
from games.rules.state import State

SCHEME = "hmac-sha256-v1"
BY_ROUND = "hmac-sha256-round-v1"  # for dice that many games share
SCHEMES = (SCHEME, BY_ROUND)
_ROLLS_A_ROUND = 1_000_000
_FAIR_BYTES = 252  # The largest multiple of six that a byte can hold; higher ones would bias.


def roll(seed: str, number: int, count: int) -> Faces:
    """The faces of a game's roll `number`, counting from 1."""
    faces = (
        byte % 6 + 1
        for block in counting()
        for byte in hmac.digest(seed.encode(), f"{number}:{block}".encode(), "sha256")
        if byte < _FAIR_BYTES
    )
    return tuple(islice(faces, count))


def number_of(scheme: str, rolls: int, before: State) -> int:
    """The number of a game's roll, the `rolls`th, made from this state.

    By round, the second roll of round 3 is number 3,000,002, whatever was chosen earlier.
    """
    if scheme != BY_ROUND:
        return rolls
    return (before.turns + 1) * _ROLLS_A_ROUND + len(before.turn.rolls) + bool(before.turn.dice) + 1


def seed_hash(seed: str) -> str:
    """What is shown from the start, so that the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()

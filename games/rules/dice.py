"""Dice that can be checked: every roll of a game follows from its seed."""

import hashlib
import hmac
from itertools import count as counting
from itertools import islice

from games.rules.scoring import Faces

SCHEME = "hmac-sha256-v1"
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


def seed_hash(seed: str) -> str:
    """What is shown from the start, so that the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()

"""A solved game, and its form on disk."""

import hashlib
import json
import secrets
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from games.rules.ruleset import DEFAULTS, Ruleset, punishes_farkles, write_rules
from games.strategy.rolls import Floats

# Raise this when a table's contents or the scoring change, so that cached ones are solved again.
VERSION = 1
# A fingerprint names these always, and any other setting only where it is not the default. So a
# new setting changes no fingerprint. Add nothing here.
FIRST_SETTINGS = (
    *("three_ones", "more_of_a_kind", "three_pairs", "four_and_pair", "two_triplets", "straight"),
    *("low_straight", "high_straight", "target", "opening", "opening_in", "minimum_bank"),
    *("must_roll_hot_dice", "finish", "six_of_a_kind_wins", "farkle_call"),
    *("three_farkles_penalty", "piggyback"),
)


_FIRST_PARTS = ("wins", "turns", "chase", "safe_lead")  # all that the first release's files have
_PARTS = (*_FIRST_PARTS, "leads", "points", "grain", "exact")
_DAMAGED = (
    *(OSError, ValueError, KeyError, EOFError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)
_none = partial(np.zeros, 0)


@dataclass(frozen=True, eq=False)
class OddsTable:
    """Values at the start of a turn. Under an opening, a score of 0 is off the board.

    `wins` is the chance of the one about to roll, of two players, by [score, opponent's score].
    With equal turns, [0 or 1 for their seat] comes first. A game of rounds has it by [turns left
    between the two, on the board, opponent on the board, place in `leads`].
    """

    rules: Ruleset
    wins: Floats
    # [score]: the turns that a solo player still needs, on average
    turns: Floats = field(default_factory=_none)
    # [on the board, dice, points]: the best chance of banking so many in one turn
    chase: Floats = field(default_factory=_none)
    safe_lead: int = 0  # so far past the target and the leader, it is not worth rolling on
    # Rounds: the leads that were solved. A tie is a half, for or against.
    leads: Floats = field(default_factory=_none)
    # Rounds, [turns left, on the board]: the points that a solo player can still expect
    points: Floats = field(default_factory=_none)
    grain: int = 1  # only one score in so many was solved, and the others lie between
    exact: bool = True  # False where it was cut down to fit the time allowed

    @property
    def first_player_wins(self) -> float:
        if self.rules.finish == "rounds":
            return float(np.interp(0.5, self.leads, self.wins[-1, 0, 0]))
        return float(self.wins.flat[0])


@lru_cache(maxsize=256)
def solved_rules(rules: Ruleset) -> Ruleset:
    """Reset the settings that the solver ignores. Rules that come out equal share a table."""
    counted = rules.finish == "rounds"
    return replace(
        rules,
        piggyback=False,
        three_farkles_penalty=0,
        third_farkle_cancels=False,
        bump="no",
        opening_in=rules.opening_in if rules.opening else "roll",
        rounds=rules.rounds if counted else DEFAULTS["rounds"],
        target=DEFAULTS["target"] if counted else rules.target,
    )


def left_out(rules: Ruleset) -> bool:
    """Whether the rules carry something from turn to turn that no table holds."""
    return rules.piggyback or punishes_farkles(rules) or rules.bump != "no"


def fingerprint(rules: Ruleset) -> str:
    settings = {
        setting: value
        for setting, value in write_rules(solved_rules(rules)).items()
        if setting in FIRST_SETTINGS or value != DEFAULTS[setting]
    }
    described = json.dumps([VERSION, settings], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:24]


def save(table: OddsTable, path: Path) -> None:
    """Write the whole file or none of it."""
    # Not by `tempfile`, which on Windows retries for hours where it may not write.
    part = path.with_name(f"{secrets.token_hex(8)}.part")
    with part.open("xb") as file:
        np.savez_compressed(
            file,
            fingerprint=fingerprint(table.rules),
            wins=table.wins.astype(np.float32),
            turns=table.turns,
            chase=table.chase.astype(np.float32),
            safe_lead=table.safe_lead,
            leads=table.leads,
            points=table.points,
            grain=table.grain,
            exact=table.exact,
        )
    part.replace(path)


def load(rules: Ruleset, path: Path) -> OddsTable | None:
    """Read a table from a file. None if it is missing, damaged or made for other rules."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            if stored["fingerprint"] != fingerprint(rules):
                return None
            names = _FIRST_PARTS if len(stored) <= len(_FIRST_PARTS) + 1 else _PARTS
            parts = {name: stored[name] for name in names}
            read: dict[str, Any] = {
                name: one.astype(float) if one.ndim else one.item() for name, one in parts.items()
            }
            return OddsTable(solved_rules(rules), **read)
    except _DAMAGED:
        return None

"""A solved game, and its form on disk."""

import hashlib
import json
import tempfile
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from games.rules.ruleset import DEFAULTS, Ruleset, write_rules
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


@dataclass(frozen=True, eq=False)
class OddsTable:
    """Values at the start of a turn. Under an opening, a score of 0 is off the board."""

    rules: Ruleset
    wins: Floats  # [score, opponent's score]: the chance of the one about to roll, of two players
    turns: Floats  # [score]: the turns that a solo player still needs, on average
    chase: Floats  # [on the board, dice, points]: the best chance of banking so many in one turn
    safe_lead: int  # so far past the target and the leader, it is not worth rolling on

    @property
    def first_player_wins(self) -> float:
        return float(self.wins[0, 0])


@lru_cache(maxsize=256)
def solved_rules(rules: Ruleset) -> Ruleset:
    """The rules without what the solver ignores. Those that come out equal share a table."""
    opening_in = rules.opening_in if rules.opening else "roll"
    return replace(rules, piggyback=False, three_farkles_penalty=0, opening_in=opening_in)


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
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        np.savez_compressed(
            file,
            fingerprint=fingerprint(table.rules),
            wins=table.wins.astype(np.float32),
            turns=table.turns,
            chase=table.chase.astype(np.float32),
            safe_lead=table.safe_lead,
        )
    part = Path(file.name)
    part.chmod(0o644)
    part.replace(path)


def load(rules: Ruleset, path: Path) -> OddsTable | None:
    """The table in a file, or None if it is missing, damaged or made for other rules."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            if stored["fingerprint"] != fingerprint(rules):
                return None
            wins, turns, chase = (stored[name].astype(float) for name in ("wins", "turns", "chase"))
            return OddsTable(solved_rules(rules), wins, turns, chase, int(stored["safe_lead"]))
    except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None

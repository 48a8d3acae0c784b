"""Odds tables for the tests: the shipped ones, and others that are solved once for this code."""

import hashlib
import pickle
from functools import cache

import numpy as np
from filelock import FileLock

from games.rules import PRESETS, Ruleset
from games.strategy.library import SHIPPED
from games.strategy.odds import OddsTable, fingerprint, load, solved_rules
from games.strategy.solver import solve
from tests.servers import ROOT

KEPT = ROOT / ".solver_cache"


@cache
def shipped(preset: str) -> OddsTable:
    table = load(PRESETS[preset], SHIPPED / f"{preset}.npz")
    assert table, "Run `python manage.py solve --presets`."
    return table


def solved(rules: Ruleset) -> OddsTable:
    return _solve_once(solved_rules(rules))


@cache
def _solve_once(rules: Ruleset) -> OddsTable:
    """Kept as a pickle, because the library's files round the values."""
    KEPT.mkdir(exist_ok=True)
    name = fingerprint(rules)
    path = KEPT / f"{name}-{_code()}.pickle"
    with FileLock(KEPT / f"{name}.lock"):
        if not path.exists():
            for outdated in KEPT.glob(f"{name}-*"):
                outdated.unlink()
            draft = path.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(solve(rules)))
            draft.replace(path)
        return pickle.loads(path.read_bytes())


@cache
def _code() -> str:
    """A hash of everything but the rules that a solve depends on."""
    digest = hashlib.sha256(np.__version__.encode())
    for package in "rules", "strategy":
        for source in sorted((ROOT / "games" / package).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]

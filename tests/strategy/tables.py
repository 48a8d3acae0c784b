"""Tables for the tests: the shipped ones, and small ones that are solved once."""

from functools import cache

from games.rules import PRESETS, Ruleset
from games.strategy.library import SHIPPED
from games.strategy.odds import OddsTable, load, solved_rules
from games.strategy.solver import solve


@cache
def shipped(preset: str) -> OddsTable:
    table = load(PRESETS[preset], SHIPPED / f"{preset}.npz")
    assert table, "Run `python manage.py solve --presets`."
    return table


_solve_once = cache(solve)


def solved(rules: Ruleset) -> OddsTable:
    return _solve_once(solved_rules(rules))

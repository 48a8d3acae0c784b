"""The rules of 10,000: frozen values and pure functions, on the standard library alone.

>>> score([1, 1, 1, 1, 5, 5], PRESETS["classic"])
2100
"""

from games.rules.ruleset import PRESETS, Ruleset
from games.rules.scoring import score

__all__ = ["PRESETS", "Ruleset", "score"]

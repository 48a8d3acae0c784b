"""What the rules say of settings that they will not take."""

import pytest

from games.rules.reasons import InvalidRules
from games.rules.ruleset import read_rules


def refused(**settings):
    """The setting that the refusal names."""
    with pytest.raises(InvalidRules) as refusal:
        read_rules(settings)
    return str(refusal.value).split("“")[1].split("”")[0]

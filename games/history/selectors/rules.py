"""Asking the database about a game's rules, which may have been stored before a setting existed."""

from typing import Any

from django.db.models import F, Func, JSONField, Q, Value
from django.db.models.lookups import Exact

from games.rules.ruleset import DEFAULTS, Ruleset, write_rules


class WithDefaults(Func):
    """Stored rules with every setting. SQLite compares them as text, so they get one order too."""

    function = "json_patch"
    output_field = JSONField()

    def __init__(self, rules: F | Value) -> None:
        super().__init__(Value(dict(DEFAULTS), JSONField()), rules)

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="(%(expressions)s)", arg_joiner=" || ")


def rules_are(column: str, rules: Ruleset) -> Q:
    wanted = Value(write_rules(rules), JSONField())
    return Q(Exact(WithDefaults(F(column)), WithDefaults(wanted)))

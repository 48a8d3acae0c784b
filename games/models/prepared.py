"""Queries composed once. The ORM takes several times longer over a small one than the database."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

P = ParamSpec("P")
Row = TypeVar("Row")

_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.CharField(),
    datetime: models.DateTimeField(),
}


class _Blank(models.Expression):
    """Stands for an argument while the query is composed."""

    def __init__(self, place: int, kind: type) -> None:
        super().__init__(_FIELDS[kind])
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def prepared(ask: Callable[P, "models.QuerySet[Any, Row]"]) -> Callable[P, list[Row]]:
    """For what every socket or tick reads. `ask` may only pass its arguments on to lookups."""

    @cache
    def composed(*kinds: type) -> tuple[Any, Any, str, Any]:
        rows = ask(*(_Blank(*one) for one in enumerate(kinds)))  # type: ignore[call-arg, arg-type]
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return rows, compiler, sql, params

    def read(*values: Any) -> list[Row]:
        rows, compiler, sql, params = composed(*map(type, values))
        database = connections[DEFAULT_DB_ALIAS]
        filled = [
            one.output_field.get_db_prep_value(values[one.place], database)
            if isinstance(one, _Blank)
            else one
            for one in params
        ]
        # Django still runs the query and makes its rows, from a compiler that knows its answer.
        rows, compiler = rows.all(), copy(compiler)
        compiler.connection, compiler.as_sql = database, lambda: (sql, filled)
        rows.query.get_compiler = lambda *_args, **_options: compiler
        return list(rows)

    return wraps(ask)(read)  # type: ignore[return-value]

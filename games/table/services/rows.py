"""The writes of every move. The ORM takes longer to compose one than a database takes to run it.

Fields still convert their own values, so the SQL suits any database. Defaults are not filled in.
"""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def insert(model: type[Model], **values: Any) -> None:
    """As `model.objects.create(**values)`."""
    columns = ", ".join(_column(model, name) for name in values)
    marks = ", ".join(["%s"] * len(values))
    _run(model, f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', values)


def update(model: type[Model], where: dict[str, Any], **values: Any) -> int:
    """As `model.objects.filter(**where).update(**values)`, for plain equalities."""
    changes = ", ".join(f"{_column(model, name)} = %s" for name in values)
    test = " AND ".join(f"{_column(model, name)} = %s" for name in where)
    return _run(model, f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {test}', values, where)


def _run(model: type[Model], sql: str, *groups: dict[str, Any]) -> int:
    connection = connections[DEFAULT_DB_ALIAS]
    parameters = [
        _field(model, name).get_db_prep_save(value, connection)
        for values in groups
        for name, value in values.items()
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        count: int = cursor.rowcount
    return count


def _column(model: type[Model], name: str) -> str:
    return f'"{_field(model, name).column}"'


def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, Field)
    return field

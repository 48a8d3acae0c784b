"""A move's rows, in plain SQL. The ORM takes a seventh of the whole move to compose the same."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def insert(row: Model) -> None:
    """Unlike `save`, this leaves the row without its id."""
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    _run(f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({values})', row, fields)


def update(row: Model, names: list[str]) -> None:
    fields = [field for field in row._meta.concrete_fields if field.name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    _run(f'UPDATE "{row._meta.db_table}" SET {columns} WHERE id = %s', row, [*fields, row._meta.pk])


def _run(sql: str, row: Model, fields: list["Field[Any, Any]"]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(
            sql, [one.get_db_prep_save(getattr(row, one.attname), database) for one in fields]
        )

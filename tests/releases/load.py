"""Make an empty database what a release left: its tables, and the rows of its dump."""

import sys
from pathlib import Path

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F
from django.utils import timezone

from tests.releases.release import Release


def load(release):
    then = MigrationExecutor(connection).migrate(list(release.night["migrations"].items())).apps
    with transaction.atomic(), connection.cursor() as cursor:
        for (label, key), values in release.rows.items():
            _insert(then.get_model(label), key, values)
        for statement in connection.ops.sequence_reset_sql(no_style(), then.get_models()):
            cursor.execute(statement)
        # Sessions expire by the real calendar, so each gets the time that it had left that night.
        since = timezone.now() - release.ended
        then.get_model("sessions.session").objects.update(expire_date=F("expire_date") + since)


def _insert(model, key, values):
    fields = (field for field in model._meta.concrete_fields if not field.primary_key)
    model.objects.create(pk=key, **{one.attname: one.to_python(values[one.name]) for one in fields})


if __name__ == "__main__":
    django.setup()
    load(Release(Path(sys.argv[1])))

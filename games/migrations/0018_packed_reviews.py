import json
import zlib
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def pack(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Join each review to its moves. Those of an earlier version are never read, and are remade."""
    model: Any = apps.get_model("games", "StoredReview")  # as it was then
    reviews = model.objects.using(schema_editor.connection.alias)
    for pk in list(reviews.filter(version=3, result__isnull=False).values_list("pk", flat=True)):
        review = reviews.get(pk=pk)
        moves = [move for part in review.parts.order_by("number") for move in part.moves]
        text = json.dumps(review.result | {"moves": moves}, separators=(",", ":"))
        reviews.filter(pk=pk).update(packed=zlib.compress(text.encode()))


def outdate(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    model: Any = apps.get_model("games", "StoredReview")  # as it was then
    reviews = model.objects.using(schema_editor.connection.alias)
    reviews.update(version=0)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_notices")]

    operations = [
        migrations.AddField(
            model_name="storedreview", name="packed", field=models.BinaryField(null=True)
        ),
        migrations.RunPython(pack, outdate),
        migrations.RemoveField(model_name="storedreview", name="result"),
        migrations.DeleteModel(name="ReviewPart"),
    ]

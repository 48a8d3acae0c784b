from typing import Any

from django.db import migrations, models


def mark_nameless(apps: Any, schema_editor: Any) -> None:
    """Find the guests who gave no name, by what each language called them."""
    people = apps.get_model("games", "Person").objects.using(schema_editor.connection.alias)
    people.filter(name__in=["Player", "Gast", "Alguien", "Incognito"]).update(nameless=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0025_seat_appointer")]

    operations = [
        migrations.AddField(
            model_name="person",
            name="nameless",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(mark_nameless, migrations.RunPython.noop),
    ]

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# A locale that groups thousands with each mark. The device's next visit brings its own.
LOCALES = {",": "en", ".": "de", "\xa0": "fr"}


def name_locales(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("games", "Subscription").objects.using(schema_editor.connection.alias)
    for mark, locale in LOCALES.items():
        rows.filter(locale=mark).update(locale=locale)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_packed_reviews")]

    operations = [
        migrations.RenameField("subscription", "separator", "locale"),
        migrations.AlterField("subscription", "locale", models.CharField(max_length=20)),
        migrations.RunPython(name_locales, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0024_sources_and_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="appointer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="appointed",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_correct_past_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="is_hosts",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]

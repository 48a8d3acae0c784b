from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_no_dead_ends")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name",
            field=models.CharField(blank=True, max_length=24),
        ),
    ]

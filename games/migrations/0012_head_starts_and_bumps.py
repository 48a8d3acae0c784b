from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_game_night"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="starts",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="head_start",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="turn",
            name="bumps",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="chatline",
            name="kind",
            field=models.CharField(
                choices=[
                    ("said", "Said"),
                    ("undid", "Undid"),
                    ("closed", "Closed"),
                    ("reopened", "Reopened"),
                    ("given", "Given"),
                    ("hosting", "Hosting"),
                    ("took_over", "Took Over"),
                    ("took_back", "Took Back"),
                    ("removed", "Removed"),
                    ("let_back", "Let Back"),
                ],
                default="said",
                max_length=10,
            ),
        ),
    ]

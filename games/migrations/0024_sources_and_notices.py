from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_seats_have_holders"),
    ]

    operations = [
        migrations.RenameField(
            model_name="notice",
            old_name="nudger",
            new_name="seat",
        ),
        migrations.AddField(
            model_name="game",
            name="source",
            field=models.CharField(
                choices=[("played", "Played"), ("pad", "Pad")], default="played", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="holder",
            name="missed_from",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="subscription",
            name="gone",
            field=models.BooleanField(db_default=False, default=False),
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
                    ("hinted", "Hinted"),
                    ("let_in", "Let In"),
                    ("shut_out", "Shut Out"),
                    ("lent", "Lent"),
                    ("taken_home", "Taken Home"),
                    ("hosting", "Hosting"),
                    ("appointed", "Appointed"),
                    ("dismissed", "Dismissed"),
                    ("removed", "Removed"),
                    ("let_back", "Let Back"),
                    ("rules", "Rules"),
                    ("nudged", "Nudged"),
                    ("stood_in", "Stood In"),
                    ("given", "Given"),
                    ("took_over", "Took Over"),
                    ("took_back", "Took Back"),
                ],
                default="said",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("started", "Started"),
                    ("first", "First"),
                    ("turn", "Turn"),
                    ("nudge", "Nudge"),
                    ("warning", "Warning"),
                    ("result", "Result"),
                    ("lapsed", "Lapsed"),
                    ("stood_in", "Stood In"),
                    ("claim", "Claim"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunSQL("UPDATE games_game SET source = 'pad' WHERE real_dice"),
        migrations.RunSQL("UPDATE games_holder SET missed_from = looked WHERE looked < returned"),
    ]

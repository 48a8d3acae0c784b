import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.clock


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0020_key_mark_and_pulse"),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("played", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Holder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField(default=games.clock.now)),
                ("chat_after", models.PositiveBigIntegerField(default=0)),
                ("looked", models.DateTimeField(null=True)),
                ("returned", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SeatLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("expires", models.DateTimeField()),
                ("used", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Veto",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField(null=True)),
                ("seen", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="devicelink",
            name="used_by",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="game",
            name="took_part",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="notice",
            name="claim",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.seatclaim",
            ),
        ),
        migrations.AddField(
            model_name="person",
            name="departed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="person",
            name="heir",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="person",
            name="key_offer",
            field=models.CharField(
                choices=[("to_come", "To Come"), ("open", "Open"), ("over", "Over")],
                db_default="to_come",
                default="to_come",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="borrower",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="borrowed",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="host",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="regular",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="typist",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="typed",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="seatclaim",
            name="asked",
            field=models.DateTimeField(default=games.clock.now),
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
                    ("given", "Given"),
                    ("took_over", "Took Over"),
                    ("took_back", "Took Back"),
                ],
                default="said",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="device",
            name="notice",
            field=models.CharField(
                blank=True,
                choices=[
                    ("password", "Password Changed"),
                    ("key", "Key Replaced"),
                    ("deleted", "Deleted"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="devicelink",
            name="expires",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="devicelink",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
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
                    ("claim", "Claim"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="person",
            index=models.Index(
                condition=models.Q(("departed", True)), fields=["departed"], name="departed"
            ),
        ),
        migrations.AddField(
            model_name="historyentry",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="historyentry",
            name="person",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="history",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="historyentry",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="holder",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="holds",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="holder",
            name="seat",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="holders",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="holder",
            name="witness",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="historyentry",
            name="inherited_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="inherited",
                to="games.holder",
            ),
        ),
        migrations.AddField(
            model_name="seatlink",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="links", to="games.seat"
            ),
        ),
        migrations.AddField(
            model_name="seatlink",
            name="witness",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seat_links",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="veto",
            name="holder",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="vetoes",
                to="games.holder",
            ),
        ),
        migrations.AddField(
            model_name="veto",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="vetoes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="holder",
            constraint=models.UniqueConstraint(fields=("seat", "person"), name="held_once"),
        ),
        migrations.AddConstraint(
            model_name="historyentry",
            constraint=models.UniqueConstraint(fields=("person", "game"), name="listed_once"),
        ),
        migrations.AddConstraint(
            model_name="veto",
            constraint=models.UniqueConstraint(fields=("holder", "person"), name="one_veto"),
        ),
    ]

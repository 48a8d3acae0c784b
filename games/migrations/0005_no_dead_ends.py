from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.clock


def fill_in(apps: Any, schema_editor: Any) -> None:
    rooms, players = (apps.get_model("games", name).objects for name in ("Room", "Player"))
    rooms.update(turn_version=models.F("version"))
    players.filter(game__finished=None).exclude(seat__status="taken").update(gone=True)
    # A game that only a device's later seats played was in nobody's history.
    listed = players.filter(
        game=models.OuterRef("game"), person=models.OuterRef("person"), own=True
    )
    unlisted = players.exclude(person=None).exclude(models.Exists(listed))
    first_seats = {
        (game, person): pk
        for pk, game, person in unlisted.order_by("-seat").values_list("pk", "game", "person")
    }
    for pk in first_seats.values():
        players.filter(pk=pk).update(own=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="waiting_since",
            field=models.DateTimeField(default=games.clock.now),
        ),
        migrations.AddField(
            model_name="player",
            name="gone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="passed_over",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="turn_version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="sitting_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="visit",
            name="active",
            field=models.DateTimeField(default=games.clock.now),
        ),
        migrations.AlterField(
            model_name="chatline",
            name="kind",
            field=models.CharField(
                choices=[
                    ("said", "Said"),
                    ("undid", "Undid"),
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
        migrations.CreateModel(
            name="FormerHost",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_hosts",
                        to="games.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatClaim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("refused", models.BooleanField(default=False)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="games.room",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("room", "person"), name="one_claim_for_a_person"
                    )
                ],
            },
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0022_find_holders")]

    operations = [
        migrations.RemoveConstraint(
            model_name="player",
            name="one_own_player",
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="person_or_bot",
        ),
        migrations.RemoveField(
            model_name="player",
            name="own",
        ),
        migrations.RemoveField(
            model_name="player",
            name="person",
        ),
        migrations.RemoveField(
            model_name="player",
            name="scored_only",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="looked",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="person",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="returned",
        ),
        migrations.DeleteModel(
            name="FormerHost",
        ),
    ]

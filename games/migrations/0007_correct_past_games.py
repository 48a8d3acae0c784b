"""Apart from the change to the table, which PostgreSQL would not allow in one transaction."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

from games.rules.moves import read_move
from games.rules.playback import play_through
from games.rules.ruleset import read_rules
from games.rules.state import new_game


def name_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """No earlier name was kept, so each game takes those that its seats have now."""
    seat = apps.get_model("games", "Seat").objects.filter(pk=OuterRef("seat"))
    players = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    players.update(name=Subquery(seat.values("name")))


def count_called_farkles(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """What a call gave up was left out of each turn's `lost`."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    for game in games.filter(rules__farkle_call=True):
        start = new_game(read_rules(game.rules), game.founders)
        moves = map(read_move, game.moves.order_by("number").values_list("data", flat=True))
        ended = [step.ended for step in play_through(start, moves) if step.ended]
        for number, turn in enumerate(ended, 1):
            if turn.turn.called:
                game.turns.filter(number=number).update(lost=turn.lost)
        for recent, turn in zip(reversed(game.recent), reversed(ended), strict=False):
            recent[3] = turn.lost
        if ended:
            game.snapshot["last"]["lost"] = ended[-1].lost
        game.save(update_fields=["recent", "snapshot"])


class Migration(migrations.Migration):
    dependencies = [("games", "0006_names_as_played")]

    operations = [
        migrations.RunPython(name_players, migrations.RunPython.noop),
        migrations.RunPython(count_called_farkles, migrations.RunPython.noop),
    ]

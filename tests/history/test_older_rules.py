"""Rules that were stored before a setting existed. The database is asked about these."""

import pytest

from games.history.selectors.history import Filters, page_of_games
from games.models import Game
from games.rules.ruleset import DEFAULTS, PRESETS
from tests.book.keeping import records_of
from tests.history.games import new_room, play, start


def forget_defaults(game):
    """As if each setting that the game leaves at its default had been added since."""
    older = {name: value for name, value in game.rules.items() if value != DEFAULTS[name]}
    Game.objects.filter(pk=game.pk).update(rules=dict(reversed(older.items())))


@pytest.mark.parametrize("older", [False, True])
def test_each_game_is_found_under_its_own_rules_alone(people, older):
    asked = {name: {"preset": name} for name in PRESETS} | {"house": {"piggyback": True}}
    games = {name: start(new_room(people[0], rules=rules)) for name, rules in asked.items()}
    if older:
        for game in games.values():
            forget_defaults(game)
    for name, game in games.items():
        found = page_of_games(people[0].pk, Filters(rules=name)).players
        assert [player.game for player in found] == [game], name


def test_the_quickest_win_takes_a_missing_target_as_the_default(people):
    game = play(new_room(*people[:2], rules={"preset": "basic"}))
    forget_defaults(game)
    assert records_of(game.room)["win"].game == game

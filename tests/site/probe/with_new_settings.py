"""Tests for the copy of the code that `test_new_setting.py` gives three more settings."""

import json
from dataclasses import replace

import pytest
from django.conf import settings
from django.core.management import call_command

from games.history.selectors.history import Filters, page_of_games
from games.models import Game, Room
from games.rules.ruleset import PRESETS, Ruleset, read_rules
from games.rules.snapshot import read_state, write_state
from games.strategy.library import Library
from tests.book.keeping import records_of
from tests.history.games import client_of, play_on, record_of, start
from tests.support import Page, rules_form

NEW = {"tip": 150, "toast": True, "charms": ["owl"]}


@pytest.fixture
def games(db):
    """A finished game of Tavern, and one in progress under house rules."""
    call_command("loaddata", settings.DATA_DIR / "stored.json")
    assert not any(NEW.keys() & game.rules.keys() for game in Game.objects.all())
    return list(Game.objects.order_by("pk"))


def set_rules(room, fields):
    reply = client_of(room.owner).post(f"{room.get_absolute_url()}rules/", fields)
    return reply, Room.objects.get(pk=room.pk)


def found_under(rules, who):
    return [player.game for player in page_of_games(who, Filters(rules=rules)).players]


def test_old_games_and_new_share_a_preset_until_a_new_setting_is_used(games):
    tavern, house = games
    room, who = tavern.room, tavern.room.owner_id
    again = play_on(start(room))
    assert again.rules.keys() > NEW.keys()
    assert (found_under("tavern", who), found_under("house", who)) == ([again, tavern], [house])
    assert records_of(room)["win"].game == tavern
    Game.objects.filter(pk=again.pk).update(rules=again.rules | {"charms": ["owl"]})
    assert (found_under("tavern", who), found_under("house", who)) == ([tavern], [again, house])


def test_an_old_room_s_form_shows_the_defaults(games):
    room = games[0].room
    assert Page(client_of(room.owner).get(f"{room.get_absolute_url()}rules/")).value("tip") == "100"


def test_one_description_words_a_setting_everywhere(games, client):
    _, room = set_rules(games[0].room, rules_form(**NEW))
    host, path = client_of(room.owner), room.get_absolute_url()
    form, lobby = (Page(host.get(page)).text for page in (f"{path}rules/", path))
    assert all(words in form for words in ("A toast", "Tip 150", "You tip 150."))
    assert "The winner is toasted." in lobby
    assert "The winner is toasted." in Page(client.get("/rules/")).text


def test_a_post_that_lacks_the_new_settings_means_their_defaults(games):
    _, room = set_rules(games[0].room, rules_form(**NEW))
    assert room.ruleset == Ruleset(**NEW)
    old = {name: value for name, value in rules_form(target=3000).items() if name not in NEW}
    refusal, room = set_rules(room, old | {"opening": "lots"})
    assert (refusal.status_code, Page(refusal).value("tip")) == (400, "100")
    _, room = set_rules(room, old)
    assert room.ruleset == Ruleset(target=3000)


def test_odds_tables_still_serve_their_own_rules_and_no_others(games):
    library = Library(settings.DATA_DIR / "tables")
    for rules in (*PRESETS.values(), games[1].ruleset):
        assert library.table(rules)
    for name, value in NEW.items():
        assert not library.table(replace(games[1].ruleset, **{name: value}))


def test_an_old_game_plays_on_and_its_record_names_every_setting(games, client):
    game = play_on(games[1])
    assert game.state.over
    rules = record_of(client, game)["rules"]
    assert (rules["charms"], read_rules(rules)) == ([], game.ruleset)


def test_a_snapshot_keeps_what_the_state_has_gained(games):
    old = games[1].state
    state = replace(old, toasts=2, players=(replace(old.players[0], tips=(50, 100)),))
    assert read_state(json.loads(json.dumps(write_state(state))), old.rules) == state

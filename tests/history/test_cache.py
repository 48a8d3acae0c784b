"""A finished game is drawn once, and again whenever it would look different."""

import os
from unittest.mock import Mock

import pytest
from django.utils import translation

from games.book.presenters import book
from games.history import cache
from games.history import services as reviews
from games.history.presenters import parts
from games.models import By, Room, StoredReview
from games.people.services import departures
from games.rules.moves import Move
from games.table.services.changes import changing, moving
from games.table.services.play import time_out
from games.table.services.record import record_move, take_back
from games.table.timeline import Timeline
from tests.history.games import new_room, play, start, words

PAGES = ("", "sheet/", "moves/2/")


@pytest.fixture
def game(people, library):
    return play(new_room(*people[:2]))


@pytest.fixture
def drawn(monkeypatch):
    """A game for each time that one is played through."""
    games = []
    monkeypatch.setattr(parts, "Timeline", lambda *game: games.append(game) or Timeline(*game))
    return games


def language(_game):
    return translation.get_language()


def noise(_game):
    return os.urandom(cache.MOST_BYTES + 1)


def pages(client, game, **headers):
    replies = [client.get(game.get_absolute_url() + page, headers=headers) for page in PAGES]
    return [reply.text.partition("<main")[2] for reply in replies]


def test_a_second_visit_replays_nothing_and_shows_a_stranger_no_room(game, ada, client, drawn):
    assert game.room.code in pages(ada, game)[0]
    first = pages(client, game)
    assert game.room.code not in "".join(first)
    assert pages(client, game) == first and all(first)
    assert len(drawn) == len(PAGES)


def test_a_review_shows_when_it_arrives_and_when_it_is_made_again(game, client, drawn):
    assert "Turning point" not in pages(client, game)[0]
    reviews.work_through_queue()
    assert "Turning point" in pages(client, game)[0]
    StoredReview.objects.update(version=0)
    assert "Turning point" not in pages(client, game)[0]
    reviews.work_through_queue()
    drawn.clear()
    assert "Turning point" in pages(client, game)[0]
    assert drawn


def test_a_deleted_name_is_gone_at_once(game, people, client):
    assert all(">Bo<" in page for page in pages(client, game))
    departures.delete(person=people[1])
    assert not any(">Bo<" in page for page in pages(client, game))


def test_each_reader_has_their_own_numbers_and_language(game, client):
    assert "4,000" in pages(client, game)[0]
    assert "4,000" not in pages(client, game, accept_language="de")[0]

    for code in ("en", "fr"):
        with translation.override(code):
            assert cache.cached_for_game(language, game) == code


def test_a_pad_that_ends_another_way_is_drawn_again(people, client, library):
    game = play(new_room(*people[:2], real_dice=True))
    assert "+9,950" not in pages(client, game)[1]
    take_back(game, game.move_count)
    record_move(game, Move("enter", points=9950), By.PERSON)
    assert all("+9,950" in page for page in pages(client, game)[:2])


def test_what_is_too_large_to_cache_is_still_made(game):
    assert len(cache.cached_for_game(noise, game)) == cache.MOST_BYTES + 1 > cache.memory.currsize


def test_standings_are_cached_during_play_and_follow_each_change(game, people, ada, monkeypatch):
    counted = Mock(side_effect=book.standings_in)
    monkeypatch.setattr(book, "standings_in", counted)

    def page():
        return words(ada.get(f"/r/{game.room.code}/standings/"))

    going_on = start(game.room)
    first = page()
    time_out(code=game.room.code, version=Room.objects.get().version)
    assert (page(), counted.call_count) == (first, 1)
    with changing(game.room_id):
        game.turns.filter(outcome="bank").update(points=7750)
    assert "7,750" in page() and "7,750" not in first
    with moving(game.room.code, Room.objects.get().version) as room:
        record_move(room.game, Move("leave", player=going_on.state.to_move), By.PERSON)
    page()
    assert counted.call_count == 3

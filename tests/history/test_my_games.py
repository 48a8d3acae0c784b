"""The list of one's games, and its filters."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history.selectors import history
from games.models import Game
from games.rooms.services import hosting
from games.table.services import play as moves
from tests.history.games import client_of, new_people, new_room, play, start, words

QUICK = {"preset": "tavern", "target": 500}


def listed(reply):
    return [row.game for row in reply.context["rows"]]


def link(reply, rel):
    found = re.search(rf'rel="{rel}" href="([^"]+)"', reply.text)
    return found and "/games/" + unescape(found[1])


def test_without_a_game_the_page_says_how_to_get_one(client, ada):
    for browser in (client, ada):
        assert "No games yet" in browser.get("/games/").text
    assert not client.cookies.get("sessionid")


def test_a_game_is_listed_once_with_its_date_scores_and_winner(people, ada):
    game = play(new_room(*people[:2], sharing=["Kid"]))
    play(new_room(*people[1:]), moves=1)
    reply = ada.get("/games/")
    assert listed(reply) == [game]
    assert f"{game.lineup[game.state.winner]} won" in words(reply)
    assert game.started.isoformat(timespec="seconds") in reply.text
    for player, standing in zip(game.lineup, game.state.players, strict=True):
        assert f"{player} {standing.score:,}" in words(reply)


def test_an_unfinished_game_leads_back_to_its_room_for_members_only(people, ada):
    room = new_room(*people)
    game = play(room, moves=3)
    assert room.get_absolute_url() in ada.get("/games/").text
    hosting.remove(room_id=room.pk, who=room.owner_id, seat_id=people[1].holds.get().seat_id)
    reply = client_of(people[1]).get("/games/")
    assert listed(reply) == [game]
    assert room.code not in reply.text


def test_pages_lead_through_every_game_and_back_and_keep_the_filter(people, ada, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    room = new_room(*people[:2], rules=QUICK)
    games = [play(room, seed) for seed in range(5)][::-1]
    start(new_room(people[0], people[2]))
    pages = [ada.get("/games/?opponent=Bo")]
    while older := link(pages[-1], "next"):
        pages.append(ada.get(older))
    assert [listed(page) for page in pages] == [games[:2], games[2:4], games[4:]]
    second = ada.get(link(pages[-1], "prev"))
    first = ada.get(link(second, "prev"))
    assert (listed(first), listed(second), link(first, "prev")) == (games[:2], games[2:4], None)


def test_each_filter_finds_its_games(people, ada):
    me, bo, cy = people
    room = new_room(me, bo, rules=QUICK)
    decided = [play(room, seed) for seed in range(6)]
    won = [game for game in decided if game.lineup[game.state.winner].name == me.name]
    lost = [game for game in decided if game not in won]
    assert won and lost
    other = new_room(me, cy, rules={"preset": "short"})
    ended = start(other)
    moves.end_game(room_id=other.pk, who=me.pk)
    unfinished = start(other)
    Game.objects.filter(pk=ended.pk).update(started=datetime(2020, 5, 1, 23, 30, tzinfo=UTC))
    expected = {
        "opponent=+cY": [ended, unfinished],
        "opponent=Ada": [],
        f"room={room.pk}": decided,
        "rules=short": [ended, unfinished],
        "rules=house": decided,
        "result=won": won,
        "result=lost": lost,
        "result=ended": [ended],
        "result=unfinished": [unfinished],
        "since=2020-05-01&until=2020-05-01": [ended],
        "since=2020-05-02": [*decided, unfinished],
        "until=2020-05-01&zone=Europe/Paris": [],
        "opponent=Cy&result=won": [],
    }
    for query, games in expected.items():
        assert listed(ada.get(f"/games/?{query}"))[::-1] == games, query


@pytest.mark.parametrize("typed", ["zoe", "ZOË", '"z"', "soren"])
def test_an_opponent_is_found_by_part_of_their_name_without_its_accents(people, ada, typed):
    game = start(new_room(people[0], *new_people('Zoë "Z"', "Søren")))
    start(new_room(*people))
    assert listed(ada.get("/games/", {"opponent": typed})) == [game]


def test_rooms_with_the_same_people_are_told_apart(people, ada):
    for day in (1, 8, 8):
        game = start(new_room(*people[:2]))
        Game.objects.filter(pk=game.pk).update(started=datetime(2020, 5, day, 23, 30, tzinfo=UTC))
    ada.cookies["tenk_zone"] = "Europe/Paris"
    assert re.findall(r"Bo. · ([^<]+)</option>", ada.get("/games/").text) == [
        "May 9, 2020, 01:30",
        "May 9, 2020, 01:30 (2)",
        "May 2, 2020, 01:30",
    ]


def test_an_unknown_zone_is_not_passed_over_in_silence(people, ada):
    start(new_room(*people))
    assert "unknown time zone" in ada.get("/games/?since=2020-01-01&zone=Mars/Olympus").text


@pytest.mark.parametrize(
    "query",
    [
        "since=soon",
        "since=0001-01-01&until=9999-12-31&zone=Asia/Tokyo",
        f"room={10**30}&before={10**30}&after=x",
        "rules=x&result=y&opponent=%00",
        "since=2020-01-01&zone=../x",
        "since=2020-01-01&zone=Europe",
    ],
)
def test_a_filter_that_makes_no_sense_is_left_out(people, ada, query):
    game = start(new_room(*people))
    assert listed(ada.get(f"/games/?{query}")) == [game]


def test_more_games_take_no_more_queries(people, ada, library, monkeypatch):
    monkeypatch.setattr(library, "table", lambda rules: "solved")
    first = new_room(*people[:2], rules=QUICK)

    def queries_after(seeds):
        for seed in seeds:
            play(first, seed)
            play(new_room(*people, rules=QUICK, bots=["easy"]), seed)
        ada.get("/games/")  # A day's first visit renews the cookie.
        for path in ("/games/", "/games/statistics/", f"/r/{first.code}/standings/"):
            with CaptureQueriesContext(connection) as queries:
                assert ada.get(path).status_code == 200
            yield len(queries)

    assert list(queries_after([0])) == list(queries_after([1, 2, 3]))

"""Records and score sheets as files."""

import json
import zoneinfo
from datetime import UTC, datetime

import pytest
from asgiref.sync import async_to_sync
from django.core.management import call_command
from django.test import AsyncClient

from games.history.csv.cells import as_text
from games.history.selectors import history
from games.models import Game
from games.people.services import departures
from games.rooms.services import seats
from games.rules import dice
from games.rules.record import IllegalRecord
from games.rules.state import summary
from games.table.services import lineup
from tests.history.games import new_people, new_room, play, play_on, record_of, replayed, rows


def test_a_finished_record_replays_and_carries_the_seed_that_checks_it(people, client):
    game = play(new_room(*people))
    record = record_of(client, game)
    assert replayed(record) == game.state
    assert record["players"] == [str(player) for player in game.lineup]
    assert dice.seed_hash(record["seed"]) == record["seed_hash"]
    assert record["roll_off"] and record["finished"] and record["hints"] is False

    record["moves"][0]["dice"][0] = record["moves"][0]["dice"][0] % 6 + 1
    with pytest.raises(IllegalRecord):
        replayed(record)


@pytest.mark.parametrize(("real_dice", "moves"), [(False, 12), (True, None)])
def test_nothing_reveals_the_seed_of_a_game_that_may_go_on(people, ada, real_dice, moves):
    game = play(new_room(*people, real_dice=real_dice), seed=0xFACADE, moves=moves)
    base = game.get_absolute_url()
    paths = [base + end for end in ("", "sheet/", "review.json", "moves/3/", "moves/3/?frame")]
    paths += [f"{base[:-1]}.json", f"{base[:-1]}.csv", "/games/", "/games/all.json"]
    for path in paths:
        reply = ada.get(path)
        assert reply.status_code == 200
        assert game.seed.encode() not in reply.getvalue(), path
    assert record_of(ada, game)["seed_hash"] == game.seed_hash


def test_a_newcomer_is_named_by_their_move_and_a_deleted_person_by_nothing(people, client):
    room = new_room(*people[:2])
    game = play(room, moves=5)
    seats.join(room_id=room.pk, who=people[2].pk, name="Cy")
    lineup.seat_newcomer(room_id=room.pk, who=room.owner_id, seat_id=people[2].holds.get().seat_id)
    game = play_on(Game.objects.get(pk=game.pk))
    departures.delete(person=people[1])
    record = record_of(client, game)
    assert sorted(record["players"]) == ["Ada", "Former player"]
    assert record["moves"][5]["name"] == "Cy"
    assert replayed(record) == game.state


def test_the_score_sheet_has_a_line_for_each_turn_and_keeps_accents_for_excel(db, client):
    game = play(new_room(*new_people("Zoë", "=1+1")))
    reply = client.get(f"/games/{game.public_id}.csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert "attachment" in reply["Content-Disposition"]
    sheet = rows(reply.content)
    assert {row["Player"] for row in sheet} == {"Zoë", "'=1+1"}
    assert [(int(row["Points"]), int(row["Score"])) for row in sheet] == list(
        game.turns.order_by("number").values_list("points", "score")
    )
    assert [row["Round"] for row in sheet[:4]] == ["1", "1", "2", "2"]


@pytest.mark.parametrize(
    "name",
    [
        "=A1",
        "+1",
        "-x",
        "@Bo",
        "007",
        "1/2",
        "True",
        "May 5",
        "＝1",
        "5 Sept",
        "March-3",
        "1e5",
        "50%",
        "$5",
        "(5)",
        "3 pm",
        "12:30",
        "#N/A",
    ],
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_are_left_alone_unless_a_semicolon_could_start_a_formula():
    plain = ["Ada", "May", "Pip 2", "🎲", "محمد", "Jo-Ann", "Mark 2", "¡Olé!", "2Pac", "Junior 7"]
    plain += ["50 Cent", "#1", "(Bo)", "'t Hart", "_x_", "R2", "E", "..."]
    assert [as_text(name) for name in plain] == plain
    assert as_text("Bo;=1") == "Bo;'=1"
    assert as_text("Bo,=1;=2", ";") == "Bo,'=1;=2"


@pytest.fixture
def late_game(people):
    """One that began at 23:30 UTC on 1 May."""
    game = play(new_room(*people[:2], rules={"preset": "tavern", "target": 500}))
    Game.objects.update(started=datetime(2020, 5, 1, 23, 30, tzinfo=UTC))
    return game


@pytest.mark.parametrize(
    ("cookie", "query", "day"),
    [
        ("", "", 1),
        ("Asia/Calcutta", "", 2),
        ("Mars/Olympus", "", 1),
        ("UTC", "?zone=Asia/Tokyo", 2),
    ],
)
def test_dates_are_the_readers_own(late_game, ada, cookie, query, day):
    ada.cookies["tenk_zone"] = cookie
    for path in (f"/games/{late_game.public_id}.csv", "/games/all.csv"):
        assert rows(ada.get(path + query).getvalue())[0]["Date"] == f"2020-05-0{day}"


def test_old_zone_names_need_nothing_from_the_system(late_game, ada):
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    try:
        reply = ada.get("/games/all.csv?zone=Asia/Calcutta")
    finally:
        zoneinfo.reset_tzpath()
    assert rows(reply.getvalue())[0]["Date"] == "2020-05-02"


def test_the_game_is_a_link_and_semicolons_can_be_had(late_game, ada):
    for path in (f"/games/{late_game.public_id}.csv", "/games/all.csv"):
        sheet = rows(ada.get(path).getvalue())
        assert sheet[0]["Game"] == f"http://testserver{late_game.get_absolute_url()}"
        assert rows(ada.get(f"{path}?separator=semicolon").getvalue(), ";") == sheet


@pytest.mark.parametrize(
    ("query", "cause"), [("zone=x", "time zone"), ("separator=|", "semicolon")]
)
def test_a_file_that_cannot_be_made_as_asked_says_why(ada, query, cause):
    reply = ada.get(f"/games/all.csv?{query}")
    assert reply.status_code == 400 and cause in reply.text


def test_replay_verifies_every_game_of_all_json(people, ada, tmp_path, capsys):
    games = [play(new_room(*people), seed) for seed in range(3)]
    (tmp_path / "all.json").write_bytes(ada.get("/games/all.json").getvalue())
    call_command("replay", "--json", tmp_path / "all.json")
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(lines) == [summary(game.state) | {"dice_checked": True} for game in games]


def test_all_my_games_come_as_one_stream_and_nobody_elses(people, ada, client, monkeypatch):
    monkeypatch.setattr(history, "BATCH", 2)
    room = new_room(*people[:2], rules={"preset": "tavern", "target": 1000}, sharing=["Kid"])
    games = [play(room, seed) for seed in range(5)]
    play(new_room(*people[1:]), moves=3)
    parts = list(ada.get("/games/all.json").streaming_content)
    assert len(parts) == 5
    assert json.loads(b"".join(parts)) == [record_of(ada, game) for game in games]
    assert len(rows(ada.get("/games/all.csv").getvalue())) == sum(g.state.turns for g in games)
    assert json.loads(client.get("/games/all.json").getvalue()) == []


def test_under_asgi_the_stream_is_asynchronous_and_not_cut_into_gzip_members(people, ada):
    game = play(new_room(*people), moves=4)
    browser = AsyncClient()
    browser.cookies = ada.cookies

    async def download():
        reply = await browser.get("/games/all.json", headers={"Accept-Encoding": "gzip"})
        return [part async for part in reply.streaming_content]

    assert json.loads(b"".join(async_to_sync(download)())) == [record_of(ada, game)]

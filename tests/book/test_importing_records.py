import json
from pathlib import Path

import pytest

from games.history import services as reviews
from games.models import Game
from tests.book.keeping import (
    CASES,
    bring_in,
    correct,
    keep_score,
    record_at,
    standings,
    upload,
    whole_room,
)
from tests.history.games import play, rows
from tests.support import Page, games_of, nothing_changes, room_of, seat, sees

YEAR = 365 * 24 * 3600


@pytest.fixture
def record(seated, settings):
    """That of a game with dice from a seed, in which a bot played."""
    scripted, settings.DICE = settings.DICE, "games.rules.dice"
    old, _bo = seated("Ada", "Bo", preset="tavern", room_name="Sundays")
    old.does("bot", strength="easy")
    path = play(room_of(old)).get_absolute_url()
    settings.DICE = scripted
    return record_at(old, path)


def test_a_record_keeps_its_dates_and_dice_check_and_gets_a_review(record, seated, script, library):
    script.advance(YEAR)
    (ada,) = seated("Ada")
    bring_in(ada, json.dumps(record))
    game = room_of(ada).games.get()
    again = record_at(ada, path := game.get_absolute_url())
    for key in ("started", "finished", "players", "rules", "moves", "seed", "seed_hash", "bots"):
        assert again[key] == record[key], key
    ada.client.get(path)
    reviews.work_through_queue()
    assert "Imported" in sees(ada, path) and "The dice pass their check" in sees(ada, path)
    assert Game.objects.get(pk=game.pk).review.accuracies[0] is not None
    assert games_of(ada) == [record["players"]] and room_of(ada).game is None
    with nothing_changes():
        for twice in (record, [again]):
            bring_in(ada, json.dumps(twice))


@pytest.mark.parametrize("release", ["383608e", "0ec5f00"])
def test_what_a_release_exported_is_imported(ada, release):
    kept = Path(__file__).parents[1] / "releases" / release
    finished = set()
    for path in kept.glob("exports/*/games/all.json"):
        ids = {record["id"] for record in json.loads(path.read_bytes()) if record["finished"]}
        if ids:
            bring_in(ada, path.read_bytes())
        finished |= ids
    assert set(Game.objects.values_list("origin", flat=True)) == finished != set()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda record: json.dumps(record)[:-40], "damaged, or cut short"),
        (lambda record: json.dumps([record, 7]), "Game 2: This is no record"),
        (lambda record: json.dumps(record | {"moves": record["moves"][:3]}), "no finished game"),
        (lambda record: json.dumps(record | {"moves": record["moves"][1:]}), "breaks the rules"),
        (lambda record: json.dumps(record | {"seed": "0" * 63 + "1"}), "Game 1:"),
        (lambda _record: "[" * 100_000, "damaged"),
    ],
)
def test_a_record_that_does_not_replay_is_refused(record, seated, spoil, words):
    (ada,) = seated("Ada")
    with nothing_changes():
        reply = upload(ada, spoil(record), sure="on")
    assert reply.status_code == 400 and words in Page(reply).alert


def test_a_whole_room_gives_the_same_standings_elsewhere(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern", real_dice="on", room_name="=Sundays")
    bring_in(ada, (CASES / "a-column-each.csv").read_bytes())
    test = keep_score(script, ada, 9000)
    ada.client.post(f"{test}count/", {"counts": "no"})
    mended = keep_score(script, ada, 500, 4000)
    correct(ada, mended, 1, 550)
    bo.does("rename", seat=seat("Bo"), name="Bodo")
    keep_score(script, ada, 300, 200)
    ada.does("end")
    keep_score(script, ada, 100)
    (new,) = seated("Ada")
    bring_in(new, whole_room(bo))
    for period in ("all", "2025", "2030"):
        assert standings(new, period) == standings(ada, period) != {}
    assert room_of(new).games.count() == 7
    assert "was 500 · Ada" in sees(new, room_of(new).games.get(revision=1).get_absolute_url())
    with nothing_changes():
        bring_in(ada, whole_room(new))
    assert record_at(ada, mended)["room"] == "=Sundays"
    assert {row["Room"] for row in rows(ada.client.get("/games/all.csv").getvalue())} == {
        "'=Sundays"
    }


def test_my_own_games_in_a_second_room_are_in_my_history_once(seated, script):
    ada, _bo = seated("Ada", "Bo", preset="tavern", real_dice="on")
    keep_score(script, ada, 4000)
    everything = ada.client.get("/games/all.json").getvalue()
    bring_in(ada.create_room("Ada"), everything)
    assert standings(ada)["Ada"] == (1, 1, 4000) and len(games_of(ada)) == 1

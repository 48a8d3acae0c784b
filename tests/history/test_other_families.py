"""Bumps, rounds, Close, head starts and five dice, as a game's pages and files tell them."""

import pytest

from games.history.selectors.reviews import review_of
from games.models import By, Game
from games.rules.moves import Move
from games.table.services.record import record_move
from tests.book.keeping import records_of
from tests.history.games import (
    enter,
    new_people,
    new_room,
    play,
    play_on,
    record_of,
    replayed,
    sheet_of,
    start,
    words,
)

CLOSE, END = Move("close"), Move("end")


@pytest.fixture(autouse=True)
def _unsolved(library, monkeypatch):
    monkeypatch.setattr(library, "request", lambda rules: True)


def test_a_bump_is_told_in_the_story_the_replay_the_sheet_and_the_csv(played):
    pat, game = played({"opening": 0, "bump": "last_bank"}, "", *enter(2300, 0, 500, 2800), END)
    said, path = "Bo banked 2,800. Bo bumped Pat back to 2,300.", game.get_absolute_url()
    assert f"Hardest bump {said}" in words(pat.get(path))
    assert said in words(pat.get(f"{path}moves/4/"))
    assert "2 +500 2,800 Bumped 2,300 +2,800 2,800 Total 2,300 2,800" in words(
        pat.get(f"{path}sheet/")
    )
    assert [row["Bumped"] for row in sheet_of(pat, game)] == ["", "", "", "Pat [2800 > 2300]"]


def test_a_cancelled_bank_is_not_called_a_penalty(played):
    pat, game = played({"third_farkle_cancels": True}, "", *enter(800, *[0] * 6))
    said = "Pat farkled a third time, which cancelled a bank of 800."
    assert said in words(pat.get(f"{game.get_absolute_url()}moves/7/"))


@pytest.mark.parametrize(
    ("rules", "moves", "said", "in_replay"),
    [
        (
            {},
            [*enter(800), CLOSE, *enter(0)],
            "The last round was called, to finish early.",
            "The last round was called.",
        ),
        (
            {"finish": "rounds", "rounds": 2},
            enter(800, 0, 0, 0),
            "They played 2 rounds.",
            "Bo farkled.",
        ),
        ({"preset": "cinq_mille"}, [Move("roll")], "Pat rolled five of a kind.", "Five of a kind!"),
    ],
)
def test_an_ending_is_explained_and_its_record_replays(played, rules, moves, said, in_replay):
    pat, game = played(rules, "11111", *moves)
    for path in ("/games/", game.get_absolute_url()):
        assert f"Pat won {said}" in words(pat.get(path)), path
    assert sheet_of(pat, game)[-1]["Result"] == f"Pat won. {said}"
    assert replayed(record_of(pat, game) | {"seed": None}) == game.state  # The dice were scripted.
    frames = (f"{game.get_absolute_url()}moves/{n}/?frame" for n in range(game.move_count + 1))
    assert any(in_replay in words(pat.get(frame)) for frame in frames)


def test_a_game_of_rounds_has_no_target_to_draw_or_to_reach_soonest(played):
    pat, game = played({"finish": "rounds", "rounds": 1}, "", *enter(12_000, 0))
    assert "dashed line" not in words(pat.get(game.get_absolute_url()))
    assert "win" not in records_of(game.room)


def test_a_race_in_which_nobody_scored_is_still_drawn(played):
    pat, game = played({"finish": "rounds", "rounds": 1}, "", *enter(0, 0))
    assert "Pat reached 0." in words(pat.get(game.get_absolute_url()))


def test_a_head_start_is_marked_replayed_and_kept_out_of_two_records(db, script, client):
    pat, bo = new_people("Pat", "Bo")
    room = new_room(pat, bo, real_dice=True)
    room.seats.filter(name="Bo").update(head_start=3000)
    script.will_roll("61")
    game = start(room)
    for move in enter(0, 1000):
        record_move(game, move, By.PERSON)
    game, path = Game.objects.get(), game.get_absolute_url()
    client.force_login(pat)
    for page in ("/games/", path):
        assert "Bo had a head start of 3,000." in words(client.get(page))
    assert "Head start Start 3,000 1 Farkle +1,000 4,000" in words(client.get(f"{path}sheet/"))
    assert "3,000" in words(client.get(f"{path}moves/0/?frame"))
    assert [row["Head start"] for row in sheet_of(client, game)] == ["0", "3000"]
    assert replayed(record_of(client, game)) == game.state
    assert not {"score", "win"} & {*records_of(room)} and "turn" in records_of(room)


def test_a_review_starts_from_the_head_start_and_takes_a_close_for_no_one_s_luck(people, reviewed):
    room = new_room(*people[:2])
    room.seats.filter(name="Bo").update(head_start=2500)
    game = play(room, moves=3)
    record_move(game, CLOSE, By.HOST)
    game = play_on(game)
    assert "Chance of winning" in words(reviewed(f"{game.get_absolute_url()}choices/"))
    review = review_of(game)
    ((bo, _points),) = game.head_starts
    assert review.chances[bo.index] > 0.75
    assert (review.moves[3].do, review.moves[3].luck) == ("close", 0)

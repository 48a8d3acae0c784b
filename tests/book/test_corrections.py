import random

import pytest

from games.history import services as reviews
from games.models import Game
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.reasons import IllegalMove
from tests.book.keeping import correct, keep_score, record_at, records_of, standings
from tests.history.games import replayed, sheet_of
from tests.support import Page, bank, nothing_changes, room_of, sees, stranger_to
from tests.visitor import Visitor


@pytest.fixture
def pad(seated):
    """Tavern is played to 4,000, with no opening and no last round."""
    return seated("Ada", "Bo", preset="tavern", real_dice="on")


def test_a_box_is_corrected_in_play_and_everyone_sees_what_it_was(pad, script):
    ada, bo = pad
    path = keep_score(script, ada, 500, 300, 0, 1000)
    version = ada.state()["version"]
    assert f"{path}correct/?turn=2" in ada.page().text
    assert correct(bo, path, 2, "1.300").url == ada.url
    state = ada.state()
    assert (state["scores"], state["to_move"]) == ([500, 2300], 0) and state["version"] > version
    assert "was 300 · Bo" in sees(ada)
    assert "From 300 to 1,300" in sees(ada, f"{path}correct/?turn=2")
    assert ada.move("undo")["scores"] == [500, 1300]


def test_the_record_the_csv_and_every_figure_follow(pad, script, library):
    ada, bo = pad
    path = keep_score(script, ada, 500, 3000, 3500)
    ada.client.get(path)
    reviews.work_through_queue()
    assert standings(bo) == {"Ada": (1, 1, 4000), "Bo": (1, 0, 3000)}
    assert bo.client.get("/games/statistics/").context["figures"].tally.total == 3000
    assert correct(ada, path, 2, 3950).status_code == 302
    game, record = Game.objects.get(), record_at(bo, path)
    assert standings(bo) == {"Ada": (1, 1, 4000), "Bo": (1, 0, 3950)}
    assert bo.client.get("/games/statistics/").context["figures"].tally.total == 3950
    assert records_of(game.room)["turn"].figure == 3950
    assert [row["Points"] for row in sheet_of(bo.client, game)] == ["500", "3950", "3500"]
    assert replayed(record) == game.state
    assert record["corrections"] == [
        {"turn": 2, "was": 3000, "points": 3950, "by": "Ada", "at": "2030-01-01T12:00:00+00:00"}
    ]
    assert "Bo reached 3,950" in sees(bo, path)


def test_a_new_winner_is_asked_about_and_struck_entries_can_count_again(pad, script):
    ada, _bo = pad
    path = keep_score(script, ada, 500, 400, 1000, 0, 2500)
    with nothing_changes():
        asked = correct(ada, path, 2, 4000)
    assert asked.status_code == 409
    assert "Then Bo wins with 4,000, and the later entries are struck" in Page(asked).alert
    correct(ada, path, 2, 4000, sure="on")
    assert standings(ada) == {"Bo": (1, 1, 4000), "Ada": (1, 0, 500)}
    assert len(record_at(ada, path)["moves"]) == 2
    assert "+2,500" in sees(ada, f"{path}sheet/") and "struck through" in sees(ada, path)
    correct(ada, path, 2, 450, sure="on")
    assert standings(ada) == {"Ada": (1, 1, 4000), "Bo": (1, 0, 450)}
    assert "struck through" not in sees(ada, path)


def test_the_latest_game_goes_on_and_an_older_one_ends_with_no_winner(pad, script):
    ada, _bo = pad
    older, latest = keep_score(script, ada, 4000), keep_score(script, ada, 4000)
    assert "ends there with no winner" in Page(correct(ada, older, 1, 400)).alert
    assert "goes on" in Page(correct(ada, latest, 1, 400)).alert
    for path in (older, latest):
        correct(ada, path, 1, 400, sure="on")
    first = replayed(record_at(ada, older))
    assert (first.over, first.winner, ada.state()["over"]) == (True, None, False)
    assert ada.move("enter", points=4000, sure=4000)["over"]
    assert standings(ada) == {"Bo": (1, 1, 4000), "Ada": (1, 0, 400)}


@pytest.mark.parametrize(
    ("turn", "points", "status", "words"),
    [
        (1, 0, 409, "Ada’s entry in round 2 would break the rules. You need 750"),
        (2, 350, 409, "Bo’s entry in round 1 would break the rules"),
        (1, 1230, 409, "steps of 50"),
        (1, "lots", 400, "not a number of points"),
        (4, 1000, 400, "no entered turn with that number"),
        ("x", 1000, 400, "Say which turn"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(seated, script, turn, points, status, words):
    ada, _bo = seated("Ada", "Bo", real_dice="on")
    path = keep_score(script, ada, 1000, 0, 350)
    with nothing_changes():
        reply = correct(ada, path, turn, points, sure="on")
    assert reply.status_code == status and words in Page(reply).text


def test_two_phones_correcting_at_once_lose_nothing(pad, script):
    ada, bo = pad
    path = keep_score(script, ada, 500, 300)
    correct(ada, path, 1, 550, was=500)
    correct(bo, path, 2, 350, was=300)
    assert ada.state()["scores"] == [550, 350]
    assert "just changed that box to 550" in Page(correct(bo, path, 1, 600, was=500)).alert
    assert correct(bo, path, 1, 550, was=500).status_code == 302  # They agree.
    assert Game.objects.get().corrections.count() == 2


def test_who_may_correct(pad, playing, script):
    ada, bo = pad
    path = keep_score(script, ada, 500, 4000)
    script.forget_rolls()
    (cy,) = playing("Cy")
    bank(script, cy)
    for visitor, game in [
        *((one, path) for one in (bo, stranger_to(ada), Visitor())),
        (cy, cy.state()["game"]),
    ]:
        with nothing_changes():
            assert correct(visitor, game, 1, 800, sure="on").status_code == 403


def afresh(game, entries):
    """Where entering these points leads, or None if the rules refuse one."""
    state = game.first_state
    try:
        for points in entries:
            state = state if state.over else play(state, Move("enter", points=points))
    except IllegalMove:
        return None
    return state


def turn_rows(game):
    columns = "number", "player__index", "outcome", "points", "lost", "score", "bumps"
    return list(game.turns.order_by("number").values_list(*columns))


@pytest.mark.parametrize("preset", ["classic", "tavern", "zilch", "perfect", "basic"])
def test_any_run_of_corrections_leaves_the_game_that_entering_afresh_gives(seated, script, preset):
    rng = random.Random(preset)
    points = [0, 0, 0, 350, 500, 1000, 1000, 1500, 2500, 4000, 9000]
    ada, again = (seated("Ada", "Bo", "Cy", preset=preset, real_dice="on")[0] for _room in "12")
    path, entries, made = keep_score(script, ada), [], 0
    for _step in range(60):
        game, tried = room_of(ada).game, rng.choice(points)
        if not game.finished and (not entries or rng.random() < 0.5):
            if afresh(game, [*entries, tried]):
                ada.move("enter", points=tried, sure=tried)
                entries.append(tried)
            continue
        place = rng.randrange(min(len(entries), game.state.turns))
        changed = [*entries[:place], tried, *entries[place + 1 :]]
        reply = correct(ada, path, place + 1, tried, sure="on")
        assert reply.status_code == (302 if afresh(game, changed) else 409)
        if reply.status_code == 302:
            entries, made = changed, made + 1
        assert room_of(ada).game.state == afresh(game, entries)
    game = room_of(ada).game
    keep_score(script, again, *entries[: game.move_count])
    fresh = room_of(again).game
    assert made > 10 and turn_rows(game) == turn_rows(fresh)
    assert (game.snapshot, game.recent) == (fresh.snapshot, fresh.recent)
    assert standings(ada) == standings(again)

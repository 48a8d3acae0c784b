"""What `tests.benchmarks.history` measures, inside a site of its own."""

import os
import time
from itertools import cycle, islice
from statistics import median

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.history import kept
from games.models import By, Game, Player, Room, StoredReview
from games.models.play import new_game_id
from games.rules.choices import choices
from games.rules.moves import Move
from games.table.services import pad
from games.table.services.record import record_move
from tests.benchmarks.report import figure, heading
from tests.history.games import client_of, new_people, new_room, play, start

SIZES = (100, 1_000, 10_000)
PAGES = {
    "History": "/games/",
    "A filter that finds nothing": "/games/?opponent=Nobody",
    "Statistics": "/games/statistics/",
}
REPEATS = 9
MOVES = 300
LENGTHS = (100, 5_000)
EXPORTED = 100
# Half a million rows would take minutes through the models.
COPY_TURNS = """
    INSERT INTO games_turn (game_id, player_id, number, outcome, points, lost, score, "by")
    SELECT %s, %s, number, outcome, points, lost, score, "by" FROM games_turn WHERE player_id = %s
"""


def long_histories():
    """History and statistics

    Three people have 100, 1,000 and 10,000 Classic games in one SQLite database: copies of ten
    played games of four, with their turns. Each figure is the median processor time of 9
    requests through Django's test client, taken in turn from each person.
    """
    browsers = {size: _person_with(size) for size in SIZES}
    for name, path in PAGES.items():
        times = {size: [] for size in SIZES}
        for _ in range(REPEATS):
            for size, browser in browsers.items():
                times[size].append(_milliseconds(browser, path))
        times = {size: median(taken) for size, taken in times.items()}
        for size, browser in browsers.items():
            with CaptureQueriesContext(connection) as queries:
                browser.get(path)
            figure(f"{name}: {size:,} ({len(queries)} queries)", times[size], "ms")
        goal = {"History": 2, "Statistics": SIZES[-1] / SIZES[0]}.get(name)
        figure("  10,000 against 100", times[SIZES[-1]] / times[SIZES[0]], "×", goal=goal)


def analysis():
    """Analysing a game

    A Classic game of 300 moves, in which everyone banks the least that they can. The time on the
    clock from the first request for its review until that is stored, which includes starting
    the worker; then the processor time of its pages, as the median of 9 requests.
    """
    browser = Client()
    for players in (2, 4, 12):
        path = _long_game(players).get_absolute_url()
        began, spent = time.perf_counter(), _worker_seconds()
        while browser.get(f"{path}review.json").json()["pending"]:
            time.sleep(0.05)
        figure(f"The review, with {players} players", time.perf_counter() - began, "s", goal=2)
        figure("  The worker’s processor time", _worker_seconds() - spent, "s")
        figure("  Its page, at a first visit", _median(_first_visit, browser, path), "ms")
        for name, page in (
            ("Its page, again", path),
            ("Its last move", f"{path}moves/{MOVES}/?frame"),
        ):
            figure(f"  {name}", _median(_milliseconds, browser, page), "ms")


def long_games():
    """Long games

    Reviewed games of two with real dice, of 100 and 5,000 moves. The median processor time of 9
    tries, each as far from a checkpoint as can be.
    """
    steps, undos = [], []
    for length in LENGTHS:
        room = new_room(*new_people("Ada", "Bo"), real_dice=True)
        with transaction.atomic():
            game = start(room)
            for points in [0] * (length - 1) + [room.ruleset.target]:
                record_move(game, Move("enter", points=points), By.PERSON)
        browser, path = Client(), game.get_absolute_url()
        while browser.get(f"{path}review.json").json()["pending"]:
            time.sleep(0.05)
        steps.append(_median(_milliseconds, browser, f"{path}moves/{length}/?frame"))
        undos.append(_median(_undo, room))
    for name, times in ("A replay step", steps), ("Undo", undos):
        for length, taken in zip(LENGTHS, times, strict=True):
            figure(f"{name}, at {length:,} moves", taken, "ms")
        figure("  5,000 against 100", times[-1] / times[0], "×", goal=1.5)


def downloads():
    """Downloading all my games

    100 played Classic games of four. The median processor time of 9 downloads, for each game.
    Nothing is kept between them.
    """
    with transaction.atomic():
        room = _room(4)
        for seed in range(EXPORTED):
            play(room, seed)
    browser = client_of(room.owner)
    for name, goal in ("all.csv", 2.8), ("all.json", None):
        figure(name, _median(_milliseconds, browser, f"/games/{name}") / EXPORTED, "ms", goal=goal)


def _median(measure, *arguments):
    return median(measure(*arguments) for _ in range(REPEATS))


def _milliseconds(browser, path):
    began = time.thread_time()
    reply = browser.get(path)
    assert reply.status_code == 200 and reply.getvalue()
    return 1000 * (time.thread_time() - began)


def _first_visit(browser, path):
    kept.shelf = kept.Shelf()
    return _milliseconds(browser, path)


def _undo(room):
    with transaction.atomic():
        room = Room.objects.get(pk=room.pk)
        began = time.thread_time()
        pad.undo(room, room.owner_id)
        taken = time.thread_time() - began
        transaction.set_rollback(True)
    return 1000 * taken


def _worker_seconds():
    return os.times().children_user + os.times().children_system


def _room(players):
    people = new_people(*(f"Player {number}" for number in range(players)))
    return new_room(*people, rules={"preset": "classic"})


def _person_with(size):
    with transaction.atomic():
        room = _room(4)
        played = [play(room, seed) for seed in range(10)]
        originals = list(islice(cycle(played), size - len(played)))
        twins = Game.objects.bulk_create(_copy(game, public_id=new_game_id()) for game in originals)
        players = [
            (player, _copy(player, game_id=twin.pk))
            for game, twin in zip(originals, twins, strict=True)
            for player in game.lineup
        ]
        Player.objects.bulk_create(twin for _player, twin in players)
        with connection.cursor() as cursor:
            cursor.executemany(COPY_TURNS, [(new.game_id, new.pk, old.pk) for old, new in players])
        # The copies have no moves to review, so each is given an accuracy to draw.
        StoredReview.objects.bulk_create(
            StoredReview(
                game=game, as_of=game.finished, accuracies=[0.9] * 4, version=StoredReview.VERSION
            )
            for game in room.games.only("finished", "room")
        )
    return client_of(room.owner)


def _copy(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | changes | {"id": None})


def _long_game(players):
    with transaction.atomic():
        game = start(_room(players))
        for _ in range(MOVES - 1):
            keeps = choices(game.state)
            banks = [Move("bank", choice.keep) for choice in keeps if not choice.cannot_bank]
            move = banks[-1] if banks else Move("roll", keeps[0].keep if keeps else ())
            record_move(game, move, By.PERSON)
        record_move(game, Move("end"), By.HOST)
    return game


def main():
    call_command("migrate", verbosity=0)
    for benchmark in (analysis, long_games, downloads, long_histories):
        heading(benchmark)
        benchmark()

import os
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import numpy as np
import psutil
import pytest
from filelock import FileLock

from games.rules import PRESETS, Ruleset
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.state import new_game
from games.strategy import library, solver
from games.strategy.advice import advise
from games.strategy.chase import chase_chances
from games.strategy.library import Library, lane_of
from games.strategy.odds import fingerprint, solved_rules
from games.strategy.review import review
from games.strategy.turn import BATCH

LONG = Ruleset(target=20_000, straight=10_000, farkle_call=True, must_roll_hot_dice=True)


def tiny(number=0):
    return Ruleset(target=500 + 50 * number, opening=0, finish="first_to_target")


def file_of(rules, folder, suffix="npz"):
    return folder / f"{fingerprint(rules)}.{suffix}"


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_are_there_at_once_and_write_nothing(preset, tmp_path):
    tables = Library(tmp_path / "tables")
    assert tables.table(PRESETS[preset]).rules == solved_rules(PRESETS[preset])
    assert tables.request(PRESETS[preset])
    assert not list(tmp_path.iterdir())


def test_rules_that_differ_only_between_turns_share_a_table(tmp_path):
    tables = Library(tmp_path)
    carrying = Ruleset(piggyback=True, three_farkles_penalty=500)
    assert tables.table(carrying) is tables.table(Ruleset()) is not None
    assert tables.table(Ruleset(minimum_bank=300)) is None


def test_a_preset_with_a_setting_that_the_solver_ignores_finds_its_table(tmp_path, monkeypatch):
    penalised = Ruleset(target=5000, three_farkles_penalty=500)
    monkeypatch.setattr(library, "PRESETS", {"short": penalised})
    assert Library(tmp_path).table(penalised)


def test_a_table_that_the_first_release_cached_keeps_its_name():
    assert fingerprint(tiny()) == "34fd22e4830eda2968b517d8"


def test_a_table_that_the_first_release_cached_still_loads(tmp_path):
    table = Library(tmp_path).solve(tiny())
    (path,) = tmp_path.glob("*.npz")
    parts = {"wins": table.wins, "turns": table.turns, "chase": np.zeros((2, 6, 1)), "safe_lead": 0}
    np.savez_compressed(path, fingerprint=fingerprint(tiny()), **parts)
    old, closed = Library(tmp_path).table(tiny()), play(new_game(tiny(), 2), Move("close"))
    assert advise(closed, old) == advise(closed, table)


def test_requests_wait_in_a_bounded_queue_while_another_process_solves(tmp_path):
    tables = Library(tmp_path, most_queued=2)
    with FileLock(tmp_path / "solving-0.lock"):
        assert [tables.request(tiny(n)) for n in (0, 0, 1, 2, 1)] == [True, True, True, False, True]
        assert tables.table(tiny(0)) is None
    assert eventually(lambda: tables.table(tiny(1))).rules == tiny(1)
    assert Library(tmp_path).table(tiny(0)).first_player_wins > 0.5
    assert tables.table(tiny(2)) is None


def workers_of(folder):
    """This process's children that hold a lock in the folder."""
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child for file in child.open_files() if file.path.startswith(str(folder))]
    return found


def test_a_short_solve_passes_a_long_one_which_stops_once_nobody_waits(tmp_path, caplog):
    tables = Library(tmp_path, most_queued=2)
    try:
        assert tables.request(LONG) and tables.request(replace(LONG, opening=0))
        (worker,) = eventually(lambda: workers_of(tmp_path))
        assert tables.request(tiny())
        eventually(lambda: tables.table(tiny()))
        tables.tend(lambda: [replace(LONG, piggyback=True)])
        assert tables.solving - {tiny()} == {LONG}
        assert worker in workers_of(tmp_path)
    finally:
        tables.tend(list)
    eventually(lambda: not tables.solving)
    assert not worker.is_running()
    assert not caplog.text
    assert not list(tmp_path.glob("*.asked"))


def test_lanes_follow_the_length_of_a_solve():
    assert {lane_of(rules) for rules in PRESETS.values()} == {0}
    assert [lane_of(Ruleset(target=20_000)), lane_of(LONG)] == [1, 2]


def test_a_restart_resumes_what_was_lately_asked_for_and_is_still_awaited(tmp_path, monkeypatch):
    monkeypatch.setattr(library.JobQueue, "add", lambda _queue, rules: True)
    awaited, unawaited, old, never_asked = map(tiny, range(4))
    before = Library(tmp_path)
    for rules in awaited, unawaited, old:
        before.request(rules)
    os.utime(file_of(old, tmp_path, "asked"), (0, 0))
    monkeypatch.undo()
    after = Library(tmp_path)
    with FileLock(tmp_path / "solving-0.lock"):
        after.tend(lambda: [awaited, old, never_asked])
        assert after.solving == {awaited}
    eventually(lambda: not after.solving)
    assert after.table(awaited)
    after.tend(lambda: [awaited])
    after.tend(lambda: pytest.fail("With nothing to solve, nobody need be looked for."))


def test_a_chase_holds_one_batch_in_memory_at_a_time():
    def peak(batches):
        tracemalloc.start()
        try:
            chase_chances(tiny(), np.full(batches * BATCH, 200), on_board=True)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(12) < 1.2 * peak(1)


def test_libraries_that_share_a_folder_solve_a_table_once(tmp_path, monkeypatch):
    solves, solve, together = [], solver.solve, threading.Barrier(3)
    monkeypatch.setattr(solver, "solve", lambda *args: solves.append(args) or solve(*args))

    def ask(_):
        together.wait()
        return Library(tmp_path).solve(tiny()).first_player_wins

    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(ask, range(3)))) == 1
    assert len(solves) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"not a table",
        lambda content: content[: len(content) // 2],
        lambda content: content[:400] + bytes(100) + content[500:],
    ],
    ids=["empty", "text", "cut short", "overwritten"],
)
def test_a_damaged_file_is_solved_again(damage, tmp_path):
    wins = Library(tmp_path).solve(tiny()).first_player_wins
    (path,) = tmp_path.glob("*.npz")
    path.write_bytes(damage(path.read_bytes()))
    assert Library(tmp_path).table(tiny()) is None
    assert Library(tmp_path).solve(tiny()).first_player_wins == wins
    assert Library(tmp_path).table(tiny())


def test_a_file_made_for_other_rules_is_not_used(tmp_path):
    tables, other = Library(tmp_path), replace(tiny(), straight=1500)
    tables.solve(tiny())
    file_of(tiny(), tmp_path).rename(file_of(other, tmp_path))
    assert tables.table(other) is None


def test_a_full_cache_drops_what_has_gone_longest_unread(tmp_path):
    tables = Library(tmp_path)
    for number in 0, 1:
        tables.solve(tiny(number))
        os.utime(file_of(tiny(number), tmp_path), (number, number))
    (tmp_path / "killed.part").touch()
    size = sum(path.stat().st_size for path in tmp_path.glob("*.npz"))
    tables = Library(tmp_path, most_bytes=size * 5 // 4)
    tables.table(tiny(0))
    tables.solve(tiny(2))
    assert [bool(Library(tmp_path).table(tiny(n))) for n in range(3)] == [True, False, True]
    assert not list(tmp_path.glob("*.part"))


def test_only_the_last_few_tables_stay_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "MOST_LOADED", 2)
    tables = Library(tmp_path)
    classic, short, *_ = (
        tables.table(PRESETS[n]) for n in ("classic", "short", "classic", "basic")
    )
    assert tables.table(PRESETS["classic"]) is classic
    assert tables.table(PRESETS["short"]) is not short


def test_a_solve_that_fails_is_logged_and_not_tried_again_at_once(tmp_path, caplog):
    (tmp_path / "tables").touch()
    tables = Library(tmp_path / "tables")
    assert tables.request(tiny())
    eventually(lambda: not tables.request(tiny()))
    assert "A queued job failed" in caplog.text


def test_a_review_in_a_worker_solves_its_table_first(tmp_path):
    tables, moves = Library(tmp_path), [Move("roll", dice=(1, 2, 3, 3, 4, 6)), Move("bank", (1,))]
    assert tables.review(tiny(), 2, moves) == review(tiny(), 2, moves, tables.table(tiny()))

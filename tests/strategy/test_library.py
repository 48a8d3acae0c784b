import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from filelock import FileLock

from games.rules import PRESETS, Ruleset
from games.rules.moves import Move
from games.strategy import library, solver
from games.strategy.library import Library
from games.strategy.odds import fingerprint, solved_rules
from games.strategy.review import review


def tiny(number=0):
    return Ruleset(target=500 + 50 * number, opening=0, finish="first_to_target")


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


def test_requests_wait_in_a_bounded_queue_while_another_process_solves(tmp_path):
    tables = Library(tmp_path, most_queued=2)
    with FileLock(tmp_path / "solving.lock"):
        assert [tables.request(tiny(n)) for n in (0, 0, 1, 2, 1)] == [True, True, True, False, True]
        assert tables.table(tiny(0)) is None
    assert eventually(lambda: tables.table(tiny(1))).rules == tiny(1)
    assert Library(tmp_path).table(tiny(0)).first_player_wins > 0.5
    assert tables.table(tiny(2)) is None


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
    tables._cached(tiny()).rename(tables._cached(other))
    assert tables.table(other) is None


def test_a_full_cache_drops_what_has_gone_longest_unread(tmp_path):
    tables = Library(tmp_path)
    for number in 0, 1:
        tables.solve(tiny(number))
        os.utime(tables._cached(tiny(number)), (number, number))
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
    assert "No table could be solved" in caplog.text


def test_a_review_in_a_worker_solves_its_table_first(tmp_path):
    tables, moves = Library(tmp_path), [Move("roll", dice=(1, 2, 3, 3, 4, 6)), Move("bank", (1,))]
    assert tables.review(tiny(), 2, moves) == review(tiny(), 2, moves, tables.table(tiny()))

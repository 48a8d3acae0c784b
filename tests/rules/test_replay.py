import io
import json
import random
from pathlib import Path

import pytest
from django.core.management import call_command

from games.rules import dice
from games.rules.record import MOST_BYTES, MOST_MOVES
from tests.servers import manage

CASES = sorted((Path(__file__).parent / "cases").rglob("*.json"))
MOVES = [{"do": "roll", "dice": [1, 6, 5, 5, 6, 3]}, {"do": "bank", "keep": [5, 1, 5]}]
RECORD = {"format": 1, "rules": {"opening": 0}, "players": ["Zoë", "Bo"], "moves": MOVES}
SEEDED = RECORD | {"seed": "example", "seed_hash": dice.seed_hash("example"), "scheme": dice.SCHEME}
RESULT = {"scores": [200, 0], "to_move": 1, "turn_points": 0, "over": False, "winner": None}
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False)


def run(*args):
    """The command's exit status, and what it printed."""
    printed = io.StringIO()
    try:
        call_command("replay", *args, stdout=printed)
    except SystemExit as stop:
        return stop.code, printed.getvalue()
    return 0, printed.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return save


@pytest.fixture
def replay(save):
    def replay(content):
        status, printed = run("--json", save(content))
        result = json.loads(printed)
        assert status == (0 if "scores" in result else 1)
        return result

    return replay


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_worked_record_plays_as_expected(case, replay):
    expected = json.loads(case.read_text())["expect"]
    result = replay(case.read_bytes())
    if "error" in expected:
        assert f"“{expected['error']}”" in result["error"]
    else:
        assert result.items() >= expected.items()


def test_the_score_sheet_shows_head_starts_and_bumps(save):
    rules = {"opening": 0, "bump": "to_zero"}
    printed = run(save(RECORD | {"rules": rules, "starts": [0, 200]}))[1]
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert lines[2:5] == ["Bo start 200 200", "1 Zoë bank 200 200", "Bo bumped -200 0"]


@pytest.mark.parametrize(
    "starts", [None, [], [0], [0, 0, 0], [0, -50], [0, 75], [0, 50.0], [0, False], "00", [0, "50"]]
)
def test_head_starts_are_a_score_for_each_player(replay, starts):
    assert "“starts”" in replay(RECORD | {"starts": starts})["error"]


def test_the_score_sheet_shows_each_turn_and_the_winner(save):
    more = [{"do": "join", "name": "Cy"}, {"do": "enter", "points": 10_000}, *[{"do": "skip"}] * 2]
    status, printed = run(save(RECORD | {"moves": MOVES + more}))
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert status == 0
    assert lines[2:5] == ["1 Zoë bank 200 200", "2 Bo bank 10,000 10,000", "3 Cy skip 0 0"]
    assert lines[6:8] == ["Scores: Zoë 200, Bo 10,000, Cy 0.", "Bo wins."]


def test_the_other_files_are_still_played_after_a_bad_one(save, tmp_path):
    status, printed = run("--json", tmp_path / "missing.json", tmp_path, save(RECORD))
    missing, folder, good = map(json.loads, printed.splitlines())
    assert (status, good) == (1, RESULT)
    assert "cannot be read" in missing["error"]
    assert "cannot be read" in folder["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_record_reads_the_same_however_an_editor_saved_it(replay, encoding, newline):
    assert replay((TEXT + "\n").replace("\n", newline).encode(encoding)) == RESULT


def test_a_name_reads_the_same_with_its_accent_written_apart(save):
    assert run(save(RECORD | {"players": ["Zoe\u0308", "Bo"]})) == run(save(RECORD))


def test_a_name_cannot_steer_the_terminal(save):
    assert "\x1b" not in run(save(RECORD | {"players": ["\x1b[2J", "\ud800"]}))[1]


def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_sheet(save, tmp_path):
    done = manage("replay", save(RECORD), data_dir=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert "Scores: Zo? 200, Bo 0." in done.stdout


NO_RECORDS = {
    "empty": b"",
    "line 2": TEXT[:14].encode(),
    "UTF-8": TEXT.encode("cp1252"),
    "nested too deeply": b"[" * 100_000,
    "larger than": b" " * MOST_BYTES + TEXT.encode(),
    "not valid JSON": b"9" * 10_000,
    "JSON object": "game",
    "no games": [],
    "“format”": RECORD | {"format": 2},
    "whole number": RECORD | {"format": True},
    "“rules”": RECORD | {"rules": "classic"},
    "“preset”": RECORD | {"rules": {"preset": "yahtzee"}},
    "“target”": RECORD | {"rules": {"target": 25}},
    "“jokers”": RECORD | {"rules": {"jokers": True}},
    "“players”": RECORD | {"players": []},
    "1 to 12": RECORD | {"players": ["Ada"] * 13},
    "names": RECORD | {"players": ["Ada", " "]},
    "200 characters": RECORD | {"players": ["A" * 201]},
    "“moves”": RECORD | {"moves": {}},
    "the limit is 20,000": RECORD | {"moves": [{"do": "skip"}] * (MOST_MOVES + 1)},
    "“seed” must": SEEDED | {"seed": 7},
    "“seed_hash”": SEEDED | {"seed": "another"},
}


@pytest.mark.parametrize("cause", NO_RECORDS)
def test_a_file_that_is_no_record_says_why(replay, cause):
    assert cause in replay(NO_RECORDS[cause])["error"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("roll", "“do”"),
        ({"do": "cheat"}, "“do”"),
        ({"do": ["roll"]}, "“do”"),
        ({"do": "roll"}, "6 dice, not 0"),
        ({"do": "roll", "dice": "123456"}, "“dice”"),
        ({"do": "roll", "dice": [1, 2, 3, 4, 5, 7]}, "“dice”"),
        ({"do": "roll", "dice": [True, 2, 3, 4, 5, 6]}, "“dice”"),
        ({"do": "bank", "keep": [1] * 7}, "“keep”"),
        ({"do": "enter", "points": "450"}, "“points”"),
        ({"do": "leave"}, "“player”"),
        ({"do": "join"}, "“name”"),
    ],
)
def test_a_malformed_move_is_illegal_and_is_counted_from_one(replay, move, cause):
    result = replay(RECORD | {"moves": [*MOVES, move]})
    assert result["illegal"] == 3
    assert cause in result["reason"]


def test_unknown_keys_are_ignored(replay):
    moves = [move | {"at": "noon", "points": "many"} for move in MOVES]
    assert replay(RECORD | {"moves": moves, "roll_off": [6, 1]}) == RESULT


def test_dice_in_any_order_are_verified_against_the_seed(save):
    moves = [{"do": "roll", "dice": [1, 3, 5, 5, 6, 6]}, MOVES[1], {"do": "skip"}]
    moves.append({"do": "roll", "dice": dice.roll("example", 2, 6)})
    assert "Dice verified" in run(save(SEEDED | {"moves": moves}))[1]


@pytest.mark.parametrize("record", [RECORD, SEEDED | {"scheme": "other"}])
def test_the_sheet_says_when_the_dice_could_not_be_checked(save, record):
    assert "Dice not checked" in run(save(record))[1]


@pytest.mark.parametrize(
    ("change", "checked"),
    [
        ({}, True),
        ({"seed": None}, False),
        ({"scheme": "other"}, False),
        ({"moves": [{"do": "enter", "points": 200}]}, False),
    ],
)
def test_a_program_is_told_whether_the_dice_were_checked(replay, change, checked):
    assert replay(SEEDED | change) == RESULT | {"dice_checked": checked}


def test_a_list_is_played_game_by_game_and_may_be_larger_than_one_record(save):
    games = [RECORD | {"note": " " * MOST_BYTES}, 7, SEEDED]
    status, printed = run("--json", save(games))
    first, second, third = map(json.loads, printed.splitlines())
    assert (status, first, third) == (1, RESULT, RESULT | {"dice_checked": True})
    assert "JSON object" in second["error"]
    assert "game.json, game 3 of 3:" in run(save(games))[1]


def test_the_roll_off_is_checked_and_so_is_who_won_it(replay, save):
    faces = dice.roll("example", 0, 2)
    true = [[int(face != max(faces)), face] for face in faces]
    assert "so does the roll-off" in run(save(SEEDED | {"roll_off": [true]}))[1]
    other_face = [[player, face % 6 + 1] for player, face in true]
    other_winner = [[1 - player, face] for player, face in true]
    for altered in ([other_face], [other_winner], [true[:1]], [true, true], "6 1"):
        assert "“roll_off”" in replay(SEEDED | {"roll_off": altered})["error"]


def test_an_altered_roll_is_caught(replay):
    result = replay(SEEDED | {"moves": [{"do": "roll", "dice": [1, 1, 5, 5, 6, 3]}]})
    assert result["illegal"] == 1
    assert "the seed gives 1 6 5 5 6 3" in result["reason"]


def test_no_damage_to_a_record_ends_in_a_crash(replay):
    chance, outcomes = random.Random(0), set()
    oddities = [None, True, -1, 0, 6, 1.5, 10**30, "", "roll", "\ud800", [], [[]], [1], {}]
    for _ in range(500):
        record = json.loads(chance.choice(CASES).read_text())
        part = chance.choice([record, record["rules"], *record["moves"]])
        part[chance.choice([*part, "keep", "seed", "points"])] = chance.choice(oddities)
        outcomes.add(next(iter(replay(record))))
    assert outcomes == {"scores", "illegal", "error"}

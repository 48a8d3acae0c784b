import json

import pytest
from django.core.management import CommandError, call_command

from games.management.commands import solve
from games.rules import Ruleset
from games.strategy import library
from games.strategy.library import Library
from games.strategy.odds import load

TINY = {"target": 500, "opening": 0, "finish": "first_to_target"}


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_json_is_one_line_with_the_two_figures(capsys):
    call_command("solve", "--rules", '{"preset": "basic"}', "--json")
    assert json.loads(capsys.readouterr().out) == pytest.approx(
        {"points_per_turn": 446.57144, "first_player_wins": 0.536953}, abs=1e-5
    )


def test_other_rules_are_solved_into_the_cache(capsys, tmp_path):
    call_command("solve", "--rules", json.dumps(TINY))
    table = Library(tmp_path / "tables").table(Ruleset(**TINY))
    assert f"wins {table.first_player_wins:.4%}" in capsys.readouterr().out


def test_an_estimate_is_called_one(capsys):
    call_command("solve", "--rules", '{"piggyback": true}', "--json")
    assert "estimates" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("classic", "must be JSON"),
        ("[" * 100_000, "must be JSON"),
        ("[]", "must hold a preset"),
        ('{"target": 12}', "“target” must be a multiple of 50"),
        (r'{"\u001b[2J\n": 1}', "called “\ufffd.2J\ufffd”"),
    ],
    ids=["a word", "nested", "a list", "a bad setting", "control characters"],
)
def test_bad_rules_get_a_message(rules, message):
    with pytest.raises(CommandError, match=message):
        call_command("solve", "--rules", rules)


def test_a_folder_that_cannot_be_written_gets_a_message(tmp_path):
    (tmp_path / "tables").touch()
    with pytest.raises(CommandError, match="cannot be saved"):
        call_command("solve", "--rules", json.dumps(TINY))


def test_presets_are_written_into_the_package(monkeypatch, tmp_path):
    monkeypatch.setattr(solve, "PRESETS", {"tiny": Ruleset(**TINY)})
    monkeypatch.setattr(library, "SHIPPED", tmp_path)
    call_command("solve", "--presets")
    assert load(Ruleset(**TINY), tmp_path / "tiny.npz").first_player_wins > 0.5

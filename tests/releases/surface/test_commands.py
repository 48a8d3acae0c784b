import json
import shutil
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.servers import ROOT

pytestmark = pytest.mark.slow


def test_replay(ada, finished, tmp_path, capsys):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(ada.record() | {"seed": None}))  # Its dice were scripted.
    call_command("replay", "--json", file)
    assert json.loads(capsys.readouterr().out)["scores"] == [8000, 0]


def test_solve(capsys):
    call_command("solve", "--rules", '{"preset": "basic"}', "--json")
    figures = json.loads(capsys.readouterr().out)
    assert figures["points_per_turn"] == pytest.approx(446.57144)
    assert figures["first_player_wins"] == pytest.approx(0.536953, abs=1e-5)


def test_solving_the_presets_writes_into_the_package(site, tmp_path):
    """In a copy of the code, and only as far as the first table: all of them take minutes."""
    for package in ("games", "tenk_site"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.npz"))
    command = [
        sys.executable,
        "-u",
        shutil.copy(ROOT / "manage.py", tmp_path),
        "solve",
        "--presets",
    ]
    env = site.env | {"DJANGO_SETTINGS_MODULE": "tenk_site.settings"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as solver:
        solver.stdout.readline()
        solver.kill()
    assert list(tmp_path.glob("games/strategy/tables/*.npz"))


def test_prune(site, ada):
    site.clock.advance(days=10)
    site.manage("prune", "--days", 5, "--dry-run")
    assert site.browser().get(ada.room).status_code == 200
    site.manage("prune", "--days", 5)
    assert site.browser().get(ada.room).status_code == 404


def test_an_operator_gets_into_the_admin(site, ada):
    site.manage("createsuperuser", "--username", "operator", "--noinput")
    site.manage("changepassword", "operator", typed="keeper of the dice\n" * 2)
    operator = site.browser()
    assert operator.get("/admin/").status_code == 302
    operator.sends("/admin/login/", username="operator", password="keeper of the dice")
    assert "/admin/games/room/" in operator.page("/admin/")
    assert ada.code in operator.page("/admin/games/room/")

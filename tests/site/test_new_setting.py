"""The architecture doc's recipe for a new setting, followed in a copy of the code.

Today's code stores games and solves a table. `probe/with_new_settings.py` then runs in the copy.
"""

import shutil
import subprocess
import sys

import pytest
from django.core.management import call_command

from games.rules.ruleset import read_rules
from games.strategy.library import Library
from tests.history.games import new_people, new_room, play
from tests.servers import ROOT, site_environment

pytestmark = pytest.mark.slow

HOUSE = {"preset": "tavern", "target": 500}

# Each is a file, a piece of it, and what is put before that piece.
RECIPE = [
    (
        "games/rules/ruleset.py",
        "    piggyback: bool = False\n",
        "    tip: int = 100\n    toast: bool = False\n    charms: tuple[str, ...] = ()\n",
    ),
    (
        "games/rules/ruleset.py",
        "        _check_each_setting(self)\n",
        '        object.__setattr__(self, "charms", tuple(self.charms))\n',
    ),
    ("games/rules/ruleset.py", '    "three_ones": (', '    "tip": (0, 500),\n'),
    ("games/rules/ruleset.py", '    *("keep_all", ', '    "toast",\n'),
    ("games/rules/state.py", "    out: bool = False\n", "    tips: tuple[int, ...] = ()\n"),
    ("games/rules/state.py", "    winner: int | None = None\n", "    toasts: int = 0\n"),
    (
        "games/table/presenters/settings.py",
        '    "three_ones": ',
        '    "tip": Setting("Tip", BANKING, "You tip %(tip)s.", "Tip %(tip)s"),\n'
        '    "toast": Setting("A toast", WINNING, "The winner is toasted."),\n'
        '    "charms": Setting("Charms"),\n',
    ),
    (
        "games/rooms/house_rules/forms/rules.py",
        "    rules_name = TextField(\n",
        '    charms = forms.MultipleChoiceField(choices={"owl": "Owl"}, required=False)\n',
    ),
    ("games/rooms/house_rules/forms/layout.py", '"piggyback"', '"tip", "toast", "charms", '),
]


def test_what_was_stored_means_the_same_after_settings_are_added(db, script, tmp_path):
    ada, bo = new_people("Ada", "Bo")
    Library(tmp_path / "tables").solve(read_rules(HOUSE))
    play(new_room(ada, bo))
    play(new_room(ada, bo, rules=HOUSE), moves=2)
    call_command("dumpdata", "games", output=tmp_path / "stored.json")

    copy = tmp_path / "copy"
    for folder in "games", "tenk_site", "templates", "static", "tests":
        shutil.copytree(ROOT / folder, copy / folder)
    for name, piece, addition in RECIPE:
        code = (copy / name).read_text()
        assert code.count(piece) == 1, (name, piece)
        (copy / name).write_text(code.replace(piece, addition + piece))

    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "--disable-plugin-autoload"]
    command += ["-p", "pytest_django.plugin", "--basetemp", tmp_path / "tests"]
    command += ["tests/site/probe/with_new_settings.py"]
    env = site_environment(tmp_path)
    done = subprocess.run(command, cwd=copy, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

"""Test modules stand alone, so that any of them can be changed, moved or deleted."""

import ast

import pytest

from tests.servers import ROOT


def forbidden_imports(code):
    """What this code imports that is a test module, or private."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = f"{getattr(node, 'module', '') or ''}.{alias.name}"
                parts = [part for part in name.split(".") if not part.startswith("__")]
                if any(part.startswith(("test_", "_")) for part in parts):
                    yield name


def test_no_test_imports_a_test_module_or_a_private_name():
    files = [*(ROOT / "tests").rglob("*.py")]
    found = [(path, name) for path in files for name in forbidden_imports(path.read_bytes())]
    assert files and not found, "Put what is shared in a module that is not named test_*.py."


@pytest.mark.parametrize(
    "code",
    [
        "from tests.rules.test_turn import helper",
        "from . import test_turn",
        "def inner():\n import tests.rules.test_turn",
        "from games.rules.ruleset import _check_together",
    ],
)
def test_each_way_of_importing_one_is_found(code):
    assert list(forbidden_imports(code))

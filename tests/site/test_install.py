import re
import subprocess
import sys

import pytest

from games.rules import PRESETS
from tests.live.client import Browser, Table
from tests.servers import ROOT, Server

pytestmark = pytest.mark.slow


def python(*args):
    subprocess.run([sys.executable, "-m", *args], check=True)


def test_the_wheel_built_from_the_sdist_serves_a_whole_game_outside_the_checkout(tmp_path):
    python("build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,), target = tmp_path.glob("*.whl"), tmp_path / "installed"
    python("pip", "install", "--no-deps", "--no-index", "--target", target, wheel)
    installed = {
        "command": [target / "bin/tenk"],
        "settings": "tenk_site.settings",
        "env": {"PYTHONPATH": str(target)},
    }
    assert {table.stem for table in target.rglob("*.npz")} == set(PRESETS)
    with Server(tmp_path / "data", **installed) as server, Browser(server) as ada:
        game = Table(ada.host("Ada").does("start"))
        result = game.finish()
        assert result["winner"] == 0
        pages = [ada.get(path) for path in ("/", "/rules/", f"/r/{ada.code}/", result["game"])]
        files = re.findall(r'"(/static/[^"#]+)', "".join(page.text for page in pages))
        assert {reply.status_code for reply in [*pages, *map(ada.get, set(files))]} == {200}
        assert files
        german = ada.http.get(server.url, headers={"Accept-Language": "de"}).text
        assert 'lang="de"' in german and "Play with friends" not in german
    # A lone player gets hints, and no table had to be solved for them.
    assert not list(server.data_dir.rglob("*.npz"))

"""A review that a release stored in parts is kept, and need not be made again."""

import json
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import pytest

from tenk_site.environment import SQLITE_FILE
from tests.releases.release import HERE, Release
from tests.servers import ROOT, manage, site_environment


@pytest.mark.slow
def test_the_upgrade_packs_it_whole(tmp_path):
    release = Release(HERE / "0ec5f00")
    load = [sys.executable, "-m", "tests.releases.load", release.folder]
    subprocess.run(load, env=site_environment(tmp_path), cwd=ROOT, check=True)
    assert manage("migrate", data_dir=tmp_path).returncode == 0
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as database:
        [(packed,)] = database.execute("SELECT packed FROM games_storedreview")
    [review], parts = (
        [row for (model, _key), row in release.rows.items() if model == wanted]
        for wanted in ("games.storedreview", "games.reviewpart")
    )
    moves = [move for part in parts for move in part["moves"]]
    assert moves and json.loads(zlib.decompress(packed)) == review["result"] | {"moves": moves}

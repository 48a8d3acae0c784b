import re
import subprocess
import sys

import httpx

from tests.servers import ROOT, Server


def python(*args):
    subprocess.run([sys.executable, "-m", *args], check=True)


def test_the_wheel_built_from_the_sdist_serves_outside_the_checkout(tmp_path):
    python("build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,), target = tmp_path.glob("*.whl"), tmp_path / "installed"
    python("pip", "install", "--no-deps", "--no-index", "--target", target, wheel)
    installed = {
        "command": [target / "bin/tenk"],
        "settings": "tenk_site.settings",
        "env": {"PYTHONPATH": str(target)},
    }
    with (
        Server(tmp_path / "data", **installed) as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        files = re.findall(r'"(/static/[^"]+)"', http.get("/").text)
        assert {http.get(path).status_code for path in [*files, "/rules/"]} == {200}
        assert files

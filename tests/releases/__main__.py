"""Keep a release: `python -m tests.releases COMMIT` writes its folder beside this file."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.notices.service import PushService
from tests.releases.night import Night
from tests.releases.release import HERE
from tests.releases.site import Site
from tests.servers import ROOT


def keep(commit):
    folder = HERE / git("rev-parse", "--short=7", f"{commit}^{{commit}}")
    with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as data_dir:
        export(commit, Path(source))
        with PushService(Path(source)) as service:
            files = record(Site(Path(data_dir), source=Path(source), env=service.env), service)
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", newline="")
    print(f"Wrote {folder.relative_to(ROOT)}")


def export(commit, source):
    """The commit's files, with today's means of recording them."""
    git("archive", "--output", source / "source.tar", commit)
    subprocess.run(["tar", "-xf", "source.tar"], cwd=source, check=True)
    shutil.copytree(HERE, source / HERE.relative_to(ROOT), dirs_exist_ok=True)


def record(site, push_service):
    with site:
        night = Night(site, push_service)
        facts = night.play()
        exports = night.exports(facts)
    facts["secret_key"] = (site.data_dir / "secret_key").read_text()
    plan = site.manage("showmigrations", "--plan")
    facts["migrations"] = dict(sorted(re.findall(r"\[X\] +(\w+)\.(\w+)", plan)))  # each app's last
    return {
        "night.json": json.dumps(facts, indent=2, ensure_ascii=False) + "\n",
        "dump.jsonl": site.dump(),
        **{f"exports/{name}": text for name, text in exports.items()},
    }


def git(*args):
    return subprocess.check_output(["git", *args], cwd=ROOT, text=True).strip()


if __name__ == "__main__":
    keep(*sys.argv[1:])

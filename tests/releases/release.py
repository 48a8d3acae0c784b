"""What was kept of each release."""

import json
from datetime import datetime
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.night = json.loads(self.read("night.json"))
        self.ended = datetime.fromisoformat(self.night["ended"])

    def __str__(self):
        return self.folder.name

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    @property
    def rows(self):
        return read_rows(self.read("dump.jsonl"))

    @property
    def exports(self):
        """By the browser that fetched each, and its path."""
        top, found = self.folder / "exports", {}
        for file in sorted(top.glob("*/**/*.*")):
            browser, *path = file.relative_to(top).parts
            found[browser, "/" + "/".join(path)] = self.read(file)
        return found


def read_rows(dump):
    """The values of each row, by its model and its key."""
    return {(row["model"], row["pk"]): row["fields"] for row in map(json.loads, dump.splitlines())}


RELEASES = [Release(file.parent) for file in sorted(HERE.glob("*/night.json"))]

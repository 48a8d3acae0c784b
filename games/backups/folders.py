"""Where automatic backups lie, what they are called, and which of them are kept."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from django.conf import settings

Occasion = Literal["", "before-upgrade", "before-restore"]

KEPT_FOR = timedelta(days=30)
LATEST_KEPT, DAYS_KEPT, OCCASIONS_KEPT = 3, 7, 5

_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"tenk-([\d-]{17})-([0-9a-f]{6})(?:-(before-upgrade|before-restore))?\.sqlite3")


@dataclass(frozen=True)
class Backup:
    made: datetime
    site: str  # A folder may hold another site's too, such as those of a laptop that was lost.
    occasion: str
    folder: Path

    @property
    def file(self) -> Path:
        parts = ["tenk", self.made.astimezone(UTC).strftime(_STAMP), self.site, self.occasion]
        return self.folder / f"{'-'.join(filter(None, parts))}.sqlite3"


def first_place() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def second_place() -> Path | None:
    with suppress(FileNotFoundError):
        if name := _second_place_note().read_text("utf-8", errors="replace").strip():
            return Path(name)
    return None


def set_second_place(folder: Path | None) -> None:
    _second_place_note().write_text(str(folder or ""), "utf-8")


def has_automatic_backups() -> bool:
    """Whether `serve` keeps copies of this site, in which deleted data lasts for `KEPT_FOR`."""
    return bool(backups_in(first_place()))


def backups_in(folder: Path, site: str | None = None) -> list[Backup]:
    """List the automatic backups, of one site or of all, with the latest first."""
    found = []
    for file in folder.glob("tenk-*.sqlite3"):
        if (name := _NAME.fullmatch(file.name)) and site in (None, name[2]):
            with suppress(ValueError):
                made = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(made, name[2], name[3] or "", folder))
    # An upgrade is followed by an ordinary backup, often within the same second.
    return sorted(found, key=lambda one: (one.made, not one.occasion), reverse=True)


def latest(now: datetime, folder: Path, site: str) -> Backup | None:
    return next(iter(_made_by(now, folder, site)), None)


def thin_out(now: datetime, folder: Path, site: str) -> None:
    backups = _made_by(now, folder, site)
    for backup in set(backups) - _worth_keeping(now, backups):
        backup.file.unlink(missing_ok=True)
    for draft in folder.glob(f".tenk-*-{site}*.part*"):  # left by a crash
        draft.unlink(missing_ok=True)


def _made_by(now: datetime, folder: Path, site: str) -> list[Backup]:
    """Leave out any from a clock that ran ahead, which would pass for the latest."""
    return [backup for backup in backups_in(folder, site) if backup.made <= now]


def _worth_keeping(now: datetime, backups: list[Backup]) -> set[Backup]:
    """Choose by days and weeks, so that an evening of restarts pushes no older backup out."""
    recent = [one for one in backups if now - one.made < KEPT_FOR]
    usual = [one for one in reversed(recent) if not one.occasion]
    last_of_day = {one.made.date(): one for one in usual}
    last_of_week = {one.made.isocalendar()[:2]: one for one in usual}
    return {
        *backups[:1],
        *usual[-LATEST_KEPT:],
        *list(last_of_day.values())[-DAYS_KEPT:],
        *last_of_week.values(),
        *[one for one in recent if one.occasion][:OCCASIONS_KEPT],
    }


def _second_place_note() -> Path:
    return Path(settings.DATA_DIR) / "second_place.txt"

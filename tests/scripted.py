"""Dice and a clock that a test controls.

They are kept in files in the data folder, so that they reach a server in another process.
"""

from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from games.rules import dice


class Script:
    def __init__(self, data_dir):
        self._rolls = Path(data_dir) / "rolls.txt"
        self._offset = Path(data_dir) / "clock.txt"
        self._stopped = Path(data_dir) / "stopped.txt"

    def will_roll(self, *rolls):
        """Queue rolls such as "115234". Once they are used up, the dice are the game's own."""
        _write(self._rolls, " ".join([*_read(self._rolls).split(), *rolls]))

    def first_seat_starts(self, seats):
        if seats > 1:
            self.will_roll("6" + "1" * (seats - 1))

    def advance(self, seconds):
        _write(self._offset, str(self.offset + seconds))

    @contextmanager
    def clock_stopped(self):
        """Only `advance` moves the clock. Afterwards it catches up."""
        _write(self._stopped, timezone.now().isoformat())
        try:
            yield
        finally:
            _write(self._stopped, "")

    def now(self):
        stopped = _read(self._stopped)
        moment = datetime.fromisoformat(stopped) if stopped else timezone.now()
        return moment + timedelta(seconds=self.offset)

    def forget_rolls(self):
        self._rolls.unlink(missing_ok=True)

    def reset(self):
        self.forget_rolls()
        self._offset.unlink(missing_ok=True)

    @property
    def offset(self):
        return float(_read(self._offset) or 0)

    def next_roll(self):
        first, _, rest = _read(self._rolls).partition(" ")
        if first:
            _write(self._rolls, rest)
        return tuple(map(int, first))


def roll(seed, number, count):
    return Script(settings.DATA_DIR).next_roll() or dice.roll(seed, number, count)


def now():
    return Script(settings.DATA_DIR).now()


def _read(path):
    return path.read_text() if path.exists() else ""


def _write(path, text):
    draft = path.with_suffix(".draft")
    draft.write_text(text)
    draft.replace(path)

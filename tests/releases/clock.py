"""A clock that moves only when told, so that neither the date nor a slow machine matters."""

from datetime import datetime, timedelta

from django.conf import settings


class Clock:
    """Kept in the data folder, so that it reaches a server in another process."""

    def __init__(self, data_dir):
        self._file = data_dir / "now.txt"

    def now(self):
        return datetime.fromisoformat(self._file.read_text())

    def set(self, moment):
        draft = self._file.with_suffix(".draft")
        draft.write_text(moment.isoformat())
        draft.replace(self._file)

    def advance(self, **span):
        self.set(self.now() + timedelta(**span))


def now():
    return Clock(settings.DATA_DIR).now()

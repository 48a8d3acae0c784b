"""The parts that several processes share: `with PostgreSQL() as database:` serves at `.url`."""

from contextlib import contextmanager
from itertools import count

import psycopg

from tests import backends


class _Part:
    @contextmanager
    def down(self):
        """Stopped until the block ends, and then back on the same port."""
        self.stop()
        try:
            yield
        finally:
            self.start()

    def restart(self):
        self.stop()
        self.start()


class PostgreSQL(_Part, backends.PostgreSQL):
    _numbers = count()

    def new_database(self):
        """The URL of an empty database, so that tests can share one server."""
        name = f"site_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class Redis(_Part, backends.Redis):
    pass

"""A connection to PostgreSQL that waits for nothing long: all sockets share one thread."""

import time
from typing import Any, Self

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import TransactionResolutionUnknown

# Set after connecting, since PgBouncer refuses them at the start. An operator's own value stays.
_TIMEOUTS = """
    SELECT set_config(name, value, false)
    FROM (VALUES ('lock_timeout', '3s'), ('idle_in_transaction_session_timeout', '60s'))
        AS timeouts (name, value)
    WHERE current_setting(name) = '0'
"""


class Connection(psycopg.Connection[Any]):
    # Seconds of silence to put up with, once the site serves. A migration may take any time.
    patience = float("inf")

    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        connection = super().connect(*args, **options)
        connection.execute(_TIMEOUTS)
        return connection

    def commit(self) -> None:
        try:
            super().commit()
        except psycopg.OperationalError as error:
            if self.closed:  # The server may have got the word, or get it when it thaws.
                raise TransactionResolutionUnknown(str(error)) from error
            raise

    def wait(self, gen: PQGen[Any], *args: Any, **options: Any) -> Any:
        try:
            return super().wait(self._impatiently(gen), *args, **options)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError("PostgreSQL does not answer.") from None

    def _impatiently(self, steps: PQGen[Any]) -> PQGen[Any]:
        """A frozen server's machine still acknowledges every packet, so TCP never gives up."""
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):  # or nothing, ten times a second
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.patience:
                    raise TimeoutError
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value

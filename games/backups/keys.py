"""The secret key, without which no browser is recognised: whether it is a database's own."""

from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils.crypto import salted_hmac

from games.backups.databases import column, has_table
from games.models import KeyMark
from games.web.starting import command
from tenk_site import environment


def fingerprint(key: str) -> str:
    return salted_hmac("games.key", "", secret=key, algorithm="sha256").hexdigest()


def fits(database: Database, key: str) -> bool:
    """Return False if the database's browsers are known to be strangers under this key."""
    devices = column(database, "games_device", "id", "WHERE person_id IS NOT NULL LIMIT 1")
    sessions = column(database, "django_session", "session_data", "ORDER BY expire_date DESC")
    if not devices and not sessions:
        return True
    if has_table(database, "games_keymark"):
        return column(database, "games_keymark", "fingerprint") in ([], [fingerprint(key)])
    # The first two releases left no mark. Sessions are signed, which proves a key; a device does
    # not, but it cannot have been made under a key that is younger than those releases.
    if any(_has_signed(key, session) for session in sessions):
        return True
    return bool(devices) and not key.startswith(environment.KEY_PREFIX)


def refuse_if_another(database: Database) -> None:
    if not fits(database, settings.SECRET_KEY):
        raise ImproperlyConfigured(
            f"The database {database.settings_dict['NAME']} was made under another secret key.\n"
            f"Every player would be a stranger, so nothing was started.\n{remedy()}"
        )


def remedy() -> str:
    if environment.given_key():
        find = "Set TENK_SECRET_KEY to the old key. If that was in the data folder, unset it."
    else:
        find = (
            f"Copy the file secret_key from the old data folder to {settings.DATA_DIR}\n"
            "If the site ran with TENK_SECRET_KEY, set that again."
        )
    return (
        f"{find}\nA backup holds its key, so this can help too: {command('restore FILE')}\n"
        f"If the old key is lost, run: {command('serve --new-key')}\n"
        "That keeps every game. Players sign in again, or tap their names in their rooms."
    )


def mark() -> None:
    """Note in the site's database that the present key is its own."""
    values = {"fingerprint": fingerprint(settings.SECRET_KEY)}
    if not KeyMark.objects.filter(**values).exists():
        KeyMark.objects.update_or_create(pk=1, defaults=values)


def install(key: str) -> None:
    """Make this the data folder's key, and keep the one that it replaces beside it."""
    file = settings.DATA_DIR / environment.KEY_FILE
    if file.exists():
        if (old := environment.key_in(file)) == key:
            return
        environment.write_key(file.with_name(f"{file.name}.replaced-{fingerprint(old)[:6]}"), old)
    environment.write_key(file, key)
    settings.SECRET_KEY = environment.given_key() or key


def _has_signed(key: str, session: str) -> bool:
    with suppress(signing.BadSignature):
        signing.loads(session, key=key, salt=SessionStore().key_salt)
        return True
    return False

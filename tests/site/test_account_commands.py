"""`changepassword` and `createsuperuser`, and any command that comes before the first `serve`."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.servers import manage
from tests.support import PASSWORD, device_link, sees, set_account, sign_in
from tests.visitor import Visitor

pytestmark = pytest.mark.slow

NEW = "a fresh secret"


@pytest.fixture
def zoe(seated):
    (host,) = seated("Zoe")
    set_account(host, "Zoe")
    return host


@pytest.fixture
def types(monkeypatch):
    def at_the_prompts(*lines):
        typed = iter(lines)
        monkeypatch.setattr(
            "games.management.commands.changepassword.getpass", lambda _prompt: next(typed)
        )

    return at_the_prompts


def test_a_password_is_reset_under_the_username_as_it_was_typed(zoe, types):
    types(NEW, "a slip", "short", "short", NEW, NEW)
    call_command("changepassword", "Zoe")
    assert sign_in(Visitor(), "Zoe", NEW).status_code == 302


def test_a_reset_signs_every_device_out_and_ends_their_link(zoe, types, client):
    link = device_link(zoe)
    types(NEW, NEW)
    call_command("changepassword", "zoe")
    assert zoe.state()["you"] == []
    assert "Your password was changed" in sees(zoe)
    assert client.post(link).status_code == 404


def test_three_bad_tries_change_nothing(zoe, types):
    types(*["short"] * 6)
    with pytest.raises(CommandError, match="was not changed"):
        call_command("changepassword", "zoe")
    assert sign_in(Visitor(), "zoe", PASSWORD).status_code == 302


def test_a_guest_has_no_password_to_reset(seated):
    seated("Bo")
    with pytest.raises(CommandError, match="Nobody has the username Bo"):
        call_command("changepassword", "Bo")


def test_a_superuser_can_be_made_before_the_first_serve(tmp_path):
    done = manage("createsuperuser", "--username", "Zoe", "--noinput", data_dir=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    with closing(sqlite3.connect(tmp_path / "tenk.sqlite3")) as database:
        assert database.execute("SELECT username FROM games_person").fetchall() == [("zoe",)]


@pytest.mark.parametrize("command", ["prune", "changepassword zoe"])
def test_other_commands_say_that_there_is_no_database_and_make_none(tmp_path, command):
    assert "There is no database" in manage(*command.split(), data_dir=tmp_path).stderr
    assert not (tmp_path / "tenk.sqlite3").exists()


def test_a_database_of_an_older_version_is_left_for_serve_to_upgrade(tmp_path):
    manage("migrate", "sessions", data_dir=tmp_path)
    done = manage("createsuperuser", "--username", "zoe", "--noinput", data_dir=tmp_path)
    assert "Serve it once with this version first" in done.stderr

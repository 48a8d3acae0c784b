"""The site in this process, with the stand-in as its operator's push service."""

import pytest

from games.notices import push, sender
from tests.fixtures import site, solves
from tests.notices.service import PushService

__all__ = ["service", "site", "solves", "subscribe", "trio"]

JSON = {"Accept": "application/json"}
HOUR = 3600


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        settings.PUSH_SERVICES = [running.host]
        push.http_client.cache_clear()
        yield running


@pytest.fixture
def subscribe(service):
    def turn_on(visitor, **headers):
        phone = service.new_phone(visitor.client.get("/me/notices/", headers=JSON).json()["key"])
        reply = visitor.client.post(
            "/me/notices/", {"subscription": phone.as_json}, headers=headers
        )
        assert reply.status_code == 302
        return phone

    return turn_on


@pytest.fixture
def trio(playing, subscribe, script):
    """Ada is to roll, nobody is looking, and Bo has notices."""
    ada, bo, cy = playing("Ada", "Bo", "Cy", pace="unhurried", preset="tavern")
    phone = subscribe(bo)
    script.advance(HOUR)
    return ada, bo, cy, phone


def heard(phone):
    sender.send_due()
    return phone.heard()

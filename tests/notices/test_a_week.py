"""Real servers, and the stand-in push service."""

import shutil
import sys
from contextlib import ExitStack

import pytest

from tests.live.client import Browser, until
from tests.live.database import checked_moves, query
from tests.notices.service import HANG, PushService
from tests.scripted import Script
from tests.servers import ROOT, Server, manage

HOUR = 3600


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    options = {"settings": "tests.notices.patient_settings", "env": service.env}
    with Server(tmp_path_factory.mktemp("week"), **options) as running:
        yield running
    assert "Traceback" not in running.log and "secret-" not in running.log


@pytest.fixture
def script(server):
    with Script(server.data_dir).clock_stopped():
        yield Script(server.data_dir)


@pytest.fixture
def players(server):
    with ExitStack() as browsers:
        ada, bo, cy = (browsers.enter_context(Browser(server)) for _ in range(3))
        bo.code = cy.code = ada.host("Ada", pace="unhurried", turn_limit=1).code
        yield ada, bo.does("join", name="Bo"), cy.does("join", name="Cy")


def subscribe(browser, service):
    url, headers = f"{browser.server.url}/me/notices/", {"Accept": "application/json"}
    phone = service.new_phone(browser.http.get(url, headers=headers).json()["key"])
    assert browser.submit("/me/notices/", subscription=phone.as_json).status_code == 302
    return phone


def bank(script, browser, roll="111234", keep="111"):
    script.will_roll(roll)
    browser.does("move", do="roll", version=browser.state()["version"])
    browser.does("move", do="bank", keep=list(keep), version=browser.state()["version"])


@pytest.mark.slow
def test_three_players_get_exactly_the_right_notices_over_a_week(
    server, service, script, players, tmp_path
):
    ada, bo, cy = players
    phones = {
        name: subscribe(one, service)
        for name, one in zip(("ada", "bo", "cy"), players, strict=True)
    }
    began = script.now()

    def told(**expected):
        """These and no others, once the outbox is empty."""
        until(lambda: all(phones[name].messages for name in expected))
        until(lambda: not query(server, "SELECT id FROM games_notice"))
        heard = {name: phone.heard() for name, phone in phones.items()}
        assert heard == {name: [expected[name]] if name in expected else [] for name in phones}

    def later(hours):
        script.advance(hours * HOUR)

    later(1)
    script.will_roll("161")
    ada.does("start")
    told(bo="It is your turn. The game has started.", cy="The game has started.")
    later(17)
    bank(script, bo)
    told(cy="It is your turn. Bo banked 1,000.")
    later(13)
    ada.does("nudge")
    told(cy="It is your turn. Ada nudged you.")
    later(5)
    told(cy="It is your turn. Time runs out within 6 hours.")
    later(6)
    told(ada="It is your turn. Time ran out for Cy.", cy="Your turn ran out, and play has gone on.")

    # Bo's push service is failing when the server is killed. It comes back from a backup.
    later(17)
    phones["bo"].answers = [503]
    bank(script, ada, "555234", "555")
    until(lambda: "answered 503" in server.log)
    server.kill()
    assert manage("backup", tmp_path / "copy", data_dir=server.data_dir).returncode == 0
    for file in server.data_dir.glob("tenk.sqlite3*"):
        file.unlink()
    shutil.copy(tmp_path / "copy", server.data_dir / "tenk.sqlite3")
    later(2)
    server.launch()  # and nobody connects to it
    told(bo="It is your turn. Ada banked 500.")
    server.wait()

    later(15)
    bank(script, bo)
    told(cy="It is your turn. Bo banked 1,000.")
    ada.does("mute", muted="on")
    later(17)
    bank(script, cy)
    told()
    later(17)
    bank(script, ada.does("mute"))
    told(bo="It is your turn. Ada banked 1,000.")
    later(23)
    told(bo="It is your turn. Time runs out within 1 hour.")
    bank(script, bo)
    told(cy="It is your turn. Bo banked 1,000.")
    later(17)
    bank(script, cy)
    told(ada="It is your turn. Cy banked 1,000.")
    later(17)
    bank(script, ada)
    told(bo="It is your turn. Ada banked 1,000.")
    later(2)
    bank(script, bo)
    told(ada="Bo wins, with 4,000.", cy="Bo wins, with 4,000.")
    assert (script.now() - began).days == 7
    assert [move["by"] for move in checked_moves(ada)].count("timer") == 1


def test_a_hanging_push_service_delays_no_move_and_no_other_notice(
    server, service, script, players
):
    ada, bo, cy = players
    bos, cys = subscribe(bo, service), subscribe(cy, service)
    bos.answers = [HANG]
    script.advance(HOUR)
    script.will_roll("611")
    ada.does("start")
    until(lambda: bos.posts and cys.messages)
    socket = ada.socket()
    script.will_roll("111234")
    for move in ({"do": "roll"}, {"do": "bank", "keep": [1]}):
        version = ada.state()["version"]
        socket.send(**move, version=version)
        socket.table(version + 1)
    bank(script, bo)
    until(lambda: len(cys.messages) == 2)
    assert not service.released.is_set() and "did not answer" not in server.log
    ada.does("end")


@pytest.mark.slow
def test_each_notice_goes_once_among_two_processes(server, service, script, players):
    ada, bo, cy = players
    phones = [subscribe(one, service) for one in (bo, cy) for _ in range(10)]
    options = {
        "settings": "tests.notices.patient_settings",
        "env": service.env | {"PYTHONPATH": str(ROOT)},
    }
    with Server(
        server.data_dir, command=(sys.executable, "-m", "tests.live.bare_server"), **options
    ):
        script.advance(HOUR)
        script.will_roll("611")
        ada.does("start")
        until(lambda: all(phone.messages for phone in phones))
        until(lambda: not query(server, "SELECT id FROM games_notice WHERE kind = 'started'"))
    assert {len(phone.posts) for phone in phones} == {1}

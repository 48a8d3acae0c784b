import json
import socket
import threading
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.models import Notice, Subscription
from games.notices.endpoints import service_of
from games.notices.services import outbox
from games.people.services.pruning import prune
from tenk_site import environment
from tests.notices.fixtures import *  # noqa: F403
from tests.notices.fixtures import HOUR, JSON, heard
from tests.notices.service import HANG
from tests.support import Page, bank
from tests.visitor import Visitor


@pytest.fixture
def phone(trio, script):
    """With a notice waiting for it."""
    bank(script, trio[0])
    return trio[-1]


@pytest.mark.parametrize("status", [404, 410, 400, 403, 307])
def test_a_refusal_is_final_and_no_redirect_is_followed(phone, service, script, caplog, status):
    elsewhere = service.new_phone(phone.site_key)
    phone.answers = [(status, {"Location": elsewhere.endpoint})]
    caplog.set_level("DEBUG")
    assert heard(phone) == []
    assert not Notice.objects.exists() and not elsewhere.posts
    assert Subscription.objects.get().gone == (status in (404, 410))
    assert "secret" not in caplog.text


def test_failures_are_retried_ever_more_slowly_for_as_long_as_the_notice_is_good(phone, script):
    phone.answers = [500, 503, (429, {"Retry-After": "900"}), 406] + [500] * 48
    heard(phone)
    for posts, wait in enumerate([30, 120, 900, HOUR], 1):
        script.advance(wait - 1)
        heard(phone)
        assert len(phone.posts) == posts
        script.advance(1)
        heard(phone)
    for _ in range(47):
        script.advance(HOUR)
        assert heard(phone) == []
    script.advance(HOUR)
    assert len(heard(phone)) == 1
    assert len({post["Authorization"] for post in phone.posts}) == 1  # The token is used again.


def test_a_service_that_hangs_is_left_and_tried_again(phone, script, settings, caplog):
    phone.answers, settings.PUSH_TIMEOUT = [HANG], 0.2
    assert heard(phone) == []
    assert "Timeout" in caplog.text and "secret" not in caplog.text
    phone.answers, settings.PUSH_TIMEOUT = [], 60
    script.advance(30)
    assert len(heard(phone)) == 1


def test_a_claimed_notice_is_nobody_elses_until_its_sender_must_have_died(phone, script):
    assert outbox.claim()
    assert heard(phone) == []
    script.advance(60)
    assert len(heard(phone)) == 1


def test_old_news_is_not_sent(phone, script):
    script.advance(7 * 24 * HOUR)
    assert heard(phone) == []


def test_a_service_that_is_taken_off_the_list_gets_no_more(phone, settings):
    settings.PUSH_SERVICES = []
    assert heard(phone) == phone.posts == []


def test_a_subscription_is_pruned_with_its_device(phone, script):
    script.advance(401 * 24 * HOUR)
    prune(age=timedelta(days=30))
    assert not Subscription.objects.exists() and not Notice.objects.exists()


def test_which_endpoints_are_known(settings):
    """Only the text is looked at: nothing here is stored or posted to."""
    settings.PUSH_SERVICES = ["*.example.org:8443"]
    for service in (
        "fcm.googleapis.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
        "push.example.org:8443",
    ):
        assert service_of(f"https://{service}/w/?token=a%2b:B_-") == service
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.com/a",
        "https://fcm.googleapis.com@example.com/a",
        "https://example.com\\.push.apple.com/a",
        "https://example.com/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://web.push.apple.com/a\n",
        "https://push.example.org/a",
    ):
        assert service_of(endpoint) is None, endpoint


def test_what_is_no_subscription_is_refused_with_the_reason(seated, service):
    (ada,) = seated("Ada")
    good = json.loads(service.new_phone("").as_json)
    wrong = [
        ("need JavaScript", ""),
        ("two keys", "[" * 5000),
        ("two keys", json.dumps([good])),
        ("two keys", json.dumps(good | {"keys": good["keys"] | {"auth": "short"}})),
        ("two keys", json.dumps(good | {"keys": good["keys"] | {"p256dh": "B" * 87}})),
        ("not one that the site knows", json.dumps(good).replace("https", "http")),
        ("not one that the site knows", json.dumps(good).replace("secret", "s" * 2000)),
    ]
    for words, text in wrong:
        reply = ada.client.post("/me/notices/", {"subscription": text})
        assert reply.status_code == 400 and words in Page(reply).alert
    sent = {"subscription": json.dumps(good)}
    assert Visitor().client.post("/me/notices/", sent, headers=JSON).status_code == 403
    assert ada.client.post("/me/notices/", sent | {"person": 0}).status_code == 409
    assert not Subscription.objects.exists()


def test_a_person_keeps_their_ten_latest_subscriptions_and_an_endpoint_has_one_person(
    seated, subscribe
):
    ada, bo = seated("Ada", "Bo")
    phones = [subscribe(ada) for _ in range(11)]
    bo.client.post("/me/notices/", {"subscription": phones[-1].as_json})
    adas = Subscription.objects.filter(person__name="Ada").values_list("endpoint", flat=True)
    assert set(adas) == {phone.endpoint for phone in phones[1:-1]}


def test_the_operators_list_takes_hosts_alone(monkeypatch):
    monkeypatch.setenv("TENK_PUSH_SERVICES", "Push.example.com, *.example.org:8443")
    assert environment.push_services() == ["push.example.com", "*.example.org:8443"]
    for wrong in ("https://push.example.com", "*"):
        monkeypatch.setenv("TENK_PUSH_SERVICES", wrong)
        with pytest.raises(ImproperlyConfigured, match="not a host"):
            environment.push_services()


def test_a_services_reason_is_logged_without_the_endpoint(phone, caplog):
    phone.answers = [(403, {}, f'{{"reason": "BadJwtToken", "for": "{phone.endpoint}"}}')]
    heard(phone)
    assert "BadJwtToken" in caplog.text and "secret" not in caplog.text


def test_a_subscription_that_its_service_forgot_is_renewed_at_the_next_visit(
    trio, phone, subscribe
):
    ada, bo, *_ = trio
    phone.answers = [410]
    heard(phone)
    for path in ("/", bo.url):
        (script,) = [
            attrs for _, attrs in Page(bo.client.get(path)).elements if "data-known" in attrs
        ]
        assert script["data-known"] == ""
    assert bo.client.get("/me/notices/", headers=JSON).json()["on"]
    assert not ada.client.get("/me/notices/", headers=JSON).json()["on"]
    subscribe(bo)
    assert not Subscription.objects.get().gone


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:9", "socks://127.0.0.1:9", ""])
def test_odd_proxy_variables_do_not_stop_a_service_that_is_exempt(phone, monkeypatch, proxy):
    for spelt in (str.lower, str.upper):
        monkeypatch.setenv(spelt("all_proxy"), proxy)
        monkeypatch.setenv(spelt("no_proxy"), "localhost,[::1],127.0.0.1")
    assert len(heard(phone)) == 1


def test_a_socks_proxy_is_used(phone, monkeypatch, settings):
    settings.PUSH_TIMEOUT = 0.2
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("no_proxy", "NO_PROXY", "https_proxy", "HTTPS_PROXY", "ALL_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("all_proxy", f"socks://127.0.0.1:{proxy.getsockname()[1]}")
        greeted = []

        def refuse():
            with proxy.accept()[0] as connection:
                greeted.append(connection.recv(1))

        threading.Thread(target=refuse, daemon=True).start()
        assert heard(phone) == []
    assert greeted == [b"\5"] and Notice.objects.get().tries == 1

"""The real service worker. Chromium's own push service is never asked: the stand-in's subscription
takes its place, and what the stand-in decrypts is delivered over the DevTools protocol.
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.access.presence import GRACE
from tests.live.client import Browser, until
from tests.live.database import query
from tests.notices.service import PushService
from tests.servers import Server

pytestmark = pytest.mark.slow

SUBSCRIBING = """
    const held = () => JSON.parse(localStorage.held ?? null);
    PushManager.prototype.getSubscription = async () => held() && { ...held(), unsubscribe() {} };
    PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
        JSON.parse(localStorage.held = await newSubscription([...applicationServerKey]));
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map((one) => [one.body, one.data.url])"""
# Chromium forgets a notification if it is asked for its list while that one is being shown.
AWAIT_SHOWING = """() => {
    const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
    self.shown = new Promise((done) => {
        registration.showNotification = (title, { tag, renotify, ...rest }) =>
            show(title, rest).then(done);  // without the tag, as Safari does
    });
}"""
# No program can tap a notice, and only a real tap may open a window, so that much is recorded.
TAP = """async () => {
    const done = [], waits = [], [notification] = await registration.getNotifications();
    clients.openWindow = async (url) => done.push(["open", url]);
    WindowClient.prototype.focus = async function () { done.push(["focus", this.url]); };
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = (work) => waits.push(work);
    dispatchEvent(tap);
    await Promise.all(waits);
    return done;
}"""
CHANGE = """async (subscription) => {
    PushManager.prototype.subscribe = async () => subscription;
    const change = new ExtendableEvent("pushsubscriptionchange"), waits = [];
    change.waitUntil = (work) => waits.push(work);
    dispatchEvent(change);
    await Promise.all(waits);
}"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    options = {"settings": "tests.scripted_settings", "env": service.env}
    with Server(tmp_path_factory.mktemp("site"), **options) as running:
        yield running


def test_a_worker_that_fails_to_install_says_so_and_can_be_tried_again(new_player, service):
    def new_subscription(key):
        return service.new_phone(urlsafe_b64encode(bytes(key)).decode().rstrip("=")).as_json

    ada = new_player(permissions=["notifications"])
    context = ada.page.context
    context.expose_function("newSubscription", new_subscription)
    context.add_init_script(SUBSCRIBING)
    context.route("**/offline/", lambda route: route.fulfill(status=503))
    ada.create_room("Ada", "classic")
    ada.page.goto("/me/notices/")
    ada.button("Turn notices on").click()
    ada.sees("Check your connection")
    context.unroute("**/offline/")
    ada.submit("Turn notices on")
    ada.sees("Notices are on for this device.")


def test_the_front_page_is_fetched_again_when_a_phone_resumes_it(new_player, server):
    ada = new_player().create_room("Ada")
    ada.page.clock.install()
    ada.page.goto("/")
    with Browser(server, ada.link.split("/")[-2]) as bo:
        bo.does("join", name="Bo")
    ada.page.evaluate(HIDE, True)
    ada.page.clock.fast_forward("12:00:00")
    ada.page.evaluate(HIDE, False)
    expect(ada.page.locator(".my-rooms")).to_contain_text("Ada, Bo")


def test_notices_are_turned_on_shown_replaced_and_outlast_the_server(
    new_player, server, service, script
):
    phones, bo = [], new_player()
    page, context = bo.page, bo.page.context

    def new_subscription(key):
        phones.append(service.new_phone(urlsafe_b64encode(bytes(key)).decode().rstrip("=")))
        return phones[-1].as_json

    def wait_for(condition):
        return until(lambda: page.wait_for_timeout(1) or condition())

    def runs_on(visit):
        return datetime.fromisoformat(visit[0]).replace(tzinfo=UTC) > script.now() + GRACE

    context.expose_function("newSubscription", new_subscription)
    context.add_init_script(SUBSCRIBING)
    devtools, workers = context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: workers.extend(news["registrations"]),
    )
    devtools.send("ServiceWorker.enable")

    def deliver():
        wait_for(lambda: phones[-1].messages or script.advance(2))
        push = {"origin": server.url, "registrationId": workers[0]["registrationId"]}
        message = phones[-1].messages.pop()
        (worker,) = context.service_workers
        worker.evaluate(AWAIT_SHOWING)
        devtools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(message)})
        worker.evaluate("shown")
        return message["body"]

    with Browser(server) as ada:
        room = f"/r/{ada.host('Ada', pace='unhurried').code}/"
        bo.join(room, "Bo")
        context.grant_permissions([])
        page.locator("#welcome").get_by_text("Tell me when it is my turn").click()
        bo.sees("Notifications from this site are blocked.")
        context.grant_permissions(["notifications"])
        page.reload()
        bo.submit("Turn notices on")
        expect(page.get_by_text("No, thanks")).to_have_count(0)

        # The browser loses its subscription, and the room's page mends that.
        page.evaluate("delete localStorage.held")
        with page.expect_response(lambda reply: reply.request.method == "POST"):
            bo.enter(room)

        # So does the worker, when the browser says that it has changed.
        (worker,) = context.service_workers
        renewed = new_subscription(urlsafe_b64decode(phones[-1].site_key + "="))
        worker.evaluate(CHANGE, json.loads(renewed))
        assert query(
            server, f"SELECT 1 FROM games_subscription WHERE endpoint = '{phones[-1].endpoint}'"
        )

        page.evaluate(HIDE, True)
        # His earlier pages must be written off before the clock jumps, or they were seen after it.
        in_sight = "SELECT until FROM games_visit WHERE NOT polling AND NOT hidden"
        hidden = "SELECT 1 FROM games_visit WHERE hidden"
        wait_for(lambda: query(server, hidden) and not any(map(runs_on, query(server, in_sight))))
        script.advance(60)
        script.will_roll("16")
        ada.does("start")
        assert deliver() == "It is your turn. The game has started."
        wait_for(lambda: page.evaluate(SHOWN))
        ada.does("nudge")
        nudge = "It is your turn. Ada nudged you."
        assert deliver() == nudge
        wait_for(lambda: page.evaluate(SHOWN) == [[nudge, room]])

    page.evaluate(HIDE, False)
    expect(page.locator("#missed")).to_contain_text("Ada nudged Bo.")
    wait_for(lambda: not page.evaluate(SHOWN))

    for at, does, url in [("/rules/", "open", room), (f"{room}#chat", "focus", f"{room}#chat")]:
        page.goto(at)
        (worker,) = context.service_workers
        worker.evaluate("url => registration.showNotification('Turn', { data: { url } })", room)
        assert worker.evaluate(TAP) == [[does, server.url + url]]
        wait_for(lambda: not page.evaluate(SHOWN))

    server.kill()
    page.goto(room)
    bo.sees("The table is out of reach")
    expect(page.locator(".felt")).not_to_have_css("border-radius", "0px")

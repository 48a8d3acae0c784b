"""What old phones, in-app browsers and locked screens lack or take away."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import FARKLE

pytestmark = pytest.mark.slow

# Later than iOS 15.4, and tempting.
AS_OLD_IOS = """
  for (const [owner, names] of [
    [AbortSignal, ["timeout", "any"]],
    [Array.prototype, ["toSorted", "toReversed", "toSpliced", "with"]],
    [Document.prototype, ["moveBefore", "startViewTransition"]],
    [Element.prototype, ["moveBefore", "checkVisibility"]],
    [HTMLFormElement.prototype, ["requestSubmit"]],
    [Navigator.prototype, ["wakeLock", "userActivation"]],
    [Object, ["groupBy"]],
    [Promise, ["withResolvers"]],
    [URL, ["parse", "canParse"]],
    [window, ["requestIdleCallback"]],
  ]) for (const name of names) delete owner[name];
"""
WITHOUT_STORAGE = """
  Object.defineProperty(window, "localStorage", { value: null });
  Object.defineProperty(window, "sessionStorage", { get() { throw new DOMException("Denied"); } });
"""
# A browser without a screen grants no lock of its own.
NOTE_LOCKS = """
  window.locks = [];
  navigator.wakeLock.request = async () => {
    locks.push({ released: false, async release() { this.released = true; } });
    return locks.at(-1);
  };
"""
NOTE_AUDIO = """
  window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this; }
  };
"""
# Playwright's own way to block sockets needs some of what is taken away above.
WITHOUT_SOCKETS = "window.WebSocket = class { static OPEN = 1; close() {} };"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def test_ios_15_polls_moves_and_chats(table, script):
    ada, bo = table("Ada", "Bo")
    bo.page.add_init_script(AS_OLD_IOS)
    bo.page.add_init_script(WITHOUT_SOCKETS)
    bo.page.reload()
    script.will_roll(FARKLE, "111234")
    ada.roll()
    bo.roll()
    bo.bank_best()
    bo.button("👏").click()
    expect(ada.page.locator("#lines")).to_contain_text("Bo 👏")
    expect(bo.page.locator("#offline")).to_be_hidden()


def test_a_browser_without_storage_plays_live(table, script):
    (ada,) = table("Ada")
    ada.page.add_init_script(WITHOUT_STORAGE)
    ada.enter(ada.link)
    ada.open("More")
    ada.page.get_by_label("Sounds").uncheck()
    ada.open("Close")
    script.will_roll("111234")
    ada.roll()
    ada.bank_best()
    expect(ada.seat("Ada")).to_contain_text("1,000")


def test_a_sleeping_tunnel_s_404_leaves_the_page_to_recover(table, script):
    ada, bo = table("Ada", "Bo")
    bo.page.add_init_script(WITHOUT_SOCKETS)
    bo.page.reload()
    bo.page.evaluate("window.samePage = true")
    bo.page.route("**/r/**", lambda route: route.fulfill(status=404, json={"error": "No tunnel"}))
    expect(bo.page.locator("#offline")).to_be_visible()
    bo.page.locator("[data-panel]", has_text="Players").first.click()
    bo.member("Bo").get_by_role("button", name="Sit out the next game").click()
    bo.sees("That could not be sent")
    script.will_roll(FARKLE)
    ada.roll()
    bo.page.unroute("**/r/**")
    bo.sees("Your turn")
    expect(bo.page.locator("#offline")).to_be_hidden()
    assert bo.page.evaluate("window.samePage")


def test_the_screen_stays_on_only_while_a_game_moves(lobby, script):
    def holds(*locks):
        held = "(held) => String(locks.map((lock) => !lock.released)) === String(held)"
        bo.page.wait_for_function(held, arg=locks)

    ada, bo = lobby("Ada", "Bo")
    bo.page.add_init_script(NOTE_LOCKS)
    bo.page.clock.install()
    bo.enter(bo.link)
    holds()
    ada.start(script, 2)
    holds(True)
    bo.page.evaluate(f"locks[0].released = true; {COME_BACK}")
    holds(False, True)
    bo.page.clock.fast_forward("10:01")
    holds(False, False)
    script.will_roll("111234")
    ada.roll()
    holds(False, False, True)
    token = ada.page.locator("#move [name=csrfmiddlewaretoken]").input_value()
    ada.page.request.post(f"{ada.link}end/", form={"csrfmiddlewaretoken": token})
    holds(False, False, False)


def test_sound_comes_back_after_a_locked_screen_without_a_touch(table):
    (ada,) = table("Ada")
    ada.page.add_init_script(NOTE_AUDIO)
    ada.enter(ada.link)
    ada.seat("Ada").click()
    ada.page.wait_for_function("() => audio.state === 'running'")
    ada.page.evaluate("audio.suspend()")
    assert ada.page.evaluate("audio.state") == "suspended"
    ada.page.evaluate(COME_BACK)
    ada.page.wait_for_function("() => audio.state === 'running'")


def test_only_a_browser_that_is_too_old_is_told_so(lobby):
    def without_has(route):
        route.fulfill(body=route.fetch().text().replace(":has(", ":no("), content_type="text/css")

    (ada,) = lobby("Ada")
    expect(ada.page.locator(".too-old")).to_be_hidden()
    ada.page.route("**/*.css", without_has)
    ada.page.reload()
    ada.sees("This browser is too old")

"""What a person does with a page, in the words that they would use."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def starting(name):
    """A button of the table goes on to say what is at stake."""
    return re.compile(f"^{re.escape(name)}(?![,\\d])") if isinstance(name, str) else name


class Player:
    def __init__(self, page):
        self.page = page
        self.link = None

    @contextmanager
    def going_live(self):
        """Wait for the page that the block opens to hear from its socket."""
        heard = []

        def listen(socket):
            socket.once("framereceived", lambda _frame: heard.append(socket))
            return True

        with self.page.expect_websocket(listen) as opened:
            yield
        socket = opened.value
        if not heard:
            socket.wait_for_event("framereceived")

    def enter(self, link):
        with self.going_live():
            self.page.goto(link)
        self.link = self.page.url
        return self

    def create_room(self, name, preset="classic"):
        self.page.goto("/")
        self.page.get_by_label("Your name").fill(name)
        self.choose_rules(preset)
        self.submit("Play with friends")
        self.link = self.page.get_by_label("Invite link").input_value()
        return self

    def choose_rules(self, preset):
        choice = self.page.locator(f"[name=preset][value={preset}]")
        for fold in ("Rules, pace and name", "other ways to play"):
            if not choice.is_visible():
                self.text(fold).click()
        choice.check()

    def join(self, link, name):
        self.link = link
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.submit("Join")
        return self

    def start(self, script, seats):
        """Start the game, with the first seat winning the roll-off."""
        script.first_seat_starts(seats)
        self.submit(re.compile("Start the game|Play again"))

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True).first

    def submit(self, name, within=None):
        """Press a button that loads a page."""
        with self.page.expect_navigation():
            self.button(name, within).click()

    def open(self, link):
        sheet = self.page.locator("dialog[open]")
        within = sheet if sheet.get_by_role("link", name=link).count() else self.page
        within.get_by_role("link", name=link).first.click()

    def member(self, name):
        """Someone's row in the Players panel, unfolded."""
        if not self.page.locator("#panel-people").is_visible():
            self.open("Players")
        row = self.page.locator(".members > li", has=self.page.locator("b", has_text=name))
        for folded in row.locator("> details:not([open]) > summary").all():
            folded.click()
        return row

    def setting(self, label):
        """A row of the room's settings, unfolded."""
        if not self.page.locator("#panel-room").is_visible():
            self.page.locator(".bar [data-panel=more]").click()
            self.page.locator("#panel-more").get_by_role("link", name="Room settings").click()
        row = self.page.locator(
            "#panel-room > details", has=self.page.locator("summary b", has_text=label)
        )
        if row.get_attribute("open") is None:
            row.locator("> summary").click()
        return row

    def set(self, label, choice):
        """Choose one of a setting's buttons, and close the sheet that it leads back to."""
        self.submit(choice, self.setting(label))
        self.open("Close")

    def change_rules(self):
        self.setting("Rules").get_by_role("link", name="Change the rules").click()

    def confirm(self, action, within):
        within.locator("summary", has_text=action).click()
        with self.page.expect_navigation():
            within.get_by_role("button", name="Yes,").click()

    @property
    def dice(self):
        return self.page.locator(".tray input")

    @property
    def picked(self):
        return self.page.locator(".tray input:checked")

    def seat(self, name):
        return self.page.locator(".seat", has=self.page.get_by_text(name, exact=True))

    def move(self, name):
        """Press a button of the table, and wait for the table that follows."""
        button = self.button(starting(name))
        expect(button).to_be_visible()
        version = self.page.locator("#table").get_attribute("data-version")
        button.click()
        expect(self.page.locator("#table")).not_to_have_attribute("data-version", version)

    def roll(self):
        self.move(re.compile(r"Roll \d"))

    def pick_best(self):
        """A roll with one keep comes picked, and has no such button."""
        if self.page.locator("#best").is_visible():
            self.button("Pick the most points").click()

    def bank_best(self):
        self.pick_best()
        self.move(re.compile(r"Bank \d"))

    def text(self, text):
        return self.page.get_by_text(text).filter(visible=True).first

    def sees(self, text):
        expect(self.text(text)).to_be_visible()

    def state(self):
        return self.page.request.get(f"{self.link}state.json").json()

    def violations(self):
        """What axe finds against WCAG 2.2 AA on the page as it stands."""
        found = Axe().run(self.page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        return [
            (violation["id"], [node["target"] for node in violation["nodes"]])
            for violation in found.response["violations"]
        ]

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

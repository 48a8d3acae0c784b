"""Debian's Firefox and WebKit, which Playwright cannot drive. Each gives a `Page`."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException

from tests.live.client import until
from tests.servers import PATIENCE, free_port


class Page:
    """What the two drivers have in common."""

    def __init__(self, driver, go, refusal):
        self.driver, self.go, self.refusal = driver, go, refusal

    def _once_it_works(self, selector, act):
        """An element may be still to come, or be replaced while it is in hand."""

        def attempt():
            with suppress(self.refusal):
                return act(self.driver.find_element("css selector", selector))

        return until(attempt)

    def click(self, selector):
        self._once_it_works(selector, lambda element: element.click() or True)

    def type(self, selector, text):
        self._once_it_works(selector, lambda element: element.send_keys(text) or True)

    def sees(self, selector, text):
        self._once_it_works(selector, lambda element: text in element.text)

    def run(self, script):
        return self.driver.execute_script(script)


@contextmanager
def firefox(folder):
    browser = Marionette(
        bin=_find("firefox-esr"),
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        startup_timeout=PATIENCE,
        prefs={"network.dns.disabled": True},  # which keeps it to loopback
    )
    try:
        browser.start_session()
        yield Page(browser, browser.navigate, MarionetteException)
    finally:
        browser.cleanup()


@contextmanager
def webkit(folder):
    program = _find("WebKitWebDriver")
    with _screen() as display:
        service = webdriver.WebKitGTKService(
            program,
            log_output=str(folder / "webkit.log"),
            env=os.environ | {"DISPLAY": display, "HOME": str(folder)},
        )
        with webdriver.WebKitGTK(service=service) as browser:
            yield Page(browser, browser.get, WebDriverException)


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    with subprocess.Popen([_find("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _find(program):
    return shutil.which(program) or pytest.skip(f"it needs {program} on PATH")

"""Headless Chromium and Firefox, for the tests of pages."""

import base64
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

BROWSERS = ("chromium", "firefox")
PAPERS = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}  # in centimeters

_NAMES = {
    "Chromium": ("chromium", "chromium-browser", "google-chrome", "chrome"),
    "Firefox": ("firefox-esr", "firefox"),
}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def _find(browser):
    """Return the program that SWISSOPT_CHROMIUM or SWISSOPT_FIREFOX names, or else one on PATH.

    Only CI must have one.
    """
    variable = f"SWISSOPT_{browser.upper()}"
    if named := os.environ.get(variable):
        return shutil.which(named) or pytest.fail(f"{variable} is {named}, which is no program")
    if found := next(filter(None, map(shutil.which, _NAMES[browser])), None):
        return found
    reason = f"there is no {browser} on PATH: install it, or set {variable}"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium():
    path = _find("Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


def wcag_violations(page):
    """List what axe finds against WCAG 2.2 AA in what a Playwright page now shows. Scripts must be on."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page, options={"runOnly": _WCAG_AA, "resultTypes": ["violations"]})
    return [
        f"{rule['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for rule in found.response["violations"]
        for node in rule["nodes"][:3]
    ]


def _pages_of(pdf):
    from pypdf import PdfReader

    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


class Tab:
    """What a test may do in either browser."""

    def shows(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].some(e => e.checkVisibility())")

    def printed(self, paper="A4"):
        """Return the text of each page that the browser would print."""
        return _pages_of(self.pdf(paper))


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page

    def open(self, path, anchor=""):
        self.page.goto("about:blank")
        self.page.goto(path.as_uri() + anchor)

    def click(self, selector):
        self.page.locator(selector).first.click(timeout=10_000)

    def back(self):
        self.page.go_back()

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def pdf(self, paper):
        return self.page.pdf(format=paper)


class FirefoxTab(Tab):
    """Playwright drives only its own build of Firefox, so the installed one is driven by WebDriver BiDi."""

    def __init__(self, connection):
        self._connection, self._ids = connection, itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._connection.recv(timeout=120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, path, anchor=""):
        for url in ("about:blank", path.as_uri() + anchor):
            self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def click(self, selector):
        element = self._result(f"document.querySelector({selector!r})")
        self._result(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._context, actions=[mouse])
        self._result(_NEXT_FRAME)

    def back(self):
        """Go back within the page, and wait until that is done."""
        self._result("new Promise(done => { addEventListener('hashchange', () => done()); history.back() })")
        self._result(_NEXT_FRAME)

    def _result(self, expression):
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def evaluate(self, expression):
        return json.loads(self._result(f"JSON.stringify(({expression}) ?? null)")["value"])

    def pdf(self, paper):
        page = dict(zip(("width", "height"), PAPERS[paper], strict=True))
        return base64.b64decode(self._send("browsingContext.print", context=self._context, page=page)["data"])


@contextmanager
def _firefox():
    path = _find("Firefox")
    from websockets.sync.client import connect

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        log = Path(profile, "log.txt")
        with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
            try:
                with connect(f"{_address(process, log)}/session", max_size=None, proxy=None) as connection:
                    yield connection
            finally:
                process.terminate()


def _address(process, log):
    """Wait for Firefox to say which port it has chosen."""
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"listening on (ws://\S+)\s", log.read_text(errors="replace")):
            return found[1]
        time.sleep(0.1)
    return pytest.fail(f"Firefox did not start: {log.read_text(errors='replace')}")


@contextmanager
def tab_in(name):
    """Start one of BROWSERS. That takes seconds, so share the tab among the tests of a module."""
    if name == "firefox":
        with _firefox() as connection:
            yield FirefoxTab(connection)
    else:
        with chromium() as browser:
            yield ChromiumTab(browser.new_page())
